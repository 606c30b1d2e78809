"""Results as CSV, after the columns of the rows that they answer."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence

_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]|[\t\r\n]")
_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")


def cell(value: object) -> str:
    """A value as text that no spreadsheet runs: what would be a formula gets a ' in front."""
    text = "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return "'" + text if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def line(values: Iterable[object]) -> str:
    text = io.StringIO()
    csv.writer(text).writerow(map(cell, values))
    return text.getvalue().removesuffix("\r\n")


def header(carried: Sequence[str], results: Sequence[str]) -> str:
    """A carried column that has a result's name, in any letter case, gets `input_` in front."""
    taken = {name.lower() for name in (*carried, *results)}
    names = []
    for name in carried:
        if name.lower() in results:
            while name.lower() in taken:
                name = f"input_{name}"
            taken.add(name.lower())
        names.append(name)
    return line([*names, *results])
