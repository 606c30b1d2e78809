"""An open file of puzzles or of deals: its rows, and the notes on how it is read."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import partial
from typing import Self

from ddz._formats.decoding import Lines, check_encoding
from ddz._formats.file_reasons import FileReason
from ddz._formats.printable import printable
from ddz._formats.rows import MOST_COLUMNS, Layout, Row
from ddz._formats.sources import File, Source, check_file, reading
from ddz._formats.tables import read_table
from ddz.puzzles import _columns, _labels, _plain
from ddz.puzzles._cells import card_count, is_several_cards
from ddz.puzzles._column_names import compact, is_turn_or_move
from ddz.puzzles._reasons import JSON_EXAMPLE, PuzzleReason, listed
from ddz.puzzles._rows import Fields
from ddz.puzzles._titles import MOST_NOTES, Titles
from ddz_core.base.errors import ArgumentError, DdzError, Message
from ddz_core.plays.notation import lookalike_notes

PUZZLE_FIELDS = ("landlord", "turn", "last", "last_by", "rules", "ban")
DEAL_FIELDS = ("landlord", "kitty")

_MOST_NAMED = 20  # columns in one message
_CYRILLIC = re.compile("[А-яЁё]")


def _item_row(item: object) -> object:
    """Single cards, in a list or in text, could be a hand of one puzzle."""
    hands = re.split(r"[\s/]+", item) if isinstance(item, str) else item
    if isinstance(hands, list) and any(isinstance(hand, list) or is_several_cards(str(hand)) for hand in hands):
        return {"hands": item}
    if isinstance(hands, list):
        raise ArgumentError(PuzzleReason.HAND_OR_PUZZLE(example=JSON_EXAMPLE))
    return item


_layout = partial(
    Layout,
    is_own_header=_columns.is_own_header,
    is_header=_columns.is_header,
    is_known_name=lambda cell: _columns.meaning_of(cell) != _columns.UNKNOWN,
    is_main_name=_labels.is_hand,
    is_name=lambda cell: cell[:1].isalpha() and card_count(cell) is None,
    is_plain_row=_plain.is_plain_row,
    is_prose=_plain.is_prose,
    item_row=_item_row,
    unknown_header=lambda line, names: PuzzleReason.UNKNOWN_HEADER(line_number=line, columns=listed(names[:8])),
)


class RowFile:
    """A context manager, which iterates once over rows that have hands, and may have `fields`.

    A bad row is a Row with a fault. What is wrong with the whole file raises, and names the file.
    """

    def __init__(self, file: File, encoding: str | None, fields: tuple[str, ...], notes_carried: bool = True) -> None:
        check_file(file)
        check_encoding(encoding)
        self._file, self._fields, self._notes_carried = file, fields, notes_carried
        self._notes: deque[Message] = deque()
        self._noted: set[str] = set()
        self._has_noted_seats = self._has_noted_order = self._has_noted_turn = self._may_have_move = False
        self._titles = Titles(tuple(field for field in fields if field != "kitty"), self._note_at)
        layout = _layout(
            plain_rows=partial(_plain.plain_rows, self._titles), take_title=self._titles.take, object_row=self._ordered
        )
        with ExitStack() as stack, reading(file):
            self.source = Source(file, stack)
            self.name = self.source.name
            lines = Lines(self.source, encoding)
            if lines.is_in_doubt:
                self._notes.append(FileReason.ENCODING_IN_DOUBT(file=self.name, encoding=lines.encoding))
            self.table = read_table(lines, layout)
            _columns.check_header(list(self.table.header))
            self._note_columns(tuple(self.table.columns))
            self._stack = stack.pop_all()
        for line in self.table.titles:
            if _plain.is_plain_row(line.text):
                self._notes.append(PuzzleReason.ABOVE_HEADER(file=self.name, line_number=line.number))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def __iter__(self) -> Iterator[Row]:
        names = tuple(self.table.columns)
        with reading(self._file):
            for row in self.table.rows:
                if row.values and names != (names := tuple(row.values)):
                    with suppress(DdzError):  # whoever reads the row's fields reports it
                        self._note_columns(names)
                if self._titles.is_in_force:
                    row = self._titles.applied(row, self.table.is_plain)
                if self._may_have_move or _CYRILLIC.search(repr(row.values.values())):
                    with suppress(DdzError):
                        self._note_cells(row)
                yield row

    def new_notes(self) -> Iterator[Message]:
        """Each note once. Rows that bring new columns add more, so ask again after reading some."""
        while self._notes:
            yield self._notes.popleft()

    def located(self, error: DdzError, line: int) -> DdzError:
        """A row's error, with where the row is."""
        return error.within(FileReason.AT_FILE_LINE, file=self.name, line_number=line)

    def _note_at(self, line: int, note: Message) -> None:
        if len(self._notes) < MOST_NOTES:
            self._notes.append(FileReason.AT_FILE_LINE(file=self.name, line_number=line, cause=note))

    def _ordered(self, values: dict[str, object]) -> dict[str, object]:
        """A JSON object, with its hands in the order of their roles. They may be in an object of their own."""
        with suppress(DdzError):  # whoever reads the row's fields reports it
            key = _columns.columns_of(tuple(values)).fields.get("hands", "")
            hands = inner if isinstance(inner := values.get(key), dict) else values
            ordered = _columns.in_role_order(hands)
            if ordered is not hands and list(ordered) != list(hands) and not self._has_noted_order:
                self._has_noted_order = True
                self._notes.append(PuzzleReason.KEYS_IN_ROLE_ORDER(column=_columns.columns_of(tuple(ordered)).hands[0]))
            return ordered if hands is values else values | {key: ordered}
        return values

    def _note_cells(self, row: Row) -> None:
        fields = Fields.of(row)
        if fields.unread_turn and not self._has_noted_turn:
            self._has_noted_turn = True
            self._note_at(row.line, PuzzleReason.NOT_THE_TURN(column=fields.unread_turn))
        for note in lookalike_notes(fields.card_texts()):
            self._note_at(row.line, note)

    def _note_columns(self, names: tuple[str, ...]) -> None:
        columns = _columns.columns_of(names)
        self._may_have_move = "turn" in self._fields and is_turn_or_move(columns.fields.get("turn", ""))
        missing = [field for field in self._fields if field not in columns.fields]
        carried = []
        for column in columns.carried:
            if column[:100] not in self._noted and len(self._noted) < MOST_COLUMNS:
                self._noted.add(column[:100])
                if field := _columns.field_meant_by(column, missing):
                    self._notes.append(PuzzleReason.MISSPELT_COLUMN(column=column, field=field))
                elif self._notes_carried:
                    carried.append(column)
        for start in range(0, len(carried), _MOST_NAMED):
            self._notes.append(PuzzleReason.CARRIED_COLUMNS(columns=listed(carried[start : start + _MOST_NAMED])))
        counts_from_1 = columns.hands and not columns.roles and "1" in compact(columns.hands[0])
        if counts_from_1 and columns.fields.keys() & {"landlord", "turn", "last_by"} and not self._has_noted_seats:
            self._has_noted_seats = True
            self._notes.append(PuzzleReason.SEATS_FROM_0(column=printable(columns.hands[0])))
