"""The parts of a Markdown page: its tables, its fenced blocks, and the lines between them."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, takewhile
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ddz._tables.blocks import Block, Layout, Text
from ddz._tables.csv_rows import header_of, row_of
from ddz._tables.files import MOST_CHARACTERS, Line

_WINDOW = 1000  # lines that are parsed at once, so that memory doesn't grow with the page

# The rules that are off would hide text, as a link's definition, or take data for something else.
_BLOCKS = MarkdownIt("commonmark").enable("table").disable(["code", "html_block", "lheading", "reference", "inline"])
_INLINE = MarkdownIt("zero").enable(["backticks", "emphasis", "escape", "link"])
_HAS_MARKUP = re.compile(r"[`*\\]|__|\]\(")
_BAR = re.compile(r"(?<!\\)\|")


class Fence(NamedTuple):
    lines: Iterator[Line]


def parts(lines: Iterator[Line], layout: Layout, is_ready: Callable[[int], bool]) -> Iterator[Line | Fence | Block]:
    """A table that the layout knows comes as blocks. A fence must be read to its end before the next part."""
    head: list[Line] = []  # of a table that the last window cut short
    while window := _window(lines, is_ready):
        done, window, head = len(head), head + window, []
        tokens = _BLOCKS.parse("".join(line.text + "\n" for line in window))
        headlines = _headlines_of_tables(tokens)
        for at, token in enumerate(tokens):
            if token.map is None or not (token.type in ("table_open", "fence") or at in headlines):
                continue
            start, end = token.map
            yield from window[done:start]
            if token.type == "fence":
                inside = [
                    Line(window[start + 1 + n].number, text, window[start + 1 + n].fault)
                    for n, text in enumerate(token.content.split("\n")[:-1])
                ]
                is_open = end == len(window) and start + 1 + len(inside) >= end
                rest = takewhile(partial(_is_inside, token.markup), lines) if is_open else ()
                yield Fence(chain(inside, rest))
            elif token.type == "table_open":
                yield from _table(tokens, at, window, layout, first=done)
                head = window[start : start + 2] if end == len(window) else []
            else:
                yield Text(window[start].number, window[start].text, heads_a_table=True)
            done = end
        yield from window[done:]


def _window(lines: Iterator[Line], is_ready: Callable[[int], bool]) -> list[Line]:
    window, size = [], 0
    for line in lines:
        window.append(line)
        size += len(line.text)
        if len(window) == _WINDOW or size > MOST_CHARACTERS or not is_ready(line.number):
            break
    return window


def _is_inside(mark: str, line: Line) -> bool:
    """Whether it isn't yet the line that closes a fence."""
    return not line.text.strip().startswith(mark) or bool(line.text.strip().strip(mark[0]))


def _headlines_of_tables(tokens: list[Token]) -> set[int]:
    """The headings with a single # that have a table in their section."""
    found, headline = set(), None
    for at, token in enumerate(tokens):
        if token.type == "heading_open" and token.tag == "h1":
            headline = at
        elif token.type == "table_open" and headline is not None:
            found.add(headline)
    return found


def _table(tokens: list[Token], start: int, window: list[Line], layout: Layout, first: int) -> Iterator[Line | Block]:
    """From the line `first` of the window on. Those of a table that the layout doesn't know stay lines."""
    header = None
    for index, cells in _rows(tokens, start):
        line = window[index]
        if header is None and layout.is_header(cells):
            header = header_of(line.number, cells, is_markdown=True)
            yield from [header] * (index >= first)
        elif header is None:
            yield from window[max(index, first) : (tokens[start].map or [0, 0])[1]]
            return
        elif "|" not in line.text:
            yield line
        elif cells:
            # The parser drops the cells past the last column.
            written = _BAR.split(line.text.strip().lstrip("> ").removeprefix("|").rstrip("| \t"))
            row = row_of(line.number, written if len(written) > len(header.columns) else cells, header, "|")
            if layout.is_header(cells) and not layout.has_data(row.values):
                header = header_of(line.number, cells, is_markdown=True)
                yield header
            elif not all(re.fullmatch(":?-+:?", cell) for cell in cells):
                yield row


def _rows(tokens: list[Token], start: int) -> Iterator[tuple[int, list[str]]]:
    """The line of each in the window, and its cells, less the empty ones at the end."""
    index, cells = 0, list[str]()
    for at in range(start, len(tokens)):
        token = tokens[at]
        if token.type == "tr_open" and token.map:
            index, cells = token.map[0], []
        elif token.type == "inline":
            cells.append(_plain(token.content))
        elif token.type == "tr_close":
            while cells and not cells[-1]:
                cells.pop()
            yield index, cells
        elif token.type == "table_close":
            return


def _plain(cell: str) -> str:
    if not _HAS_MARKUP.search(cell) or len(cell) > 1000:
        return cell
    return "".join(token.content for token in _INLINE.parseInline(cell)[0].children or ()).strip()
