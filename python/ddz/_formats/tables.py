"""The rows of a file: a table under a header, JSON Lines, or bare lines. It knows nothing of what they mean."""

import csv
import json
import math
import re
from collections import deque
from collections.abc import Callable, Iterator
from itertools import chain, pairwise, zip_longest
from typing import NamedTuple

import ddz
from ddz._formats.decoding import MOST_CHARACTERS, Line
from ddz._formats.nesting import nests_deeper

MOST_TITLE_LINES = 50
MOST_LINES_A_ROW = 100
MOST_COLUMNS = 1000  # each row gets a value for each, however short its line is
MOST_NESTING = 32

_MOST_HELD = MOST_TITLE_LINES * MOST_CHARACTERS
_DELIMITERS = "\t,;|，"
_BLANK = re.compile(f'[{_DELIMITERS} "\xa0\u3000\x1a]*+')


class Row(NamedTuple):
    line: int
    values: dict[str, object]  # by the file's own names for its columns
    fault: str | None = None  # why it can't be read


class Layout(NamedTuple):
    """What a reader expects."""

    is_header: Callable[[list[str]], bool]
    is_name: Callable[[str], bool]  # whether a cell looks like some column's name, and not like data
    is_bare_row: Callable[[str], bool]
    bare_column: str  # the name that a bare line gets
    header_wanted: str  # says how to mend a header


class Table:
    """Finds out the format from the first lines, and then iterates over the rows."""

    def __init__(self, batches: Iterator[list[Line]], layout: Layout) -> None:
        self.header: list[str] = []  # as written; empty if there is none
        self.columns: list[str] = []  # no two the same, and none empty
        self.titles: list[Line] = []
        self._layout = layout
        self._delimiter = "\t"
        self._ahead: deque[Line] = deque()
        self._later = chain.from_iterable(batches)
        self._read_row = self._find_format(batches)
        self.is_json = self._read_row is _json_row

    def __iter__(self) -> Iterator[Row]:
        while line := self._next_line():
            try:
                if line.fault:
                    raise ddz.ArgumentError(line.fault)
                if values := self._read_row(line.text):
                    yield Row(line.number, values)
            except ddz.ArgumentError as error:
                yield Row(line.number, {}, str(error))

    def _next_line(self) -> Line | None:
        return self._ahead.popleft() if self._ahead else next(self._later, None)

    def _find_format(self, batches: Iterator[list[Line]]) -> Callable[[str], dict[str, object]]:
        """It waits for more lines only while those that have come say nothing."""
        first: list[Line] = []
        held = 0  # characters, of blank lines too
        for batch in batches:
            kept = [line for line in batch if first or not _is_blank(line)]
            self._ahead.extend(kept)
            held += sum(len(line.text) for line in kept)
            for line in batch:
                if len(first) > MOST_TITLE_LINES:
                    break
                if _is_blank(line):
                    continue
                if re.match(r'\s*(\[\s*)?\{\s*["}]', line.text) or line.text.strip() in ("[", "{", "[{"):
                    if not line.text.lstrip().startswith("{") or line.text.strip() == "{":
                        raise ddz.ArgumentError("it is one JSON value; write an object a line, as `jq -c '.[]'` does")
                    return _json_row
                if self._take_header(line):
                    self.titles = first
                    while self._ahead.popleft() is not line:
                        pass
                    return self._table_row
                first.append(line)
            if len(first) > MOST_TITLE_LINES or len(self._ahead) > MOST_CHARACTERS or held > _MOST_HELD:
                break
            if any(self._layout.is_bare_row(line.text) for line in first):
                break
        self._refuse_other_tables([line for line in first if not _is_comment(line.text)])
        return self._bare_row

    def _take_header(self, line: Line) -> bool:
        readings = [(_cells(line.text, delimiter), delimiter) for delimiter in _DELIMITERS]
        headers = [(cells, delimiter) for cells, delimiter in readings if self._layout.is_header(cells)]
        if not headers:
            return False
        if line.fault:
            raise ddz.ArgumentError(f"line {line.number}: {line.fault}")
        self.header, self._delimiter = max(headers, key=lambda header: len(header[0]))
        while not self.header[-1]:
            self.header.pop()
        if len(self.header) > MOST_COLUMNS:
            raise ddz.ArgumentError(f"line {line.number} has more than {MOST_COLUMNS:,} columns")
        taken = {"": None}
        for number, name in enumerate(self.header, start=1):
            while name in taken:
                name = f"{name or 'column'}_{number}"
            taken[name] = None
        self.columns = list(taken)[1:]
        return True

    def _refuse_other_tables(self, lines: list[Line]) -> None:
        """A table whose header we don't know must not be read as bare lines: its other cells could pass for cards."""
        for line, following in pairwise(lines):
            if self._layout.is_bare_row(line.text):
                return
            for delimiter in _DELIMITERS:
                names = _cells(line.text, delimiter)
                if len(names) == len(_cells(following.text, delimiter)) and sum(map(self._layout.is_name, names)) > 1:
                    raise ddz.ArgumentError(
                        f"line {line.number} starts a table, but none of its columns, "
                        f"{', '.join(map(repr, names))[:200]}, is known to hold cards; {self._layout.header_wanted}"
                    )

    def _bare_row(self, text: str) -> dict[str, object]:
        if _is_blank(Line(0, text)) or _is_comment(text):
            return {}
        return {self._layout.bare_column: text.strip()}

    def _table_row(self, text: str) -> dict[str, object]:
        cells = self._quoted_cells(text) if '"' in text else [cell.strip() for cell in text.split(self._delimiter)]
        while cells and not cells[-1]:
            cells.pop()
        # A header comes again where files were joined.
        if not cells or cells == self.header or (len(cells) == 1 and _is_comment(cells[0])):
            return {}
        if len(cells) > len(self.columns):
            raise ddz.ArgumentError(
                f"it has {len(cells)} cells and the header {len(self.columns)}; "
                f"a cell with {self._delimiter!r} in it must be in quotes"
            )
        return dict(zip_longest(self.columns, cells, fillvalue=""))

    def _quoted_cells(self, text: str) -> list[str]:
        """A quoted cell may go on in later lines. If its quote is never closed, they stay rows of their own."""
        more: list[Line] = []

        def lines() -> Iterator[str]:
            yield text + "\n"
            size = len(text)
            while len(more) < MOST_LINES_A_ROW - 1 and (line := self._next_line()):
                more.append(line)
                size += len(line.text)
                if line.fault or size > MOST_CHARACTERS:
                    return
                yield line.text + "\n"

        try:
            cells = next(csv.reader(lines(), delimiter=self._delimiter, skipinitialspace=True, strict=True))
        except csv.Error:
            self._ahead.extendleft(reversed(more))
            if self._delimiter == "\t":  # many writers of TSV don't treat quotes specially
                cells = text.split("\t")
            elif text.count('"') % 2 == 0:
                cells = _cells(text, self._delimiter)
            else:
                raise ddz.ArgumentError(
                    f"a quote is not closed within {MOST_LINES_A_ROW} lines and {MOST_CHARACTERS:,} characters"
                ) from None
        return [cell.strip() for cell in cells]


def _is_blank(line: Line) -> bool:
    return not line.fault and bool(_BLANK.fullmatch(line.text))


def _is_comment(text: str) -> bool:
    return text.lstrip().startswith("#")


def _cells(text: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])]


def _json_row(text: str) -> dict[str, object]:
    if not text.strip() or _is_comment(text):
        return {}
    if nests_deeper(text, MOST_NESTING):
        raise ddz.ArgumentError(f"it nests more than {MOST_NESTING} deep")
    try:
        values = _JSON.decode(text)
    except json.JSONDecodeError as error:
        raise ddz.ArgumentError(f"it isn't JSON: {error.msg.lower()}, at character {error.pos + 1}") from None
    except ddz.ArgumentError:
        raise
    except ValueError:
        raise ddz.ArgumentError("it has a number with too many digits") from None
    if not isinstance(values, dict) or not values:
        raise ddz.ArgumentError("it isn't a JSON object with some keys")
    return values


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    values: dict[str, object] = {}
    for key, value in pairs:
        if key in values:
            raise ddz.ArgumentError(f"it has the key {key[:60]!r} twice")
        values[key] = value
    return values


# What is read is written out again, as JSON that any reader takes: with no NaN or Infinity.
_JSON = json.JSONDecoder(
    object_pairs_hook=_object,
    parse_constant=lambda name: None if name == "NaN" else name,
    parse_float=lambda text: float(text) if math.isfinite(float(text)) else text,
)
