"""The rows of a table under a header: CSV with any of the usual delimiters, or Markdown."""

import csv
from collections import deque
from collections.abc import Iterator
from itertools import dropwhile, takewhile, zip_longest

from ddz._formats import markdown
from ddz._formats.decoding import MOST_CHARACTERS, Line, whole
from ddz._formats.file_reasons import FileReason
from ddz._formats.rows import DELIMITERS, MOST_COLUMNS, MOST_LINES_A_ROW, Format, Layout, Row, Table, is_comment
from ddz_core.base.errors import ArgumentError


def _read(first: list[Line], lines: Iterator[Line], layout: Layout) -> Table | None:
    header = _header_among(first, layout)
    if header is None:
        return None
    titles = first[: first.index(header)]
    lines = whole(markdown.without_page(lines, titles, layout.is_prose))
    reader = _Reader(header, dropwhile(lambda line: line.number <= header.number, lines), layout)
    reader.is_in_page = markdown.has_fence(titles)
    for title in titles:
        layout.take_title(title, reader.is_in_page or "|" in header.text)
    return Table(reader.rows(), reader.header, reader.columns, titles, is_regular=reader.is_regular)


def readings(line: Line) -> list[list[str]]:
    """Its cells, by each delimiter."""
    return [] if line.goes_on else [_cells(line.text, delimiter) for delimiter in DELIMITERS]


def _cells(text: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])]


def _header_cells(line: Line, layout: Layout) -> tuple[list[str], str]:
    """The cells of a header and what parts them, or no cells."""
    found = list(zip(readings(line), DELIMITERS, strict=False))
    words = line.text.split() if found and all(len(cells) == 1 for cells, _ in found) else []
    if len(words) > 1 and all(map(layout.is_known_name, words[words[0] == "#" :])):
        found.append((words, " "))
    headers = [(cells, delimiter) for cells, delimiter in found if layout.is_header(cells)]
    return max(headers, key=lambda header: len(header[0]), default=([], ""))


def _names_in(line: Line, layout: Layout) -> int:
    return sum(map(bool, _header_cells(line, layout)[0]))


def _ends_in_own_header(lines: list[Line], layout: Layout) -> bool:
    return bool(lines) and any(map(layout.is_own_header, readings(lines[-1])))


def _header_among(lines: list[Line], layout: Layout) -> Line | None:
    """One with our own names, wherever it stands, or else the widest above the first plain row.

    Of several Markdown tables, it is the first one's.
    """
    tables = (line for line in lines if markdown.is_table_line(line.text) and _names_in(line, layout) > 1)
    if _ends_in_own_header(lines, layout):
        return next(tables, lines[-1]) if markdown.is_table_line(lines[-1].text) else lines[-1]
    above = list(takewhile(lambda line: not layout.is_plain_row(line.text), lines))
    if (table := next(tables, None)) in above:
        return table
    uncommented = (line for line in above if not is_comment(line.text) or _starts_with_number_sign(line, lines, layout))
    widest = max(uncommented, key=lambda line: _names_in(line, layout), default=None)
    return widest if widest and _names_in(widest, layout) else None


def _starts_with_number_sign(line: Line, lines: list[Line], layout: Layout) -> bool:
    """Whether the `#` of a header is a column, and no comment's mark: the row below has a cell for it."""
    names, delimiter = _header_cells(line, layout)
    if not names or layout.is_main_name(names[0]):
        return False
    below = next((each.text for each in lines if each.number > line.number and not is_comment(each.text)), None)
    if below is None:
        return delimiter != " "
    cells = _cells(below.strip(" "), delimiter)
    if delimiter == " " and ("/" in below or not cells[0].isdecimal()):
        return False
    return not layout.is_header(cells) and not any(map(layout.is_main_name, names[len(cells) :]))


FORMAT = Format(_read, is_settled=_ends_in_own_header, may_start=lambda line, layout: _names_in(line, layout) > 1)


class _Reader:
    def __init__(self, header: Line, lines: Iterator[Line], layout: Layout) -> None:
        self._lines, self._layout = lines, layout
        self._put_back: deque[Line] = deque()
        self._is_markdown = header.text.lstrip().startswith("|")
        self.is_regular = not self._is_markdown
        self.is_in_page = False
        self._is_under_heading = False  # and above its first row
        self._take_header(header)

    def _take_header(self, line: Line) -> None:
        header, delimiter = _header_cells(line, self._layout)
        if self._is_markdown:
            header, delimiter = markdown.cells(line.text), "|"
        while not header[-1]:
            header.pop()
        if line.fault or len(header) > MOST_COLUMNS:
            error = ArgumentError(line.fault or FileReason.TOO_MANY_COLUMNS(most=MOST_COLUMNS))
            raise error.within(FileReason.AT_LINE, line_number=line.number)
        taken = {"": None}
        for number, name in enumerate(header, start=1):
            while name in taken:
                name = f"{name or 'column'}_{number}"
            taken[name] = None
        self.header, self.columns, self._delimiter = header, list(taken)[1:], delimiter

    def _next_line(self) -> Line | None:
        return self._put_back.popleft() if self._put_back else next(self._lines, None)

    def rows(self) -> Iterator[Row]:
        while line := self._next_line():
            try:
                if line.fault:
                    raise ArgumentError(line.fault)
                if self._delimiter == "|" and markdown.is_rule(line.text):
                    self._is_markdown = True
                elif self._is_heading(line):
                    self._is_under_heading = True
                    self._layout.take_title(line, self._is_markdown or self.is_in_page)
                elif values := self._values(self._markdown_cells(line) if self._is_markdown else self._csv_cells(line)):
                    self._is_under_heading = False
                    yield Row(line.number, values)
            except ArgumentError as error:
                if error.reason == FileReason.ENDLESS_ROW:
                    raise
                yield Row(line.number, {}, error.message)

    def _is_heading(self, line: Line) -> bool:
        if not markdown.heading_depth(line.text):
            return False
        return self._delimiter not in line.text or (self.is_in_page and not self._is_markdown)

    def _values(self, cells: list[str]) -> dict[str, object]:
        while cells and not cells[-1]:
            cells.pop()
        # A header comes again where files were joined.
        if not cells or cells == self.header or (len(cells) == 1 and (is_comment(cells[0]) or cells[0] == "\x1a")):
            return {}
        if len(cells) > len(self.columns):
            raise ArgumentError(
                FileReason.TOO_MANY_CELLS(cells=len(cells), columns=len(self.columns), delimiter=self._delimiter)
            )
        return dict(zip_longest(self.columns, cells, fillvalue=""))

    def _markdown_cells(self, line: Line) -> list[str]:
        """A page may have prose after its table, and more tables."""
        if "|" not in line.text:
            is_taken = self._is_under_heading and self._layout.take_title(line, True)
            if is_taken or self._layout.is_prose(line.text) or is_comment(line.text):
                return []
            raise ArgumentError(FileReason.OUTSIDE_TABLE())
        cells = markdown.cells(line.text)
        if (
            not self.is_regular
            and self._layout.is_header(cells)
            and all(self._layout.is_name(cell) for cell in cells if cell.strip("#№"))
        ):
            self._take_header(line)
        return cells

    def _csv_cells(self, line: Line) -> list[str]:
        """A quoted cell may go on in later lines. If its quote is never closed, they stay rows of their own."""
        if '"' not in line.text:
            return _cells(line.text, self._delimiter)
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
                cells = _cells(line.text, self._delimiter)
            else:
                raise ArgumentError(FileReason.OPEN_QUOTE(lines=MOST_LINES_A_ROW, most=MOST_CHARACTERS)) from None
        return [cell.strip() for cell in cells]
