"""Chooses a file's format, once, from its first lines: Markdown, JSON, or else text and CSV."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, groupby

from ddz._tables import csv_rows, json_values
from ddz._tables.blocks import Block, Layout, Text
from ddz._tables.files import MOST_CHARACTERS, Line, whole

_MOST_LINES_SEEN = 200
_FENCE = re.compile(r"\s*+(?:`{3,}+|~{3,}+)[^`]*")


def read_blocks(
    lines: Iterator[Line], layout: Layout, is_ready: Callable[[int], bool], is_in_page: bool = False
) -> Iterator[Block]:
    """`is_ready` says whether the line after that number can be had without waiting."""
    seen: list[Line] = []
    size, has_data = 0, False
    for line in lines:
        seen.append(line)
        size += len(line.text)
        if not is_in_page and (_FENCE.fullmatch(line.text) or csv_rows.is_rule(line.text)):
            return _read_page(whole(chain(seen, lines)), layout, is_ready)
        is_data = layout.is_data(line.text)
        if not has_data and json_values.may_start(line.text) and not is_data:
            return chain(csv_rows.read(iter(seen[:-1]), layout), json_values.read(chain([line], lines)))
        is_header = not (is_data or line.goes_on) and csv_rows.header_in(line.text, layout) is not None
        has_data = has_data or is_data or is_header
        if (is_header and "|" not in line.text) or (has_data and not is_ready(line.number)):
            break
        if len(seen) == _MOST_LINES_SEEN or size > MOST_CHARACTERS:
            break
    return csv_rows.read(chain(seen, lines), layout)


def _read_page(lines: Iterator[Line], layout: Layout, is_ready: Callable[[int], bool]) -> Iterator[Block]:
    from ddz._tables import markdown  # its parser takes as long to load as all the rest of a short command

    for kind, run in groupby(markdown.parts(lines, layout, is_ready), type):
        if kind is Line:
            yield from read_blocks((part for part in run if isinstance(part, Line)), layout, is_ready, True)
            continue
        for part in run:
            if isinstance(part, markdown.Fence):
                yield from read_blocks(part.lines, layout, is_ready, True)
                yield Text(0, "")  # like a blank line, the end of a block ends what is in it
            elif not isinstance(part, Line):
                yield part
