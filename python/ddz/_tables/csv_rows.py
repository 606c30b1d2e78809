"""Lines of text, and among them tables with any of the usual delimiters. Each header starts a new table."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import zip_longest

from ddz._tables.blocks import MOST_COLUMNS, MOST_LINES_A_ROW, Block, Header, Layout, Row, Text
from ddz._tables.errors import FileReason
from ddz._tables.files import MOST_CHARACTERS, Line, whole
from ddz_core.base.errors import ArgumentError

DELIMITERS = "\t,;|，；"

_BLANK = re.compile(f'[{DELIMITERS} "\xa0\u3000\x1a]*+|sep=.')
_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s|:+-]++")
_COMMENT = re.compile(r"\s*+(?:#\s|##)")
_ONE_CELL = re.compile(r'"((?:[^"]|"")*+)"')


def is_rule(text: str) -> bool:
    """Whether it is the line under the header of a Markdown table."""
    return _RULE.fullmatch(text) is not None


def cells_of(text: str, delimiter: str) -> list[str]:
    """Less the empty ones at the end."""
    text = text.strip(" ").removeprefix("|") if delimiter == "|" else text.strip(" ")
    cells = [cell.strip() for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])]
    return _trimmed(cells)


def _trimmed(cells: list[str]) -> list[str]:
    while cells and cells[-1] in ("", "\x1a"):
        cells.pop()
    return cells


def header_in(text: str, layout: Layout) -> tuple[list[str], str] | None:
    """Its names, and what parts them."""
    if not layout.may_be_header(text):
        return None
    found = [(cells_of(text, delimiter), delimiter) for delimiter in DELIMITERS if delimiter in text]
    if not found:
        words = text.split()
        is_spaced = 1 < len(words) < 20 and all(map(layout.is_name, words[words[0] == "#" :]))
        found = [(words, " ") if is_spaced else (cells_of(text, ","), ",")]
    return max((each for each in found if layout.is_header(each[0])), key=lambda each: len(each[0]), default=None)


def header_of(line: int, names: list[str], is_markdown: bool = False) -> Header:
    if len(names) > MOST_COLUMNS:
        raise ArgumentError(FileReason.TOO_MANY_COLUMNS(most=MOST_COLUMNS)).within(FileReason.AT_LINE, line_number=line)
    taken = {"": None}
    for number, name in enumerate(names, start=1):
        while name in taken:
            name = f"{name or 'column'}_{number}"
        taken[name] = None
    return Header(line, names, list(taken)[1:], is_markdown)


def row_of(line: int, cells: list[str], header: Header, delimiter: str) -> Row:
    if len(cells) > len(header.columns):
        fault = FileReason.TOO_MANY_CELLS(cells=len(cells), columns=len(header.columns), delimiter=delimiter)
        return Row(line, {}, fault)
    return Row(line, dict(zip_longest(header.columns, cells, fillvalue="")))


def read(lines: Iterator[Line], layout: Layout) -> Iterator[Block]:
    return _Reader(whole(lines), layout).blocks()


class _Reader:
    def __init__(self, lines: Iterator[Line], layout: Layout) -> None:
        self._lines, self._layout = lines, layout
        self._put_back: deque[Line] = deque()
        self._header: Header | None = None
        self._delimiter = ","

    def blocks(self) -> Iterator[Block]:
        while line := self._next_line():
            if line.fault:
                yield Row(line.number, {}, line.fault)
            elif _BLANK.fullmatch(line.text):
                yield Text(line.number, "")
            elif not is_rule(line.text):
                yield self._block(line)

    def _next_line(self) -> Line | None:
        return self._put_back.popleft() if self._put_back else next(self._lines, None)

    def _block(self, line: Line) -> Block:
        if self._header is None or _COMMENT.match(line.text):
            return self._new_header(line) or Text(line.number, _unpadded(line.text))
        try:
            cells = self._cells(line)
        except ArgumentError as error:
            return Row(line.number, {}, error.message)
        row = row_of(line.number, cells, self._header, self._delimiter)
        if row.values and self._layout.has_data(row.values):
            return row
        if header := self._new_header(line):
            return header
        is_text = line.text.lstrip().startswith("#") or (len(cells) == 1 and not cells[0][0].isdigit())
        return Text(line.number, _unpadded(line.text)) if is_text or not cells else row

    def _new_header(self, line: Line) -> Header | None:
        found = header_in(line.text, self._layout)
        if (
            found is None
            or self._layout.is_data(line.text)
            or (found[0][0].startswith("#") and not self._fits_the_row_below(*found))
        ):
            return None
        self._header, self._delimiter = header_of(line.number, found[0]), found[1]
        return self._header

    def _fits_the_row_below(self, names: list[str], delimiter: str) -> bool:
        """Whether the # that starts a header is a column's name, and no comment's mark."""
        below = self._next_line()
        if below is None:
            return False
        self._put_back.appendleft(below)
        cells = cells_of(below.text, delimiter)
        if delimiter == " ":
            return len(cells) == len(names) and cells[0].isdecimal()
        has_all = not any(self._layout.is_header([name, name]) for name in names[len(cells) :])
        return len(cells) > 1 and has_all and not self._layout.is_header(cells)

    def _cells(self, line: Line) -> list[str]:
        """A quoted cell may go on in later lines. If its quote is never closed, they stay rows of their own."""
        if '"' not in line.text or self._delimiter == "|":
            return cells_of(line.text, self._delimiter)
        more: list[Line] = []

        def texts() -> Iterator[str]:
            yield line.text + "\n"
            size = len(line.text)
            while len(more) < MOST_LINES_A_ROW - 1 and (following := self._next_line()):
                more.append(following)
                size += len(following.text)
                if following.fault or size > MOST_CHARACTERS:
                    return
                yield following.text + "\n"

        try:
            cells = next(csv.reader(texts(), delimiter=self._delimiter, skipinitialspace=True, strict=True))
        except csv.Error:
            self._put_back.extendleft(reversed(more))
            if self._delimiter == "\t":  # many writers of TSV don't treat quotes specially
                cells = line.text.split("\t")
            elif line.text.count('"') % 2 == 0:
                cells = cells_of(line.text, self._delimiter)
            else:
                raise ArgumentError(FileReason.OPEN_QUOTE(lines=MOST_LINES_A_ROW, most=MOST_CHARACTERS)) from None
        return _trimmed([cell.strip() for cell in cells])


def _unpadded(text: str) -> str:
    """A spreadsheet fills up a line with delimiters, and may put it in quotes."""
    text = text.rstrip("\t,;| \x1a").lstrip("| ")
    return cell[1].replace('""', '"') if text[:1] == '"' and (cell := _ONE_CELL.fullmatch(text)) else text
