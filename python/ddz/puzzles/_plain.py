"""Puzzles in plain text: the hands of one on a line, perhaps after its number, or hands and fields with labels."""

import re
from collections.abc import Iterator

from ddz._formats.decoding import MOST_CHARACTERS, Line
from ddz._formats.markdown import heading_depth
from ddz._formats.rows import MOST_LINES_A_ROW, Row, is_comment
from ddz.puzzles import _column_names
from ddz.puzzles._cells import card_count, is_several_cards, split_hands
from ddz.puzzles._column_names import Role, compact
from ddz.puzzles._columns import UNKNOWN, meaning_of
from ddz.puzzles._labels import DECORATION, LEVEL, Labels, is_hand, labels_in, numbered
from ddz.puzzles._reasons import PuzzleReason
from ddz.puzzles._titles import Titles
from ddz_core.base.errors import DdzError, Message
from ddz_core.plays.notation import MAX_LENGTH

_BARE = re.compile(r"[\dTJQKABR]++[ /\t][\dTJQKABR /\t]++")
_DIVIDER = re.compile(r"[-=*_—─]{3,}+")
_HANDLIKE = re.compile(r"(?<![A-Za-z\d])[\dTJQKABRXDВДКТ]{2,}+(?![A-Za-zА-я])")

# These could be cards too, and are a level's number only in a file whose rows count up.
_LOOSE_NUMBER = re.compile(r"(\d{1,6})(?:[、，.]\s*+|\s++)")
_NAME = re.compile(r"([^:：]{1,100})[:：]\s*+")


def is_plain_row(text: str) -> bool:
    """Whether a line has the hands of a puzzle, or a labelled hand."""
    _, rest = numbered(DECORATION.sub("", text.strip()))
    return _is_hands(rest) or any(value and is_hand(label) for label, value in labels_in(rest))


def is_prose(text: str) -> bool:
    text = DECORATION.sub("", text.strip())
    if _column_names.TELLING.search(text) or len(_HANDLIKE.findall(text)) > 1:
        return False
    name, rest = numbered(text)
    if name is None and is_several_cards(text.partition(" ")[2]):  # a hand, perhaps, with a label that we don't know
        return False
    labels = labels_in(rest)
    return not any(value or is_hand(label) for label, value in labels) and not is_plain_row(text)


def _is_hands(text: str) -> bool:
    if len(text) > 4 * MAX_LENGTH:
        return False
    try:
        hands = split_hands(text)
    except DdzError:
        return False
    return 2 <= len(hands) <= 3 and all(card_count(hand) is not None for hand in hands)


class _Block:
    """The labelled lines of one puzzle."""

    def __init__(self) -> None:
        self.labels: list[tuple[int, str, str]] = []  # each with its line and value
        self.hands: list[Role | None] = []
        self.is_whole = False  # whether it has hands enough
        self.name: str | None = None
        self.fault: Message | None = None
        self.is_spaced = False  # whether blank lines stand between its hands
        self.size = 0

    def has(self, label: str) -> bool:
        """Whether this label must be another puzzle's."""
        meaning = meaning_of(label)
        if meaning == UNKNOWN:
            return False
        if meaning.field == "name" and self.is_whole and self.name is not None:
            return True
        same = sum(meaning_of(other)[:3] == meaning[:3] for _, other, _ in self.labels)
        return same > (meaning.role == Role.PEASANT)

    def add(self, line: int, label: str, value: str) -> None:
        self.size += len(label) + len(value)
        if len(self.labels) == MOST_LINES_A_ROW or self.size > MOST_CHARACTERS:
            self.fault = PuzzleReason.LONG_PUZZLE(lines=MOST_LINES_A_ROW, most=MOST_CHARACTERS)
        else:
            self.labels.append((line, label, value))
            self.hands += [meaning_of(label).role] * is_hand(label)
            self.is_whole = self.is_whole or len(self.hands) > 1 or meaning_of(label).field == "hands"

    def row(self) -> Row:
        line = self.labels[0][0]
        if empty := [label for _, label, value in self.labels if not value and is_hand(label)]:
            self.fault = self.fault or PuzzleReason.LABEL_WITHOUT_CARDS(label=empty[0])
        if not self.hands:
            self.fault = self.fault or PuzzleReason.LABELS_WITHOUT_HANDS(label=self.labels[0][1])
        if self.fault:
            return Row(line, {}, self.fault)
        values: dict[str, object] = {}
        for number, (_, label, value) in enumerate(self.labels, start=1):
            values[f"{label}_{number}" if label in values else label] = value
        return Row(line, values if self.name is None else {"name": self.name} | values)


class _Reader:
    def __init__(self, titles: Titles) -> None:
        self._titles = titles
        self._block = _Block()
        self._title: Line | None = None  # prose, which names a puzzle if labels follow, and is else a bad row
        self._level: str | None = None  # a level's name, on a line of its own
        self._count: int | None = 0  # the last row's number; None once a row has had none
        self._is_after_blank = False

    def rows(self, lines: Iterator[Line]) -> Iterator[Row]:
        for line in lines:
            text = line.text.strip()
            block = self._block
            if self._count is None and not (block.labels or self._title or self._level) and _BARE.fullmatch(text):
                block.fault = None
                yield Row(line.number, {"hands": text})
            elif line.fault and self._block.labels and not self._is_after_blank:
                self._block.fault = line.fault
            elif line.fault:
                yield from self._finish()
                yield Row(line.number, {}, line.fault)
                self._block.fault = line.fault  # it may have been a hand of the lines below
            elif not text or _DIVIDER.fullmatch(text):
                yield from self._blank()
            else:
                yield from self._take(line.number, text)
                self._is_after_blank = False
        yield from self._finish()

    def _finish(self) -> Iterator[Row]:
        block, self._block = self._block, _Block()
        if block.labels:
            yield block.row()
        if self._title:
            title, self._title = self._title, None
            yield Row(title.number, {"hands": title.text})

    def _blank(self) -> Iterator[Row]:
        block, self._is_after_blank = self._block, True
        if not block.labels:
            block.fault = block.fault if self._level else None
        elif (block.is_whole and not block.is_spaced) or not (block.hands or block.name):
            yield from self._finish()
        elif block.hands:
            block.is_spaced = True

    def _take(self, line: int, text: str) -> Iterator[Row]:
        if is_comment(text):
            if LEVEL.match(heading := text.lstrip("# ")) and text.startswith(("# ", "##")):
                self._title = None
                yield from self._finish()
                self._block.name = heading
            elif self._block.is_whole and heading_depth(text) > 1 and self._titles.may_change_at(text):
                yield from self._finish()  # it must get what the headings above it say, and not this one
            self._titles.take(Line(line, text))
            return
        text = DECORATION.sub("", text)
        if self._block.labels and not self._block.labels[-1][2] and card_count(text):  # below its label
            self._block.labels[-1] = (*self._block.labels[-1][:2], text)
            return
        name, rest = numbered(text)
        if name is not None:
            self._title = None
            yield from self._finish()
            if LEVEL.match(text):
                self._titles.end_level()
            self._level = name
            self._count = int(name) if name.isdecimal() else self._count
        if labels := labels_in(rest):
            yield from self._take_labels(line, labels)
        elif name is not None and is_prose(rest) and not _HANDLIKE.search(rest) and not card_count(rest):
            self._level = text.rstrip(":：") if rest else name
        elif name is not None and _column_names.TELLING.search(rest):
            yield Row(line, {}, fault := PuzzleReason.UNREAD_LINE(text=rest))
            self._block.fault = fault
        else:
            yield from self._take_other(line, rest)

    def _take_labels(self, line: int, labels: Labels) -> Iterator[Row]:
        for label, value in labels:
            block = self._block
            if block.has(label):
                # Of "peasant, landlord, peasant, landlord", the third starts the second puzzle.
                is_third = block.hands == [Role.PEASANT, Role.LANDLORD, Role.PEASANT] and not self._is_after_blank
                is_moved = is_third and meaning_of(label).role == Role.LANDLORD and is_hand(block.labels[-1][1])
                moved = [block.labels.pop()] if is_moved else []
                yield block.row()
                block = self._block = _Block()
                for each in moved:
                    block.add(*each)
            if not block.labels:
                block.name = self._level or block.name or (self._title and self._title.text)
                self._level = self._title = None
            block.add(line, label, value)

    def _take_other(self, line: int, text: str) -> Iterator[Row]:
        block, named = self._block, _NAME.match(text)
        is_in_block = bool(block.labels) and not (self._is_after_blank and block.is_whole)
        if named and (is_in_block or (self._level and not _is_hands(text[named.end() :]))):
            label, value = named[1].strip(), text[named.end() :]
            if not block.fault and compact(label) not in _column_names.REMARKS and card_count(value):
                block.fault = PuzzleReason.UNKNOWN_LABEL(label=label)
            yield from self._take_labels(line, [(label, value)])
        elif is_in_block and not (block.is_whole and _is_hands(text) and len(_HANDLIKE.findall(text)) > 1):
            block.fault = block.fault or PuzzleReason.UNREAD_LINE(text=text)
        else:
            fault = None if block.labels else block.fault
            yield from self._finish()
            if is_prose(text) and not card_count(text) and not (named and card_count(text[named.end() :])):
                self._title = Line(line, text)
            elif fault and self._level:
                self._level = None
                yield Row(line, {}, fault)
            else:
                row = self._one_line(line, text)
                yield row
                if not _is_hands(str(row.values["hands"])):  # it may bear on labelled hands right below it
                    fault = PuzzleReason.UNREAD_LINE(text=text)
                self._block.fault = fault

    def _one_line(self, line: int, text: str) -> Row:
        name, self._level = self._level, None
        if name is None:
            loose, count, self._count = _LOOSE_NUMBER.match(text), self._count, None
            if loose and count is not None and _is_hands(text[loose.end() :]):
                is_no_card = loose[1] == "1" or (card_count(loose[1]) is None and "/" not in text)
                if count or is_no_card:
                    name, text, self._count = loose[1], text[loose.end() :], int(loose[1])
        if name is None and (named := _NAME.match(text)) and card_count(named[1]) is None:
            rest = text[named.end() :]
            # "Alice: 3 4" may be one hand with a label that we don't know.
            if (
                _is_hands(rest)
                and (_HANDLIKE.search(rest) or "/" in rest)
                and not _column_names.TELLING.search(named[1])
            ):
                name, text = named[1].strip(), rest
        return Row(line, {"hands": text} if name is None else {"name": name, "hands": text})


def plain_rows(titles: Titles, lines: Iterator[Line]) -> Iterator[Row]:
    return _Reader(titles).rows(lines)
