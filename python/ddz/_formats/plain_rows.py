"""The rows of a file that has no other format. The layout reads its lines."""

from collections.abc import Iterator
from itertools import pairwise

from ddz._formats import markdown
from ddz._formats.csv_rows import readings
from ddz._formats.decoding import Line, whole
from ddz._formats.rows import Format, Layout, Table, is_blank, is_comment
from ddz_core.base.errors import ArgumentError


def _read(first: list[Line], lines: Iterator[Line], layout: Layout) -> Table:
    _refuse_other_tables([line for line in first if not is_comment(line.text)], layout)
    lines = markdown.unfenced(whole(lines), layout.is_prose, markdown.has_fence(first))
    return Table(layout.plain_rows(Line(line.number, "") if is_blank(line) else line for line in lines), is_plain=True)


def _refuse_other_tables(lines: list[Line], layout: Layout) -> None:
    """A table whose header we don't know must not be read as plain lines: its other cells could pass for cards."""
    for line, following in pairwise(lines):
        if layout.is_plain_row(line.text):
            return
        for names, cells in zip(readings(line), readings(following), strict=False):
            if len(names) == len(cells) and sum(map(layout.is_name, names)) > 1:
                raise ArgumentError(layout.unknown_header(line.number, names))


FORMAT = Format(_read, may_start=lambda line, layout: layout.is_plain_row(line.text))
