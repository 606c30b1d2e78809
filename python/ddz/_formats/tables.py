"""The rows of a file: a table under a header, JSON, or plain lines. It knows nothing of what they mean."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import chain, dropwhile, pairwise, takewhile, zip_longest

from ddz._formats import json_rows, markdown
from ddz._formats.decoding import MOST_CHARACTERS, Line, Lines, whole
from ddz._formats.file_reasons import FileReason
from ddz._formats.rows import MOST_COLUMNS, MOST_LINES_A_ROW, Layout, Row, is_comment
from ddz_core.base.errors import ArgumentError

MOST_TITLE_LINES = 50

_MOST_HELD = MOST_TITLE_LINES * MOST_CHARACTERS
_DELIMITERS = "\t,;|，；"
_BLANK = re.compile(f'[{_DELIMITERS} "\xa0\u3000\x1a]*+')


class Table:
    """Finds out the format from the first lines, and then iterates once over the rows."""

    def __init__(self, lines: Lines, layout: Layout) -> None:
        self.header: list[str] = []  # as written; empty if there is none
        self.columns: list[str] = []  # no two the same, and none empty
        self.titles: list[Line] = []
        self.is_plain = False
        self.is_regular = True  # whether every row has just `columns`
        self._layout = layout
        self._delimiter = "\t"
        self._is_markdown = False
        self._put_back: deque[Line] = deque()
        self._lines = iter(lines)
        self._rows = self._find_format(lines.ready)

    def __iter__(self) -> Iterator[Row]:
        return self._rows

    def _find_format(self, ready: int | None) -> Iterator[Row]:
        layout, held = self._layout, self._look_ahead(ready)
        first = [line for line in held if not _is_blank(line)]
        self._lines = chain(held, self._lines)
        if self._is_json(first):
            self._skip_fences(first)
            self.is_regular = False
            is_lines = json_rows.is_json_line(first[-1].text)
            return (json_rows.rows_of_lines if is_lines else json_rows.rows_of_values)(self._lines, layout)
        if header := self._header_among(first):
            self.titles = first[: first.index(header)]
            self._skip_fences(self.titles)
            self._lines = dropwhile(lambda line: line.number <= header.number, whole(self._lines))
            self._is_markdown = header.text.lstrip().startswith("|")
            self.is_regular = not self._is_markdown
            self._take_header(header)
            return self._table_rows()
        self._refuse_other_tables([line for line in first if not is_comment(line.text)])
        self.is_plain = True
        lines = markdown.unfenced(whole(self._lines), layout.is_prose, _has_fence(first))
        return layout.plain_rows(Line(line.number, "") if _is_blank(line) else line for line in lines)

    def _look_ahead(self, ready: int | None) -> list[Line]:
        """The lines up to one that settles the format. It waits for more only while those that came say nothing."""
        held: list[Line] = []
        size = titles = 0
        has_data = False
        for line in self._lines:
            if held or not _is_blank(line):
                held.append(line)
                size += len(line.text) + 50
            if not _is_blank(line):
                titles += 1
                if (json_rows.starts_json(line.text) and self._is_json(held)) or any(
                    map(self._layout.is_own_header, self._readings(line))
                ):
                    break
                has_data = has_data or line.goes_on or self._layout.is_plain_row(line.text) or self._names_in(line) > 1
            if titles > MOST_TITLE_LINES or size > _MOST_HELD or (has_data and ready and line.number >= ready):
                break
        return held

    def _is_json(self, lines: list[Line]) -> bool:
        """Whether the last of these starts JSON. A plain row may start with a list too."""
        if not lines or not json_rows.starts_json(lines[-1].text):
            return False
        return "{" in lines[-1].text or not any(self._layout.is_plain_row(line.text) for line in lines if line.text)

    def _skip_fences(self, first: list[Line]) -> None:
        if _has_fence(first):
            is_prose = self._layout.is_prose
            self._lines = markdown.unfenced(self._lines, lambda text: "|" not in text and is_prose(text), True)

    def _readings(self, line: Line) -> list[list[str]]:
        return [] if line.goes_on else [_cells(line.text, delimiter) for delimiter in _DELIMITERS]

    def _header_cells(self, line: Line) -> tuple[list[str], str]:
        """The cells of a header and what parts them, or no cells."""
        readings = list(zip(self._readings(line), _DELIMITERS, strict=False))
        words = line.text.split() if readings and all(len(cells) == 1 for cells, _ in readings) else []
        if len(words) > 1 and all(map(self._layout.is_known_name, words)):
            readings.append((words, " "))
        headers = [(cells, delimiter) for cells, delimiter in readings if self._layout.is_header(cells)]
        return max(headers, key=lambda header: len(header[0]), default=([], ""))

    def _names_in(self, line: Line) -> int:
        return sum(map(bool, self._header_cells(line)[0]))

    def _header_among(self, lines: list[Line]) -> Line | None:
        """One with our own names, wherever it stands, or else the widest above the first plain row."""
        if lines and any(map(self._layout.is_own_header, self._readings(lines[-1]))):
            return lines[-1]
        above = takewhile(lambda line: not self._layout.is_plain_row(line.text), lines)
        widest = max((line for line in above if not is_comment(line.text)), key=self._names_in, default=None)
        return widest if widest and self._names_in(widest) else None

    def _take_header(self, line: Line) -> None:
        header, delimiter = self._header_cells(line)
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

    def _refuse_other_tables(self, lines: list[Line]) -> None:
        """A table whose header we don't know must not be read as plain lines: its other cells could pass for cards."""
        for line, following in pairwise(lines):
            if self._layout.is_plain_row(line.text):
                return
            for names, cells in zip(self._readings(line), self._readings(following), strict=False):
                if len(names) == len(cells) and sum(map(self._layout.is_name, names)) > 1:
                    raise ArgumentError(self._layout.unknown_header(line.number, names))

    def _next_line(self) -> Line | None:
        return self._put_back.popleft() if self._put_back else next(self._lines, None)

    def _table_rows(self) -> Iterator[Row]:
        while line := self._next_line():
            try:
                if line.fault:
                    raise ArgumentError(line.fault)
                if self._delimiter == "|" and markdown.is_rule(line.text):
                    self._is_markdown = True
                elif values := self._values(self._markdown_cells(line) if self._is_markdown else self._csv_cells(line)):
                    yield Row(line.number, values)
            except ArgumentError as error:
                if error.reason == FileReason.ENDLESS_ROW:
                    raise
                yield Row(line.number, {}, error.message)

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
            if self._layout.is_prose(line.text) or is_comment(line.text):
                return []
            raise ArgumentError(FileReason.OUTSIDE_TABLE())
        cells = markdown.cells(line.text)
        if (
            not self.is_regular
            and self._layout.is_header(cells)
            and all(map(self._layout.is_name, filter(None, cells)))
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


def _is_blank(line: Line) -> bool:
    return not line.fault and not line.goes_on and bool(_BLANK.fullmatch(line.text))


def _has_fence(lines: list[Line]) -> bool:
    return any(markdown.is_fence(line.text) for line in lines)


def _cells(text: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])]
