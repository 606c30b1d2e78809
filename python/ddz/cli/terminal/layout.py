"""Text and lists of plays in columns and lines, where a character may be two columns wide."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby

import ddz
from ddz._i18n.language import Language
from ddz._policy.rule_choice import CANDIDATES
from ddz._storage.rule_names import KICKER_SWITCHES
from ddz_core.base.errors import Message

_NO_BREAK = "\u00a0"  # keeps the cards of a play on one line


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


def wrapped(text: str, columns: int) -> list[str]:
    """Prose in lines that fit. Chinese breaks between any two characters, but stays with its punctuation."""
    lines = [""]
    for word in re.findall(r" *[“（]*(?:[\u4e00-\u9fff]|[^ \u4e00-\u9fff“（，。；：、）]+|.)[”，。；：、）？]*", text):
        if lines[-1] and width(lines[-1] + word) > columns:
            lines.append(word.lstrip())
        else:
            lines[-1] += word
    return lines


def sentence_lines(said: Message | str, language: Language, columns: int) -> list[str]:
    """Indented. A message gets a capital and a full stop, and none of its plays is folded."""

    def unbroken(_name: str, value: object) -> object:
        return language.cards(value).replace(" ", _NO_BREAK) if isinstance(value, ddz.Play) else value

    if isinstance(said, Message):
        text = language.message(said, shown=unbroken)
        said = language.say("{sentence}.", sentence=text[0].upper() + text[1:])
    return ["  " + line.replace(_NO_BREAK, " ") for line in wrapped(said, max(columns - 2, 20))]


def percent(chance: float, is_certain: bool = False) -> str:
    """Only what is proved shows as 0 or 100."""
    return str(round(100 * chance) if is_certain else min(max(round(100 * chance), 1), 99))


BANNABLE = tuple(kind for kind in ddz.Kind if kind not in (ddz.Kind.SINGLE, ddz.Kind.PASS))

# A play of each kind, under every rule set.
_EXAMPLES = "7 77 777 777+4 777+44 56789 556677 777888 777888+34 777888+3344 7777+34 7777+3344 7777 BR"


def by_kind(plays: Sequence[ddz.Play], language: Language, columns: int) -> list[str]:
    """Lines that list the plays of each kind beside its name."""
    margin = max((width(language.kind(kind)) for kind in {play.kind for play in plays}), default=0) + 2
    room = max(columns - margin, 21)
    return [
        padded("" if number else language.kind(kind), margin) + line
        for kind, group in groupby(plays, lambda play: play.kind)
        for number, line in enumerate(folded(map(language.cards, group), language.between_plays, room))
    ]


def either_rules(candidates: Sequence[ddz.Rules], language: Language) -> str:
    """The name of the rules, or of the two that are still open."""
    first, *others = map(language.rules, candidates)
    if not others:
        return first
    one, other = CANDIDATES
    if first.replace(one, other, 1) == others[0]:  # their bans and switches are named once
        return first.replace(one, language.say("{one} or {other}", one=one, other=other), 1)
    return language.say("{one} or {other}", one=first, other=others[0])


def rules_heading(rules: ddz.Rules, language: Language) -> str:
    """What stands above an answer that holds under just these rules."""
    return language.say("If you play by {rules}:", rules=language.rules(rules))


def rules_lines(rules: ddz.Rules, language: Language) -> list[str]:
    """What beats what, an example of each kind, and the switches for kickers."""
    kinds = [
        [f"  {language.kind(play.kind)}", language.say("banned") if play.kind in rules.banned else language.cards(play)]
        for play in map(ddz.classify, _EXAMPLES.split())
    ]
    return [
        language.say("Rules: {rules}", rules=language.rules(rules)),
        language.say(
            "A play beats one of the same kind and length, of a lower rank. A bomb beats any other kind, and the rocket"
            " beats everything. The first to have no cards left wins, with their side."
        ),
        *aligned(kinds),
        *(language.switch((name, getattr(rules, name))) for name in KICKER_SWITCHES),
    ]
