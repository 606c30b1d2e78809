"""Results as CSV, after the columns of the rows that they answer."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence

from ddz_core.base.errors import printable

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads CSV in the computer's own code page

_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]|[\t\r\n]")
_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")


def cell(value: object) -> str:
    """A value as text that no spreadsheet runs: what would be a formula gets a ' in front."""
    text = "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return "'" + text if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def line(values: Iterable[object], for_terminal: bool = False) -> str:
    """For a terminal, a space takes the place of each character that it would obey."""
    text, cells = io.StringIO(), map(cell, values)
    csv.writer(text).writerow(map(printable, cells) if for_terminal else cells)
    return text.getvalue().removesuffix("\r\n")


def header(carried: Sequence[str], results: Sequence[str], for_terminal: bool = False) -> str:
    """A carried column that has a result's name, in any letter case, gets `input_` in front."""
    taken = {name.lower() for name in (*carried, *results)}
    names = []
    for name in carried:
        if name.lower() in results:
            while name.lower() in taken:
                name = f"input_{name}"
            taken.add(name.lower())
        names.append(name)
    return line([*names, *results], for_terminal)
