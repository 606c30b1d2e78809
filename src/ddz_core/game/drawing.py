"""Hands and positions as SVG. The cards are the symbols of `cards.svg`, which a drawing refers to by id."""

from collections.abc import Sequence
from functools import cache
from html import escape
from importlib.resources import files

from ddz_core.base.arguments import wrong_type
from ddz_core.base.enums import Rank
from ddz_core.base.errors import ArgumentError, Wanted, printable
from ddz_core.game.errors import DrawingReason
from ddz_core.game.position import Position
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import Play

CARD_WIDTH, CARD_HEIGHT = 60, 84
STEP = 18  # what shows of a card under the next
_LABEL_HEIGHT = 24
_MARGIN = 10
_GAP = 36  # between a hand and its play on the table
_LABEL_LETTER = 9  # about as wide as a letter of a label; a Chinese character takes two


@cache
def sprite() -> str:
    """An SVG document that draws nothing itself, and has the symbols `card-3` to `card-R`, and `card-back`."""
    return files("ddz_core.game").joinpath("cards.svg").read_text("utf-8")


def hand(cards: Hand | Play | Rank | str) -> str:
    """An SVG document of the cards, overlapping, with the highest on the left as players hold them."""
    return row(Hand(cards), symbols=_symbols())


def position(position: Position, *, labels: Sequence[str] | None = None) -> str:
    """An SVG document with a row for each seat. An arrow marks the seat to move.

    The play to beat lies beside the hand that made it. `labels` has a text for each seat; by default, its number and
    its role, in English.
    """
    if not isinstance(position, Position):
        raise wrong_type("position", DrawingReason.WANTED_POSITION, position)
    labels = _labels(position) if labels is None else _checked(labels, len(position.hands))
    parts, said, width = [], [], 0
    for seat, (held, label) in enumerate(zip(position.hands, labels, strict=True)):
        top = _MARGIN + seat * (_LABEL_HEIGHT + CARD_HEIGHT + _MARGIN)
        indent = 16 * (seat == position.turn and not position.is_over)
        if indent:
            parts.append(f'<path d="M{_MARGIN} {top + 4}l11 6.5-11 6.5z" fill="#c4232b"/>')
        weight = "bold" if indent else "normal"
        parts.append(f'<text x="{_MARGIN + indent}" y="{top + 16}" font-weight="{weight}">{escape(label)}</text>')
        parts.append(_uses(_high_first(held), _MARGIN, top + _LABEL_HEIGHT))
        right = _MARGIN + _width(len(held))
        if position.last is not None and seat == position.last_by:
            parts.append(f'<path d="M{right + 13} {top + 58}l9 8-9 8" fill="none" stroke="#5b6472" stroke-width="3"/>')
            parts.append(_uses(letters_of(position.last), right + _GAP, top + _LABEL_HEIGHT))
            right += _GAP + _width(len(position.last.cards))
        letters = sum(1 + (ord(letter) >= 0x2E80) for letter in label)
        width = max(width, right + _MARGIN, 2 * _MARGIN + indent + _LABEL_LETTER * letters)
        said.append(f"{label}: {held}")
    height = _MARGIN + len(labels) * (_LABEL_HEIGHT + CARD_HEIGHT + _MARGIN)
    table = f'<rect width="{width}" height="{height}" rx="8" fill="#eef1ec"/>'  # so that a dark page hides no label
    rows = f'<g font-family="sans-serif" font-size="15" fill="#1d2433">{"".join(parts)}</g>'
    return _document(width, height, "; ".join(said), _symbols() + table + rows)


def row(cards: Hand | Play, label: str | None = None, symbols: str = "") -> str:
    """Without `symbols`, it is for a page that has the sprite."""
    letters = letters_of(cards)
    name = str(cards) if label is None else label
    return _document(_width(len(letters)), CARD_HEIGHT, name, symbols + _uses(letters, 0, 0))


def letters_of(cards: Hand | Play) -> str:
    """From left to right. A play lies as it is written: its body, and then its kickers."""
    return _high_first(cards) if isinstance(cards, Hand) else str(cards).replace("+", "")


def _high_first(cards: Hand) -> str:
    return str(cards)[::-1]


def _labels(position: Position) -> list[str]:
    seats = range(len(position.hands))
    return [f"{seat} {'landlord' if seat == position.landlord else 'peasant'}" for seat in seats]


def _checked(labels: Sequence[str], seats: int) -> list[str]:
    if isinstance(labels, str) or not isinstance(labels, Sequence):
        raise wrong_type("labels", Wanted.LIST, labels)
    if len(labels) != seats:
        raise ArgumentError(DrawingReason.LABEL_COUNT(argument="labels", seats=seats, given=len(labels)))
    for label in labels:
        if not isinstance(label, str):
            raise wrong_type("labels", Wanted.STRING, label)
    return list(map(printable, labels))  # XML has no control characters


def _width(cards: int) -> int:
    return CARD_WIDTH + STEP * (cards - 1) if cards else 0


def _uses(letters: str, left: int, top: int) -> str:
    return "".join(
        f'<use href="#card-{letter}" x="{left + STEP * at}" y="{top}" width="{CARD_WIDTH}" height="{CARD_HEIGHT}"/>'
        for at, letter in enumerate(letters)
    )


def _symbols() -> str:
    """The sprite without its outer element."""
    return sprite().partition(">")[2].rpartition("<")[0]


def _document(width: int, height: int, name: str, body: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'role="img" aria-label="{escape(name)}">{body}</svg>'
    )
