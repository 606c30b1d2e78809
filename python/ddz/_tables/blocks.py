"""What the reader of a format gives, and what it must be told."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from ddz_core.base.errors import Message

MOST_COLUMNS = 1000  # each row gets a value for each, however short its line is
MOST_LINES_A_ROW = 100


class Text(NamedTuple):
    """A line that is no row: a title, a heading, a comment, data without a table, or nothing."""

    line: int
    text: str
    heads_a_table: bool = False  # only Markdown's headings with a single # have this


class Header(NamedTuple):
    """The rows that follow are under it."""

    line: int
    names: list[str]  # as they are written
    columns: list[str]  # no two the same, and none empty
    is_markdown: bool = False


class Row(NamedTuple):
    line: int
    values: dict[str, object]  # by the file's own names for its columns
    fault: Message | None = None  # why it can't be read


class Item(NamedTuple):
    """A value of JSON."""

    line: int
    value: object
    is_in_array: bool


Block: TypeAlias = Text | Header | Row | Item


class Layout(NamedTuple):
    """What the caller's tables look like."""

    may_be_header: Callable[[str], bool]  # a quick look at a line, which spares most a closer one
    is_header: Callable[[Sequence[str]], bool]
    is_name: Callable[[str], bool]  # whether a word is the name of a known column
    has_data: Callable[[Mapping[str, object]], bool]  # whether cells under a header are surely a row
    is_data: Callable[[str], bool]  # whether a line is data that needs no header
