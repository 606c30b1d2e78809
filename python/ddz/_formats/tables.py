"""Tells a file's format from its first lines. It knows nothing of what the rows mean."""

from collections.abc import Iterator
from itertools import chain

from ddz._formats import csv_rows, json_rows, pages, plain_rows
from ddz._formats.decoding import MOST_CHARACTERS, Line, Lines
from ddz._formats.rows import Layout, Row, Table, is_blank
from ddz_core.base.errors import ArgumentError

# The first that takes a file reads it. The last takes any.
FORMATS = (json_rows.FORMAT, csv_rows.FORMAT, plain_rows.FORMAT)

MOST_TITLE_LINES = 50

_MOST_HELD = MOST_TITLE_LINES * MOST_CHARACTERS


def read_table(lines: Lines, layout: Layout) -> Table:
    """Of a page with several parts, it has the rows of all, and the columns of the first."""

    def is_data(line: Line) -> bool:
        return any(each.is_settled([line], layout) or each.may_start(line, layout) for each in FORMATS)

    parts = pages.parts(iter(lines), lambda line: any(map(layout.is_header, csv_rows.readings(line))), is_data)
    table = _read_part(next(parts, iter(())), lines.ready, layout)
    return table._replace(rows=chain(table.rows, _later_rows(parts, lines.ready, layout)))


def _later_rows(parts: Iterator[Iterator[Line]], ready: int | None, layout: Layout) -> Iterator[Row]:
    for part in parts:
        first = next(part)
        try:
            table = _read_part(chain([first], part), ready, layout)
        except ArgumentError as error:
            yield Row(first.number, {}, error.message)
        else:
            yield from table.rows


def _read_part(rest: Iterator[Line], ready: int | None, layout: Layout) -> Table:
    held = _look_ahead(rest, ready, layout)
    first, every = [line for line in held if not is_blank(line)], chain(held, rest)
    return next(table for each in FORMATS if (table := each.read(first, every, layout)))


def _look_ahead(lines: Iterator[Line], ready: int | None, layout: Layout) -> list[Line]:
    """The lines up to one that settles the format. It waits for more only while those that came say nothing."""
    held: list[Line] = []
    size = titles = 0
    has_data = False
    for line in lines:
        if held or not is_blank(line):
            held.append(line)
            size += len(line.text) + 50
        if not is_blank(line):
            titles += 1
            if any(each.is_settled(held, layout) for each in FORMATS):
                break
            has_data = has_data or line.goes_on or any(each.may_start(line, layout) for each in FORMATS)
        if titles > MOST_TITLE_LINES or size > _MOST_HELD or (has_data and ready and line.number >= ready):
            break
    return held
