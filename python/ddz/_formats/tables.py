"""Tells a file's format from its first lines. It knows nothing of what the rows mean."""

from collections.abc import Iterator
from itertools import chain

from ddz._formats import csv_rows, json_rows, plain_rows
from ddz._formats.decoding import MOST_CHARACTERS, Line, Lines
from ddz._formats.rows import Layout, Table, is_blank

# The first that takes a file reads it. The last takes any.
FORMATS = (json_rows.FORMAT, csv_rows.FORMAT, plain_rows.FORMAT)

MOST_TITLE_LINES = 50

_MOST_HELD = MOST_TITLE_LINES * MOST_CHARACTERS


def read_table(lines: Lines, layout: Layout) -> Table:
    rest = iter(lines)
    held = _look_ahead(rest, lines.ready, layout)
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
