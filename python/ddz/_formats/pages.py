"""A Markdown page may have both tables and fenced blocks. Each run of one of them is a part, with its own format."""

from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter

from ddz._formats import markdown
from ddz._formats.decoding import Line

_MOST_HELD = 50  # lines, to see whether a block has data or a table follows


def parts(
    lines: Iterator[Line], is_header: Callable[[Line], bool], is_data: Callable[[Line], bool]
) -> Iterator[Iterator[Line]]:
    """A file that is no such page is one part."""
    for _, part in groupby(_numbered(lines, is_header, is_data), itemgetter(0)):
        yield map(itemgetter(1), part)


def _numbered(
    lines: Iterator[Line], is_header: Callable[[Line], bool], is_data: Callable[[Line], bool]
) -> Iterator[tuple[int, Line]]:
    part = 0
    is_inside = is_table = has_block = False
    titles: list[Line] = []  # after a block; they are a table's if one follows
    for line in lines:
        is_outside = not is_table and not is_inside
        if is_outside and markdown.is_table_line(line.text) and is_header(line):
            part += has_block
            is_table, has_block = True, False
        elif is_outside and has_block and len(titles) < _MOST_HELD and not _may_be_more(line, is_data):
            titles.append(line)
            continue
        if titles:
            yield from ((part, title) for title in titles)
            titles = []
        if markdown.is_fence(line.text):
            is_inside = not is_inside
            if is_inside and not has_block:
                if not is_table:
                    yield part, line
                held = [line] * is_table
                while len(held) < _MOST_HELD and (following := next(lines, None)):
                    held.append(following)
                    is_inside = not markdown.is_fence(following.text)
                    if not is_inside or is_data(following):
                        has_block = is_inside and not markdown.is_table_line(following.text)
                        break
                part += is_table and has_block
                is_table = not has_block and (is_table or is_inside)
                yield from ((part, each) for each in held)
                continue
        yield part, line
    yield from ((part, title) for title in titles)


def _may_be_more(line: Line, is_data: Callable[[Line], bool]) -> bool:
    return bool(line.fault) or line.goes_on or markdown.is_fence(line.text) or is_data(line) or "|" in line.text
