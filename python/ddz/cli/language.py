"""Cards, plays, players and sentences, as the speakers of one language write them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

import click

import ddz
from ddz.cli.texts import LANGUAGES, TEXTS

lang_option = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="Print cards and roles in this language. Default: the one that the cards are typed in.",
)

_SCRIPTS = {"ru": re.compile("[А-Яа-яЁё]"), "zh": re.compile("[\u4e00-\u9fff]")}


@dataclass(frozen=True)
class Language:
    code: str = LANGUAGES[0]
    is_settled: bool = False

    @classmethod
    def chosen(cls, code: str | None, *typed: str | None) -> "Language":
        """The language that `--lang` asks for, or else the one of the cards typed."""
        return cls(code, is_settled=True) if code else cls().following(*typed)

    def following(self, *typed: str | None) -> "Language":
        """The language to go on in after these cards: the first that is Russian or Chinese settles it."""
        if not self.is_settled:
            for text in typed:
                for code, script in _SCRIPTS.items():
                    if text and script.search(text):
                        return Language(code, is_settled=True)
        return self

    def say(self, key: str, /, **fields: object) -> str:
        return TEXTS[key][LANGUAGES.index(self.code)].format(**fields)

    def names(self, letters: object) -> list[str]:
        """The name of each card of a Hand, or of each character of a Play's text."""
        return [self.say(letter) if letter in TEXTS else letter for letter in str(letters)]

    def cards(self, cards: ddz.Hand | ddz.Play) -> str:
        if isinstance(cards, ddz.Play) and cards.kind in (ddz.Kind.PASS, ddz.Kind.ROCKET):
            return self.say(cards.kind)
        return self.say("between cards").join(self.names(cards))

    def plays(self, plays: Iterable[ddz.Play]) -> str:
        return self.say("between plays").join(map(self.cards, plays))

    def items(self, items: Iterable[str]) -> str:
        return self.say("between items").join(items)

    def move(self, move: ddz.Play | ddz.Bid) -> str:
        return self.say("bid", value=move.value) if isinstance(move, ddz.Bid) else self.cards(move)

    def advice(self, move: ddz.Play) -> str:
        return self.cards(move) if move == ddz.PASS else self.say("play", play=self.cards(move))

    def role(self, seat: int, landlord: int, players: int = 3) -> str:
        """The peasants are "next" and "previous" as they sit to the landlord."""
        roles = ("landlord", "peasant") if players == 2 else ("landlord", "next", "previous")
        return self.say(roles[(seat - landlord) % players])


def width(text: str) -> int:
    """The columns that text takes on a terminal."""
    return len(text) + sum(unicodedata.east_asian_width(character) in "WF" for character in text)


def padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def aligned(rows: Iterable[Sequence[str]]) -> list[str]:
    """The rows as the lines of a table."""
    rows = list(rows)
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(padded, row, widths)).rstrip() for row in rows]


def folded(items: Iterable[str], between: str, columns: int) -> list[str]:
    """The items, joined into lines that fit. An item is never split."""
    lines: list[str] = []
    for item in items:
        if lines and width(lines[-1] + between + item + between.rstrip()) <= columns:
            lines[-1] += between + item
        else:
            lines[-1:] = [line + between.rstrip() for line in lines[-1:]] + [item]
    return lines


def hanging(line: str, columns: int) -> list[str]:
    """A line that lists plays, folded between them. What goes on is indented further than its start."""
    if width(line) <= columns:
        return [line]
    indent = " " * (len(line) - len(line.lstrip()))
    between = next((mark for mark in ("，", ", ") if mark in line), " ")
    first, *rest = folded(line.lstrip().split(between), between, columns - len(indent) - 2)
    return [indent + first, *(f"{indent}  {more}" for more in rest)]


def by_kind(plays: Sequence[ddz.Play], language: Language, columns: int) -> list[str]:
    """Lines that list the plays of each kind beside its name."""
    margin = max((len(play.kind) for play in plays), default=0) + 2
    between, room = language.say("between plays"), max(columns - margin, 21)
    return [
        ("" if number else kind).ljust(margin) + line
        for kind, group in groupby(plays, lambda play: play.kind)
        for number, line in enumerate(folded(map(language.cards, group), between, room))
    ]


def printable(text: str) -> str:
    """Someone's text on one line, with nothing in it that a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in text)
