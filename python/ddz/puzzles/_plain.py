"""Puzzles in plain text: the hands of one on a line, perhaps after its number, or hands and fields with labels."""

import re
from collections.abc import Iterator

from ddz._formats.decoding import MOST_CHARACTERS, Line
from ddz._formats.notation import MAX_LENGTH
from ddz._formats.rows import MOST_LINES_A_ROW, Row, is_comment
from ddz.puzzles import _column_names
from ddz.puzzles._cells import card_count, is_several_cards, split_hands
from ddz.puzzles._column_names import Role, compact
from ddz.puzzles._columns import UNKNOWN, meaning_of
from ddz.puzzles._reasons import PuzzleReason
from ddz_core.base.errors import DdzError, Message

_BARE = re.compile(r"[\dTJQKABR]++[ /\t][\dTJQKABR /\t]++")
_DECORATION = re.compile(r"^(?:>\s*+)*+(?:[-*+•]\s++)?|\*\*")
_DIVIDER = re.compile(r"[-=*_—─]{3,}+")
_HANDLIKE = re.compile(r"(?<![A-Za-z\d])[\dTJQKABRXDВДКТ]{2,}+(?![A-Za-zА-я])")

_LEVEL = re.compile(rf"[\[【(（]?({_column_names.LEVEL.pattern})[]】)）]?[\s:：.．、,，—–-]*+", re.IGNORECASE)
_NUMBER = re.compile(r"[(（]?(\d{1,6})(?:[)）:：]|[.．](?!\d))\s*+")
# These could be cards too, and are a level's number only in a file whose rows count up.
_LOOSE_NUMBER = re.compile(r"(\d{1,6})(?:[、，.]\s*+|\s++)")
_NAME = re.compile(r"([^:：]{1,100})[:：]\s*+")

_COLON = re.compile(r"[:：=＝]")
_LABEL_START = re.compile(r"(?<![A-Za-zА-яЁё])[^\W\d_]|[【\[]")
_LONGEST_LABEL = 40
_LABEL_END = re.compile(r"[\s\]】)）]+|(?<=[\u4e00-\u9fff])(?=[^\u4e00-\u9fff])")
_BETWEEN_LABELS = " \t\u3000,，;；/|。"

_Labels = list[tuple[str, str]]


def is_plain_row(text: str) -> bool:
    """Whether a line has the hands of a puzzle, or a labelled hand."""
    _, rest = _numbered(_DECORATION.sub("", text.strip()))
    return _is_hands(rest) or any(value and _is_hand(label) for label, value in _labels(rest))


def is_prose(text: str) -> bool:
    text = _DECORATION.sub("", text.strip())
    if _column_names.TELLING.search(text) or len(_HANDLIKE.findall(text)) > 1:
        return False
    name, rest = _numbered(text)
    if name is None and is_several_cards(text.partition(" ")[2]):  # a hand, perhaps, with a label that we don't know
        return False
    labels = _labels(rest)
    return not any(value or _is_hand(label) for label, value in labels) and not is_plain_row(text)


def _is_hands(text: str) -> bool:
    if len(text) > 4 * MAX_LENGTH:
        return False
    try:
        hands = split_hands(text)
    except DdzError:
        return False
    return 2 <= len(hands) <= 3 and all(card_count(hand) is not None for hand in hands)


def _is_hand(label: str) -> bool:
    meaning = meaning_of(label)
    return meaning.role is not None or meaning.place is not None or meaning.field == "hands"


def _numbered(text: str) -> tuple[str | None, str]:
    """A level's name or number, and the rest of the line."""
    level = _LEVEL.match(text) or _NUMBER.match(text)
    return (level[1], text[level.end() :]) if level else (None, text)


def _labels(text: str) -> _Labels:
    """The labels of a line and their values. There are none unless it starts with one that we know."""
    first, *parts = _COLON.split(text, MOST_LINES_A_ROW)
    if not parts:
        return _label_without_colon(text)
    if meaning_of(first) == UNKNOWN:
        return []
    labels, label = [], first.strip()
    value = parts[0]
    for part in parts[1:]:
        starts = (each.start() for each in _LABEL_START.finditer(value, max(len(value) - _LONGEST_LABEL, 0)))
        start = next((start for start in starts if meaning_of(value[start:]) != UNKNOWN), None)
        if start is None:
            value += ":" + part
        else:
            labels.append((label, value[:start].strip(_BETWEEN_LABELS)))
            label, value = value[start:].strip(), part
    return [*labels, (label, value.strip(_BETWEEN_LABELS))]


def _label_without_colon(text: str) -> _Labels:
    first = _column_names.MOVES_FIRST.fullmatch(compact(text)) if len(text) <= _LONGEST_LABEL else None
    if first and (player := first[1] or first[2]) in _column_names.ROLE_OF_NAME:
        return [("turn", player)]
    return _hands_without_colons(text, 3) if len(text) <= 5 * _LONGEST_LABEL else []


def _hands_without_colons(text: str, most: int) -> _Labels:
    for end in _LABEL_END.finditer(text, 0, _LONGEST_LABEL):
        label, value = text[: end.start()].lstrip("【["), text[end.end() :]
        if not _is_hand(label) or card_count(label) is not None:
            continue
        # In "peasant 2 44", the 2 could be of the label or of the hand.
        if len(words := re.findall(r"[^\s,，;；|]+", value)) > 1 and meaning_of(f"{label} {words[0]}") != UNKNOWN:
            return []
        if card_count(value):
            return [(label, value)]
        for start in _LABEL_START.finditer(value) if most > 1 else ():
            cards = value[: start.start()].strip(_BETWEEN_LABELS)
            if (others := _hands_without_colons(value[start.start() :], most - 1)) and card_count(cards):
                return [(label, cards), *others]
    return []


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
            self.hands += [meaning_of(label).role] * _is_hand(label)
            self.is_whole = self.is_whole or len(self.hands) > 1 or meaning_of(label).field == "hands"

    def row(self) -> Row:
        line = self.labels[0][0]
        if empty := [label for _, label, value in self.labels if not value and _is_hand(label)]:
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
    def __init__(self) -> None:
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
            if _LEVEL.match(heading := text.lstrip("# ")) and text.startswith(("# ", "##")):
                self._title = None
                yield from self._finish()
                self._block.name = heading
            return
        text = _DECORATION.sub("", text)
        if self._block.labels and not self._block.labels[-1][2] and card_count(text):  # below its label
            self._block.labels[-1] = (*self._block.labels[-1][:2], text)
            return
        name, rest = _numbered(text)
        if name is not None:
            self._title = None
            yield from self._finish()
            self._level = name
            self._count = int(name) if name.isdecimal() else self._count
        if labels := _labels(rest):
            yield from self._take_labels(line, labels)
        elif name is not None and is_prose(rest) and not _HANDLIKE.search(rest) and not card_count(rest):
            self._level = text.rstrip(":：") if rest else name
        elif name is not None and _column_names.TELLING.search(rest):
            yield Row(line, {}, fault := PuzzleReason.UNREAD_LINE(text=rest))
            self._block.fault = fault
        else:
            yield from self._take_other(line, rest)

    def _take_labels(self, line: int, labels: _Labels) -> Iterator[Row]:
        for label, value in labels:
            block = self._block
            if block.has(label):
                # Of "peasant, landlord, peasant, landlord", the third starts the second puzzle.
                is_third = block.hands == [Role.PEASANT, Role.LANDLORD, Role.PEASANT] and not self._is_after_blank
                is_moved = is_third and meaning_of(label).role == Role.LANDLORD and _is_hand(block.labels[-1][1])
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


def plain_rows(lines: Iterator[Line]) -> Iterator[Row]:
    return _Reader().rows(lines)
