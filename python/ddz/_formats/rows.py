"""A row of a file, what the reader of a format is told about its meaning, and what it gives."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ddz._formats.decoding import Line
from ddz_core.base.errors import Message

MOST_COLUMNS = 1000  # each row gets a value for each, however short its line is
MOST_LINES_A_ROW = 100
DELIMITERS = "\t,;|，；"

_BLANK = re.compile(f'[{DELIMITERS} "\xa0\u3000\x1a]*+')


class Row(NamedTuple):
    line: int
    values: dict[str, object]  # by the file's own names for its columns
    fault: Message | None = None  # why it can't be read


class Layout(NamedTuple):
    """What a reader expects."""

    is_own_header: Callable[[list[str]], bool]  # whether it has the main columns under their own names
    is_header: Callable[[list[str]], bool]  # or under any that are known
    is_known_name: Callable[[str], bool]
    is_main_name: Callable[[str], bool]  # whether it is that of a main column
    is_name: Callable[[str], bool]  # whether a cell looks like some column's name, and not like data
    is_plain_row: Callable[[str], bool]  # whether a line has data that needs no header
    is_prose: Callable[[str], bool]  # whether a line has nothing that could be data
    plain_rows: Callable[[Iterator[Line]], Iterator[Row]]
    item_row: Callable[[object], object]  # an item of a JSON array, as an object if it clearly is a row
    object_row: Callable[[dict[str, object]], dict[str, object]]  # a JSON object, whose keys' order means nothing
    # Gets each heading, comment or title before the rows below it, and whether those are in a Markdown table.
    # It answers whether the line says something of them that it understands.
    take_title: Callable[[Line, bool], bool]
    unknown_header: Callable[[int, list[str]], Message]


class Table(NamedTuple):
    rows: Iterator[Row]
    header: Sequence[str] = ()  # as written; empty if there is none
    columns: Sequence[str] = ()  # no two the same, and none empty
    titles: Sequence[Line] = ()
    is_plain: bool = False
    is_regular: bool = True  # whether every row has just `columns`


class Format(NamedTuple):
    """One way to lay out rows. `tables.FORMATS` lists them."""

    # Given the first lines that aren't blank, and then all lines: None, with no line read, if it isn't this format.
    read: Callable[[list[Line], Iterator[Line], Layout], Table | None]
    # Whether the last of the lines so far settles the format, so that no more need be looked at.
    is_settled: Callable[[list[Line], Layout], bool] = lambda _lines, _layout: False
    # Whether a line may start the data, so that a pipe's later lines aren't waited for.
    may_start: Callable[[Line, Layout], bool] = lambda _line, _layout: False


def is_blank(line: Line) -> bool:
    return not line.fault and not line.goes_on and bool(_BLANK.fullmatch(line.text))


def is_comment(text: str) -> bool:
    return text.lstrip().startswith("#")
