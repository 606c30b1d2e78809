"""The text of a file of puzzles: which lines make one puzzle, and which rows a title goes for."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ddz._notation.cells import both_bans, is_hands, seat_number
from ddz._notation.errors import TextReason
from ddz._notation.labels import UNKNOWN, is_nearly_known, is_turn_or_move, meaning_of
from ddz._notation.players import PEASANTS, player_named, roles_and_places
from ddz._notation.statements import (
    CARDS,
    HAND,
    REMARK,
    Statement,
    is_a_row_with_a_slip,
    is_a_sentence,
    is_kinds,
    may_name_a_setting,
    names_a_side,
    split_level,
    statements_in,
    with_value_below,
    without_ornament,
)
from ddz._notation.tokens import card_count
from ddz._notation.vocabulary import Role
from ddz._tables.blocks import MOST_LINES_A_ROW, Row, Text
from ddz._tables.files import MOST_CHARACTERS
from ddz.puzzles._errors import PuzzleReason
from ddz.puzzles._rows import EMPTY
from ddz_core.base.errors import DdzError, Message

BARE_ROW = re.compile(r"[\dTJQKABR]++[ /\t][\dTJQKABR /\t]++")

_LEVEL_DEPTH = 7  # a level that is no heading lies below them all
_HEADING = re.compile(r"(#{1,6}+)\s*+(.*)")
_DIVIDER = re.compile(r"[-=*_—─]{3,}+")
_LOOSE_NUMBER = re.compile(r"(\d{1,6})(?:[、，.]\s*+|\s++)")  # it could be cards too
_HANDS = (HAND, CARDS, "hands")
_UNREAD = "unread"  # the field of a line that is refused


class _Entry(NamedTuple):
    line: int
    field: str
    label: str
    value: str
    fault: Message | None = None


@dataclass
class _Section:
    """The lines under a heading or a level. Its titles go for the rows below them."""

    depth: int
    is_level: bool = False
    name: str | None = None  # for its first puzzle
    titles: dict[str, _Entry] = field(default_factory=dict)  # by field
    unused: list[_Entry] = field(default_factory=list)  # the titles that no row has come below yet
    rows: int = 0

    def add(self, title: _Entry) -> None:
        earlier = self.titles.get(title.field)
        if earlier and title.field == "ban" and earlier in self.unused:
            title = title._replace(value=both_bans(earlier.value, title.value))
        elif earlier in self.unused and earlier and earlier.value != title.value and not title.fault:
            fault = PuzzleReason.CELLS_DISAGREE(first=_as_written(earlier), second=_as_written(title))
            title = title._replace(field=_UNREAD, fault=fault)
        self.titles[title.field] = title
        self.unused = [*self.unused[-MOST_LINES_A_ROW:], title]


@dataclass
class _Puzzle:
    """The lines of one puzzle in plain text."""

    name: str | None
    entries: list[_Entry] = field(default_factory=list)
    is_spaced: bool = False  # whether blank lines stand between its hands
    has_blank_below: bool = False
    size: int = 0  # of its values

    @property
    def hands(self) -> list[_Entry]:
        return [entry for entry in self.entries if entry.field in _HANDS]

    @property
    def is_bare(self) -> bool:
        """Whether it is one line of hands, and nothing else."""
        return (
            len(self.entries) == 1
            and self.name is None
            and self.entries[0][1:3] == (CARDS, "")
            and not self.entries[0].fault
        )

    @property
    def is_one_line(self) -> bool:
        return any(entry.field == CARDS for entry in self.entries)

    @property
    def is_whole(self) -> bool:
        return len(self.hands) > 1 or self.hands[0].field != HAND

    def add(self, entry: _Entry) -> None:
        self.size += len(entry.value)
        if entry.field not in _HANDS and (len(self.entries) >= MOST_LINES_A_ROW or self.size > MOST_CHARACTERS):
            fault = PuzzleReason.LONG_PUZZLE(lines=MOST_LINES_A_ROW, most=MOST_CHARACTERS)
            self.entries[0] = self.entries[0]._replace(fault=fault)
        else:
            self.entries.append(entry)

    def has(self, entry: _Entry) -> bool:
        """Whether this label must be another puzzle's."""
        if entry.field == HAND:
            player = roles_and_places(player_named(entry.label))
            same = sum(
                each.field == HAND and roles_and_places(player_named(each.label)) == player for each in self.hands
            )
            return same > (player == {Role.PEASANT}) or self.hands[0].field != HAND
        if entry.field in ("hands", CARDS) or (entry.field == "name" and self.name and self.is_whole):
            return True
        above = self.entries[: self.entries.index(self.hands[0])]
        return (
            entry.field not in (REMARK, _UNREAD) and self.is_whole and any(each.field == entry.field for each in above)
        )

    def below_hands(self) -> list[_Entry]:
        last = self.hands[-1].line
        return [entry for entry in self.entries if entry.line > last]

    def row(self) -> Row:
        line = self.hands[0].line if self.is_one_line else self.entries[0].line
        values: dict[str, object] = {} if self.name is None else {"name": self.name}
        columns: dict[str, str] = {}  # by field
        for number, entry in enumerate(self.entries, start=1):
            if entry.fault:
                return Row(entry.line, {}, entry.fault)
            if entry.field == HAND and not entry.value:
                return Row(entry.line, {}, PuzzleReason.LABEL_WITHOUT_CARDS(label=entry.label))
            if entry.field == HAND:
                column = _column_of_hand(entry.label)
                values[f"{column}_{number}" if column in values else column] = entry.value
            elif entry.field == REMARK:
                values.setdefault(entry.label if _is_carried(entry.label) else "remark", entry.value)
            elif not (column := columns.get(entry.field, "")) or entry.field == "name":
                columns[entry.field] = column = "hands" if entry.field == CARDS else entry.label
                values[f"{entry.field} seat" if entry.field == "landlord" else column] = entry.value
            elif entry.field == "ban":
                values[column] = both_bans(str(values[column]), entry.value)
            elif values.get(column, entry.value) != entry.value or entry.field == "landlord":
                return Row(entry.line, {}, PuzzleReason.CELLS_DISAGREE(first=column, second=_as_written(entry)))
        has_long_labels = any(each.field == HAND and each.label not in values for each in self.entries)
        return Row(line, self._landlord_named() | values if has_long_labels and "landlord" not in columns else values)

    def _landlord_named(self) -> dict[str, object]:
        """By a role beside another label, as in "me (landlord)"."""
        columns = [_column_of_hand(each.label) for each in self.hands]
        for hand, column in zip(self.hands, columns, strict=True):
            sides = player_named(hand.label) - player_named(column)
            if Role.LANDLORD in sides:
                return {"landlord seat": column}
        peasants = [
            column
            for hand, column in zip(self.hands, columns, strict=True)
            if (player_named(hand.label) - player_named(column)) & PEASANTS
        ]
        others = [column for column in columns if column not in peasants]
        return (
            {"landlord seat": others[0] if len(others) == 1 else "?"}
            if peasants and not any(Role.LANDLORD in player_named(each) for each in columns)
            else {}
        )


def _column_of_hand(label: str) -> str:
    """A prompt, or a label with several names, becomes the name that says where the player sits."""
    if meaning_of(label) != UNKNOWN:
        return label
    keys = roles_and_places(player_named(label))
    if len(keys) > 1 and Role.ME in keys and not re.search("[(（]", label):
        keys -= {Role.ME}  # as in "enter your opponent's cards"
    key = min(keys, key=lambda key: (key in (Role.LANDLORD, Role.PEASANT), key == Role.ME, str(key)), default=label)
    return f"seat {key}" if isinstance(key, int) else str(key)


def _is_carried(label: str) -> bool:
    return meaning_of(label) == UNKNOWN and not is_nearly_known(label)


def _settings(entries: list[_Entry]) -> list[_Entry]:
    """Those that bear on the answer, or may."""
    return [entry for entry in entries if entry.field not in (REMARK, "name") and (entry.value or entry.fault)]


def _unread(line: int, text: str) -> _Entry:
    return _Entry(line, _UNREAD, "", text, TextReason.UNREAD_LINE(text=text))


def _above_or_below(entry: _Entry) -> _Entry:
    return entry._replace(fault=entry.fault or PuzzleReason.ABOVE_OR_BELOW(text=_as_written(entry)))


def _among_labels(cards: _Entry) -> _Entry:
    fault = (
        PuzzleReason.UNKNOWN_LABEL(label=cards.label)
        if cards.label
        else PuzzleReason.CARDS_AMONG_LABELS(text=cards.value)
    )
    return cards._replace(field=_UNREAD, fault=fault)


def _as_written(entry: _Entry) -> str:
    return f"{entry.label}: {entry.value}"


def under_titles(values: dict[str, object], titles: dict[str, tuple[str, object]]) -> dict[str, object]:
    """A row's own cell overrules a title, under any of its names. `titles` has a name and a value for each field."""
    for name, value in values.items():
        if value not in EMPTY and not (is_turn_or_move(name) and card_count(str(value)) and value not in (0, "0")):
            meaning = meaning_of(name)
            if meaning.field in titles and not (meaning.role and seat_number(value) not in (0, 1, 2)):
                titles = {key: title for key, title in titles.items() if key != meaning.field}
    own_names = {meaning_of(name).field: name for name in values if values[name] in EMPTY and not meaning_of(name).role}
    added = {
        own_names.get(key) or (f"{key} seat" if key == "landlord" else name): value
        for key, (name, value) in titles.items()
    }
    return values | added


class TextReader:
    """Takes a file's lines and its tables' rows, in order. Each call gives the rows that are then complete.

    A setting belongs to the labelled hands that it touches. Any other goes for the rows below it in its section,
    and is refused if there are none.
    """

    def __init__(self, on_note: Callable[[int, Message], object]) -> None:
        self._on_note = on_note
        self._sections = [_Section(0)]
        self._puzzle: _Puzzle | None = None
        self._loose: list[_Entry] = []  # what belongs to no puzzle yet
        self._apart = 0  # how many of those have a blank line below them
        self._prose: Text | None = None  # the line above, if it was idle or a title
        self._divider = -1  # the line of the last; a title between two is no heading
        self._count: int | None = 0  # the last row's number; None once a row has had none
        self.has_rows = False

    def take_text(self, text: Text) -> Iterator[Row]:
        plain, prose, self._prose = text.text.strip(), self._prose, None
        puzzle = self._puzzle
        if puzzle and self._count is None and not self._loose and puzzle.is_bare and BARE_ROW.fullmatch(plain):
            row = puzzle.entries[0]  # as below, but quicker
            puzzle.entries[0], puzzle.has_blank_below = _Entry(text.line, CARDS, "", plain), False
            yield self._in_its_section(Row(row.line, {"hands": row.value}))
            return
        if not plain or _DIVIDER.fullmatch(plain):
            yield from self._take_break(text, prose)
        else:
            yield from self._take_line(text, prose)

    def _take_break(self, text: Text, prose: Text | None) -> Iterator[Row]:
        """A blank line or a divider. Right below a line that stands alone, a divider makes that a heading."""
        mark = text.text.strip()[:1]
        is_below_prose = prose is not None and prose.line == text.line - 1 and self._divider != prose.line - 1
        if mark in ("=", "-") and is_below_prose and not self._touched():
            yield from self._underline(1 if mark == "=" else 2)
        self._divider = text.line if mark else self._divider
        self._apart, self._prose = len(self._loose), None if mark else prose
        if self._puzzle:
            self._puzzle.has_blank_below = True

    def _take_line(self, text: Text, prose: Text | None) -> Iterator[Row]:
        plain = text.text.strip()
        depth = 0
        if heading := _HEADING.match(plain):
            depth, plain = len(heading[1]), heading[2].rstrip("# ")
        name, rest = (None, plain) if BARE_ROW.fullmatch(plain) else split_level(plain := without_ornament(plain))
        names_a_level = name and not name.isdecimal() and text.text.lstrip()[1:2].isspace()
        if depth == 1 and not text.heads_a_table and not names_a_level:
            if may_name_a_setting(plain):
                self._on_note(text.line, PuzzleReason.COMMENT_NOT_APPLIED(text=plain))
            return
        if not depth and not name and self._take_value(rest):
            return
        if depth or name:
            yield from self._open_section(depth or _LEVEL_DEPTH, name)
            self._count = int(name) if name and name.isdecimal() else self._count
        entries = self._entries(text.line, rest, is_title=bool(depth or name))
        if not any(entry.field in _HANDS for entry in entries):
            if depth or name:
                self._sections[-1].name = name and plain.rstrip(":：")
                for entry in _settings(entries):
                    self._sections[-1].add(entry)
                return
            self._prose = text
        has_row = [entry.field for entry in entries].count(CARDS) == 1
        for entry in sorted(entries, key=lambda entry: has_row and entry.field != CARDS):
            yield from self._take(entry, prose, is_beside_hands=has_row)

    def take_row(self, row: Row) -> Iterator[Row]:
        """One of a table, or one that can't be read."""
        if row.fault and (puzzle := self._touched()) and not puzzle.is_one_line:
            puzzle.add(_Entry(row.line, _UNREAD, "", "", row.fault))
            return
        if (puzzle := self._touched()) and puzzle.is_one_line:  # a line above a table is its title
            self._loose = puzzle.below_hands()
            del puzzle.entries[len(puzzle.entries) - len(self._loose) :]
        if self._puzzle or self._loose:
            yield from self._finish_puzzle()
            self._make_titles()
        self._prose = None
        yield self._in_its_section(row)

    def pause(self) -> Iterator[Row]:
        """No more lines are ready, so a puzzle that seems to be complete mustn't wait for them."""
        puzzle = self._puzzle
        if puzzle and puzzle.is_whole and (puzzle.is_one_line or (puzzle.has_blank_below and not puzzle.is_spaced)):
            yield from self._finish_puzzle()

    def finish(self) -> Iterator[Row]:
        return self._open_section(0, None)

    def _take_value(self, text: str) -> bool:
        """Whether the line is the value of the label above it. A ban may have several."""
        puzzle = self._touched()
        entries = self._loose or (puzzle.entries if puzzle else [])
        if not entries or (last := entries[-1]).fault:
            return False
        is_more = last.field == "ban" and (puzzle or len(self._loose) > self._apart) and is_kinds(text)
        found = (is_more or not last.value) and with_value_below(Statement(last.field, last.label, ""), text)
        if found:
            entries[-1] = last._replace(value=both_bans(last.value, found.value) if last.value else found.value)
        return bool(found)

    def _entries(self, line: int, text: str, is_title: bool) -> list[_Entry]:
        try:
            found = [Statement(CARDS, "", text)] if BARE_ROW.fullmatch(text) else statements_in(text)
        except DdzError as error:
            return [_Entry(line, _UNREAD, "", text, error.message)]
        is_among_rows = (puzzle := self._touched()) and puzzle.is_one_line and not is_title
        if not found and is_among_rows and is_a_row_with_a_slip(text):
            found = [Statement(CARDS, "", text)]
        if is_title and found == [(HAND, text, "")]:
            found = []  # a heading, and no label
        if all(each.field == REMARK for each in found) and names_a_side(text):
            return [_unread(line, text)]
        if found == [(CARDS, "", text)] and not (self._puzzle or self._sections[-1].rows or BARE_ROW.fullmatch(text)):
            is_title = is_title or is_a_sentence(text)
        cards = [each for each in found if each.field == CARDS]
        if is_title and cards and text.isdecimal() and len(text) < 4:
            return []
        is_stray = len(cards) > 1 or (cards and is_title and not text[:1].isdigit() and not is_hands(cards[0].value))
        if is_stray or (cards and any(each.field in (HAND, "hands") for each in found) and not cards[0].label):
            return [_unread(line, text)]
        return [_Entry(line, *each) for each in found]

    def _touched(self) -> _Puzzle | None:
        """The puzzle that the next line is of, unless it starts another."""
        puzzle = self._puzzle
        return puzzle if puzzle and not self._loose and not (puzzle.has_blank_below and puzzle.is_whole) else None

    def _take(self, entry: _Entry, prose: Text | None, is_beside_hands: bool) -> Iterator[Row]:
        puzzle = self._touched()
        if entry.field == HAND and self._puzzle and self._puzzle.is_spaced and not self._loose:
            puzzle = self._puzzle
        if entry.field == CARDS and puzzle and not puzzle.is_one_line:
            puzzle.add(_among_labels(entry))
        elif puzzle and ((is_beside_hands and entry.field != CARDS) or not puzzle.has(entry)):
            puzzle.is_spaced = puzzle.is_spaced or (puzzle.has_blank_below and entry.field == HAND)
            puzzle.has_blank_below = False
            puzzle.add(entry)
        elif entry.field in _HANDS:
            yield from self._start_puzzle(entry, prose)
        elif len(self._loose) < MOST_LINES_A_ROW or entry.field != REMARK:
            self._loose = [*self._loose[: 2 * MOST_LINES_A_ROW], entry]

    def _start_puzzle(self, entry: _Entry, prose: Text | None) -> Iterator[Row]:
        earlier = self._touched()
        is_titled = bool(prose) and all(
            each.field == REMARK for each in self._loose if prose and each.line == prose.line
        )
        own = self._loose[self._apart :]
        if entry.field == CARDS:
            own = [each for each in own if each.field in (REMARK, "name")]
        self._loose = [each for each in self._loose if each not in own]
        if self._puzzle and not self._puzzle.is_one_line and (between := _settings(self._loose[: self._apart])):
            self._loose = [each for each in self._loose if each not in between]
            self._puzzle.add(unclear := _above_or_below(between[0]))
            own.insert(0, unclear)
        if earlier:
            own = self._shared_with(earlier, entry) + own
        yield from self._finish_puzzle()
        self._make_titles()
        section = self._sections[-1]
        name, section.name = section.name, None
        if entry.field == CARDS:
            name, entry = self._numbered(name, entry)
        elif name is None and prose and is_titled and not own:
            name = without_ornament(prose.text)
        self._puzzle = _Puzzle(name)
        for each in (*own, entry):
            self._puzzle.add(each)

    @staticmethod
    def _shared_with(earlier: _Puzzle, entry: _Entry) -> list[_Entry]:
        """What the puzzle that starts with `entry` takes from the one that it touches."""
        roles = [meaning_of(each.label).role for each in (*earlier.hands, entry)]
        if roles == [Role.PEASANT, Role.LANDLORD] * 2 and earlier.entries[-1] == earlier.hands[-1]:
            return [earlier.entries.pop()]
        if not earlier.is_one_line:
            return []
        row = earlier.hands[0]
        if entry.field != CARDS and not is_hands(row.value):  # it may have been meant as one of these hands
            earlier.entries.clear()
            return [_among_labels(row)]
        if not (between := _settings(earlier.below_hands())):
            return []
        earlier.entries[earlier.entries.index(between[0])] = unclear = _above_or_below(between[0])
        return [unclear]

    def _numbered(self, name: str | None, row: _Entry) -> tuple[str | None, _Entry]:
        """A bare number is a level's only in a file whose first row starts with one that can't be cards."""
        if row.label:
            is_clear = is_hands(row.value) and (re.search(r"\S\S|/", row.value) is not None)
            fault = None if is_clear else PuzzleReason.UNKNOWN_LABEL(label=row.label)
            return name or row.label, row._replace(fault=fault)
        if name is None:
            loose, count, self._count = _LOOSE_NUMBER.match(row.value), self._count, None
            if loose and count is not None and is_hands(hands := row.value[loose.end() :]):
                is_no_card = loose[1] == "1" or (card_count(loose[1]) is None and "/" not in row.value)
                if count or is_no_card:
                    self._count = int(loose[1])
                    return loose[1], row._replace(value=hands)
        return name, row

    def _finish_puzzle(self) -> Iterator[Row]:
        puzzle, self._puzzle = self._puzzle, None
        if puzzle and puzzle.entries:
            yield self._in_its_section(puzzle.row())

    def _make_titles(self) -> None:
        """Of the loose lines, since rows follow."""
        loose, self._loose, self._apart = self._loose, [], 0
        for entry in _settings(loose):
            self._sections[-1].add(entry)

    def _underline(self, depth: int) -> Iterator[Row]:
        """The line above is a heading after all."""
        last_line = self._loose[-1].line if len(self._loose) > self._apart else None
        heading = [each for each in self._loose if each.line == last_line]
        self._loose = self._loose[: len(self._loose) - len(heading)]
        yield from self._open_section(depth, None)
        self._loose = heading
        self._make_titles()

    def _open_section(self, depth: int, name: str | None) -> Iterator[Row]:
        def ends(section: _Section) -> bool:
            return section.depth >= depth or (
                section.is_level and depth == _LEVEL_DEPTH and not (name or "").isdecimal()
            )

        if self._puzzle and ends(self._sections[-1]):
            # They are for the last puzzle if the section has no other.
            for entry in map(_above_or_below, _settings(self._loose)) if self._sections[-1].rows else self._loose:
                self._puzzle.add(entry)
            self._loose = []
        yield from self._finish_puzzle()
        self._make_titles()
        while self._sections and ends(self._sections[-1]):
            for title in self._sections.pop().unused[:1]:
                yield Row(title.line, {}, title.fault or PuzzleReason.LABELS_WITHOUT_HANDS(label=_as_written(title)))
        self._sections.append(_Section(depth, name is not None, name))

    def _in_its_section(self, row: Row) -> Row:
        self.has_rows = True
        titles: dict[str, tuple[str, object]] = {}
        for section in self._sections:
            section.rows += 1
            if not section.titles:
                continue
            section.unused = []
            for key, title in section.titles.items():
                if title.fault:
                    return Row(title.line, {}, title.fault) if row.values else row
                has_ban = key == "ban" and key in titles
                titles[key] = key, both_bans(str(titles[key][1]), title.value) if has_ban else title.value
        return Row(row.line, under_titles(row.values, titles)) if titles and row.values else row
