"""An open file of puzzles or of deals: its rows, and the notes on how it is read."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import chain
from typing import Self

from ddz._notation.cells import is_hands, is_several_cards
from ddz._notation.errors import quoted_names
from ddz._notation.labels import UNKNOWN, meaning_of
from ddz._notation.statements import (
    CARDS,
    HAND,
    REMARK,
    may_name_a_setting,
    split_level,
    statements_in,
    without_ornament,
)
from ddz._notation.tokens import card_count
from ddz._notation.vocabulary import TITLE_NAMES, compact
from ddz._tables.blocks import MOST_COLUMNS, Block, Header, Item, Layout, Row, Text
from ddz._tables.csv_rows import DELIMITERS, cells_of
from ddz._tables.errors import FileReason
from ddz._tables.files import File, Source, check_encoding, check_file, lines_of, reading
from ddz._tables.formats import read_blocks
from ddz.puzzles._columns import check_header, columns_of, has_hands, in_role_order, is_header
from ddz.puzzles._errors import JSON_EXAMPLE, PuzzleReason
from ddz.puzzles._rows import EMPTY, Fields
from ddz.puzzles._text import BARE_ROW, TextReader, under_titles
from ddz_core.base.errors import ArgumentError, DdzError, Message, printable
from ddz_core.game.game import Game
from ddz_core.plays.rules import Rules

_MOST_NOTES = 1000
_MOST_NAMED = 20  # columns in one message
# Cards alone, or one cell with a label or a level's number.
_NO_HEADER = re.compile(r"[\dTJQKABR,/ \t]++|[^\t,;|，；:：第]*+[:：第][^\t,;|，；]++")


def _is_data(text: str) -> bool:
    """Whether a line has the hands of a puzzle, or a labelled hand."""
    if BARE_ROW.fullmatch(text):
        return True
    if len(text) > 1000 or "{" in text or text.lstrip().startswith("#"):
        return False
    with suppress(DdzError):
        found = statements_in(split_level(without_ornament(text))[1])
        return any(
            is_hands(value) if field in (CARDS, "hands") else field == HAND and bool(value) for field, _, value in found
        )
    return False


_LAYOUT = Layout(
    lambda text: not _NO_HEADER.fullmatch(text),
    is_header,
    lambda word: meaning_of(word) != UNKNOWN,
    has_hands,
    _is_data,
)


class RowFile:
    """A context manager, which iterates once over the rows.

    A bad row is a Row with a fault. What is wrong with the whole file raises, and names the file.
    """

    def __init__(self, file: File, encoding: str | None, notes_carried: bool = True) -> None:
        check_file(file)
        check_encoding(encoding)
        self._file, self._notes_carried = file, notes_carried
        self._notes: deque[Message] = deque()
        self._noted: set[str] = set()
        self._has_noted_seats = False
        self._title_columns: list[str] = []
        self.header: Header | None = None  # of the first table, if its rows come first
        self.is_plain = True  # whether it starts with no table and no JSON
        with ExitStack() as stack, reading(file):
            self.source = Source(file, stack)
            self.name = self.source.name
            rows = self._rows(read_blocks(lines_of(self.source, encoding), _LAYOUT, self.source.has_line_after))
            self._rest = chain([first] if (first := next(rows, None)) else [], rows)
            self._stack = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def __iter__(self) -> Iterator[Row]:
        with reading(self._file):
            yield from self._rest

    def new_notes(self) -> Iterator[Message]:
        """Each note once. Rows that bring new columns add more, so ask again after reading some."""
        while self._notes:
            yield self._notes.popleft()

    def located(self, error: DdzError, line: int) -> DdzError:
        """A row's error, with where the row is."""
        return error.within(FileReason.AT_FILE_LINE, file=self.name, line_number=line)

    def _note_at(self, line: int, note: Message) -> None:
        if len(self._notes) < _MOST_NOTES:
            self._notes.append(FileReason.AT_FILE_LINE(file=self.name, line_number=line, cause=note))

    def _rows(self, blocks: Iterator[Block]) -> Iterator[Row]:
        text, above, names = TextReader(self._note_at), None, tuple[str, ...]()
        for block in blocks:
            if isinstance(block, Text):
                if above and not text.has_rows:
                    _refuse_other_table(above, block)
                above = block if block.text else above
                yield from text.take_text(block)
                if not self.source.has_line_after(block.line):
                    yield from text.pause()
                continue
            above = None
            if isinstance(block, Header):
                _check(block)
                self.header = self.header if text.has_rows else block
            self.is_plain = self.is_plain and text.has_rows
            for row in _rows_in(block) if isinstance(block, Item) else [block] if isinstance(block, Row) else []:
                if row.values and names != (names := tuple(row.values)):
                    self._take_columns(names)
                yield from text.take_row(self._with_own_titles(row) if self._title_columns else row)
        yield from text.finish()

    def _with_own_titles(self, row: Row) -> Row:
        """A cell under "title" or "level" may say more than what the puzzle is called."""
        texts = [
            text for name in self._title_columns if isinstance(text := row.values.get(name), str) and len(text) > 1
        ]
        try:
            found = [each for text in texts if not text.isdecimal() for each in statements_in(split_level(text)[1])]
        except DdzError as error:
            is_a_name = not any(map(may_name_a_setting, texts))  # such as "play the 8"
            return row if is_a_name else Row(row.line, {}, error.message)
        settings = {field: (field, value) for field, _, value in found if field not in (CARDS, HAND, REMARK, "name")}
        return Row(row.line, under_titles(row.values, dict(settings))) if settings else row

    def _take_columns(self, names: tuple[str, ...]) -> None:
        try:
            columns = columns_of(names)
        except DdzError:  # whoever reads the row's fields reports it
            return
        self._title_columns = [name for name in columns.fields.get("name", ()) if compact(name) in TITLE_NAMES]
        carried = [name for name in columns.carried if name[:100] not in self._noted]
        if self._notes_carried and len(self._noted) < MOST_COLUMNS:
            self._noted.update(name[:100] for name in carried)
            for start in range(0, len(carried), _MOST_NAMED):
                self._notes.append(
                    PuzzleReason.CARRIED_COLUMNS(columns=quoted_names(carried[start : start + _MOST_NAMED]))
                )
        counts_from_1 = columns.hands and meaning_of(columns.hands[0]) == (None, 1, True) and "1" in columns.hands[0]
        if counts_from_1 and columns.fields.keys() & {"landlord", "turn", "last_by"} and not self._has_noted_seats:
            self._has_noted_seats = True
            self._notes.append(PuzzleReason.SEATS_FROM_0(column=printable(columns.hands[0])))


def _check(header: Header) -> None:
    try:
        check_header(header.names)
        columns_of(tuple(header.columns))
    except DdzError as error:
        raise error.within(FileReason.AT_LINE, line_number=header.line) from None


def _refuse_other_table(above: Text, line: Text) -> None:
    """A table whose header we don't know must not be read as plain lines: its other cells could pass for cards."""
    for delimiter in DELIMITERS:
        if delimiter in above.text and delimiter in line.text and not above.text.lstrip().startswith("#"):
            names, cells = cells_of(above.text, delimiter), cells_of(line.text, delimiter)
            words = sum(name[:1].isalpha() and card_count(name) is None for name in names)
            has_cards = any(card_count(cell) or is_hands(cell) for cell in cells)
            if (
                len(names) >= len(cells) > 1
                and words > 1
                and has_cards
                and not _is_data(above.text)
                and not _has_labels(line.text)
            ):
                columns = quoted_names(names[:8])
                raise ArgumentError(PuzzleReason.UNKNOWN_HEADER(line_number=above.line, columns=columns))


def _has_labels(text: str) -> bool:
    with suppress(DdzError):
        return any(each.field not in (CARDS, REMARK) for each in statements_in(split_level(without_ornament(text))[1]))
    return False


def _rows_in(item: Item) -> list[Row]:
    """One, unless it is an object around rows, in a list or by name. Its other keys then go for them all."""
    try:
        values = _checked(_as_object(item.value) if item.is_in_array else item.value)
        has_objects = any(isinstance(value, dict | list) for value in values.values())
        if not has_objects or is_header(list(values)):
            return [Row(item.line, _ordered(values))]
        lists = {key: rows for key, value in values.items() if (rows := _as_rows(value))}
        named = {key: row for key, row in values.items() if isinstance(row, dict) and is_header(list(row))}
        if len(lists) + bool(named) != 1:
            return [Row(item.line, _ordered(values))]
        rows = lists.copy().popitem()[1] if lists else [{"name": name} | row for name, row in named.items()]
        outer = {
            meaning_of(key).field or f" {key}": (key, value)
            for key, value in values.items()
            if key not in lists and key not in named
        }
        return [Row(item.line, _ordered(_checked(_under_outer_keys(row, outer)))) for row in rows]
    except ArgumentError as error:
        return [Row(item.line, {}, error.message)]


def _as_rows(value: object) -> list[dict[str, object]]:
    """Empty unless it is a list in which every item is an object, or the hands of a puzzle."""
    rows: list[dict[str, object]] = []
    for item in value if isinstance(value, list) else ():
        is_a_list_of_hands = isinstance(item, list) and any(is_several_cards(str(hand)) for hand in item)
        if not (isinstance(item, dict) or is_a_list_of_hands or (isinstance(item, str) and is_hands(item))):
            return []
        rows.append(item if isinstance(item, dict) else {"hands": item})
    return rows


def _under_outer_keys(row: dict[str, object], outer: dict[str, tuple[str, object]]) -> dict[str, object]:
    return under_titles(row, {field: title for field, title in outer.items() if row.get(title[0]) in EMPTY})


def _as_object(item: object) -> object:
    """An item of an array may be just the hands. Single cards, in a list or in text, could be a hand of one puzzle."""
    hands = re.split(r"[\s/]+", item) if isinstance(item, str) else item
    if isinstance(hands, list) and any(isinstance(hand, list) or is_several_cards(str(hand)) for hand in hands):
        return {"hands": item}
    if isinstance(hands, list):
        raise ArgumentError(PuzzleReason.HAND_OR_PUZZLE(example=JSON_EXAMPLE))
    return item


def _checked(values: object) -> dict[str, object]:
    if not isinstance(values, dict) or not values:
        raise ArgumentError(FileReason.NOT_AN_OBJECT())
    if len(values) > MOST_COLUMNS:
        raise ArgumentError(FileReason.TOO_MANY_COLUMNS(most=MOST_COLUMNS))
    return values


def _ordered(values: dict[str, object]) -> dict[str, object]:
    """With its hands in the order of their roles. They may be in an object of their own."""
    with suppress(DdzError):  # whoever reads the row's fields reports it
        key = columns_of(tuple(values)).fields.get("hands", [""])[0]
        inner = values.get(key)
        return values | {key: in_role_order(inner)} if isinstance(inner, dict) else in_role_order(values)
    return values


def open_deals(file: File, encoding: str | None = None) -> RowFile:
    """Its rows pickle cheaply, so that the workers can do the rest with `game_of`."""
    return RowFile(file, encoding, notes_carried=False)


def game_of(row: Row, rules: Rules, bidding: bool) -> Game:
    """The game at the start of a row's deal. A bad row raises, and `RowFile.located` adds where it is."""
    return Fields.of(row).game(rules, bidding)


def rules_of_row(row: Row, default: Rules) -> Rules:
    """The rules and bans that a row or its titles name, with `default` for what they leave out."""
    return Fields.of(row).rules(default)
