"""A row of a file, and what the readers of each format must be told about its meaning."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ddz._formats.decoding import Line
from ddz_core.base.errors import Message

MOST_COLUMNS = 1000  # each row gets a value for each, however short its line is
MOST_LINES_A_ROW = 100


class Row(NamedTuple):
    line: int
    values: dict[str, object]  # by the file's own names for its columns
    fault: Message | None = None  # why it can't be read


class Layout(NamedTuple):
    """What a reader expects."""

    is_own_header: Callable[[list[str]], bool]  # whether it has the main columns under their own names
    is_header: Callable[[list[str]], bool]  # or under any that are known
    is_known_name: Callable[[str], bool]
    is_name: Callable[[str], bool]  # whether a cell looks like some column's name, and not like data
    is_plain_row: Callable[[str], bool]  # whether a line has data that needs no header
    is_prose: Callable[[str], bool]  # whether a line has nothing that could be data
    plain_rows: Callable[[Iterator[Line]], Iterator[Row]]
    item_row: Callable[[object], object]  # an item of a JSON array, as an object if it clearly is a row
    unknown_header: Callable[[int, list[str]], Message]


def is_comment(text: str) -> bool:
    return text.lstrip().startswith("#")
