"""The parts of a line of plain text: a level's number, and labels with their values."""

import re

from ddz._formats.rows import MOST_LINES_A_ROW
from ddz.puzzles import _column_names
from ddz.puzzles._cells import card_count
from ddz.puzzles._column_names import compact
from ddz.puzzles._columns import UNKNOWN, meaning_of

DECORATION = re.compile(r"^(?:>\s*+)*+(?:[-*+•]\s++)?|\*\*")

LEVEL = re.compile(rf"[\[【(（]?({_column_names.LEVEL.pattern})[]】)）]?[\s:：.．、,，—–-]*+", re.IGNORECASE)
_NUMBER = re.compile(r"[(（]?(\d{1,6})(?:[)）:：]|[.．](?!\d))\s*+")

_COLON = re.compile(r"[:：=＝]")
_LABEL_START = re.compile(r"(?<![A-Za-zА-яЁё])[^\W\d_]|[【\[]")
_LONGEST_LABEL = 40
_LABEL_END = re.compile(r"[\s\]】)）]+|(?<=[\u4e00-\u9fff])(?=[^\u4e00-\u9fff])")
BETWEEN_LABELS = " \t\u3000,，;；/|。"

Labels = list[tuple[str, str]]


def is_hand(label: str) -> bool:
    meaning = meaning_of(label)
    return meaning.role is not None or meaning.place is not None or meaning.field == "hands"


def numbered(text: str) -> tuple[str | None, str]:
    """A level's name or number, and the rest of the line."""
    level = LEVEL.match(text) or _NUMBER.match(text)
    return (level[1], text[level.end() :]) if level else (None, text)


def labels_in(text: str) -> Labels:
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
            labels.append((label, value[:start].strip(BETWEEN_LABELS)))
            label, value = value[start:].strip(), part
    return [*labels, (label, value.strip(BETWEEN_LABELS))]


def _label_without_colon(text: str) -> Labels:
    first = _column_names.MOVES_FIRST.fullmatch(compact(text)) if len(text) <= _LONGEST_LABEL else None
    if first and (player := first[1] or first[2]) in _column_names.ROLE_OF_NAME:
        return [("turn", player)]
    return _hands_without_colons(text, 3) if len(text) <= 5 * _LONGEST_LABEL else []


def _hands_without_colons(text: str, most: int) -> Labels:
    for end in _LABEL_END.finditer(text, 0, _LONGEST_LABEL):
        label, value = text[: end.start()].lstrip("【["), text[end.end() :]
        if not is_hand(label) or card_count(label) is not None:
            continue
        # In "peasant 2 44", the 2 could be of the label or of the hand.
        if len(words := re.findall(r"[^\s,，;；|]+", value)) > 1 and meaning_of(f"{label} {words[0]}") != UNKNOWN:
            return []
        if card_count(value):
            return [(label, value)]
        for start in _LABEL_START.finditer(value) if most > 1 else ():
            cards = value[: start.start()].strip(BETWEEN_LABELS)
            if (others := _hands_without_colons(value[start.start() :], most - 1)) and card_count(cards):
                return [(label, cards), *others]
    return []
