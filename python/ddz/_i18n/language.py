"""Cards, plays, players, rules and sentences, as the speakers of one language write them."""

import os
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from ddz._i18n import LANGUAGES
from ddz._i18n.terms import SWITCHES, counted_value
from ddz._storage.rule_names import preset_and_switches
from ddz_core.base.enums import Kind, Rank
from ddz_core.base.errors import Message, Reason
from ddz_core.game.bid import DOUBLE, ROB, Bid
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import PASS, Play
from ddz_core.plays.rules import Rules

CATALOGUES = Path(__file__).with_name("catalogues")

_SCRIPTS = {"ru": "[А-Яа-яЁё]", "zh": "[\u4e00-\u9fff]"}

# Values of messages: those that are text in our letters, and those that may be what the system said.
_CARDS_AS_TEXT = ("letters", "ends", "straight", "joker", "cards")
_SYSTEM_TEXT = ("system_error", "detail", "why")


def of_text(text: str) -> str | None:
    """None for Latin letters, which the speakers of every language use for cards."""
    return (
        None if text.isascii() else next((code for code, script in _SCRIPTS.items() if re.search(script, text)), None)
    )


def of_locale() -> str:
    """By the variables that gettext reads, in its order, or else by the language of Windows."""
    names = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if not names and sys.platform == "win32":
        import ctypes
        import locale

        names = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    codes = (re.split("[-_.@]", name)[0] for name in names.lower().split(":"))
    return next((code for code in codes if code in LANGUAGES), LANGUAGES[0])


@cache
def _translations(code: str) -> NullTranslations:
    if code == LANGUAGES[0]:
        return NullTranslations()
    with (CATALOGUES / f"{code}.mo").open("rb") as file:
        return GNUTranslations(file)


class _Spaced(int):
    """In Russian a comma is the decimal point, and a space parts the thousands."""

    def __format__(self, spec: str) -> str:
        return super().__format__(spec).replace(",", "\u00a0")


@dataclass(frozen=True)
class Language:
    """One that isn't settled gives way to that of the first cards typed in Russian or Chinese."""

    code: str = LANGUAGES[0]
    is_settled: bool = False

    def following(self, *typed: str | None) -> "Language":
        """The language to go on in after these cards."""
        if self.is_settled:
            return self
        code = next(filter(None, map(of_text, filter(None, typed))), None)
        return self if code is None else Language(code, is_settled=True)

    def term(self, context: str | None, text: str, /) -> str:
        if context is not None:
            return _translations(self.code).pgettext(context, text)
        return text and _translations(self.code).gettext(text)  # the empty text stands for the catalogue's header

    def say(self, text: str, /, **fields: object) -> str:
        return self.term(None, text).format_map({name: self._number(value) for name, value in fields.items()})

    def say_count(self, one: str, several: str, count: int, /, **fields: object) -> str:
        """In the plural form for `count`, which is a field too."""
        fields["count"] = count
        return self.plural(one, several, count).format_map({name: self._number(each) for name, each in fields.items()})

    def number(self, value: int) -> str:
        return format(self._number(value), ",")

    def _number(self, value: object) -> object:
        return _Spaced(value) if self.code == "ru" and type(value) is int else value

    def plural(self, one: str, several: str, count: int, /) -> str:
        return _translations(self.code).ngettext(one, several, count)

    def message(
        self,
        message: Message,
        reword: Callable[[Reason, str], str] = lambda _reason, template: template,
        shown: Callable[[str, object], object] = lambda _name, value: value,
    ) -> str:
        """An error's message, or a note. A front end may change each translated template, and each named value."""
        reason, template = message.reason, self._template(message)

        def field(_reason: Reason, name: str, value: object) -> object:
            value = shown(name, value() if isinstance(value, Reason) else value)
            if isinstance(value, Message):
                return self.message(value, reword, shown)
            if isinstance(value, tuple):
                return self.term("between names", ", ").join(str(field(reason, name, item)) for item in value)
            return self._value(message, name, value)

        return message.render(lambda _: reword(reason, template), field)

    def _template(self, message: Message) -> str:
        """A reason's entry has plural forms if its text has the counted value."""
        context, english = message.reason.value, message.reason.template
        count = message.values.get(counted_value(context))
        plural = _translations(self.code).npgettext(context, english, english, count if isinstance(count, int) else 0)
        return self.term(context, english) if plural == english else plural

    def _value(self, message: Message, name: str, value: object) -> object:
        if isinstance(value, Rank):
            return self.cards(Hand(value))
        if isinstance(value, Rules):
            return self.rules(value)
        if self.code == "en":
            return value
        if isinstance(value, Hand | Play):
            return self.cards(value)
        if isinstance(value, Bid):
            return self.move(value)
        if isinstance(value, Kind):
            return self.kind(value)
        if not isinstance(value, str):
            return self._number(value)
        if name == "bid":
            return self.term("bid", value)
        if name in _CARDS_AS_TEXT:
            return self._spelt(value.replace(" ", ""))
        if name == "name" and "character" in message.values:  # Unicode's names are English
            return f"U+{ord(message.values['character']):04X}"
        return self.term("system", value) if name in _SYSTEM_TEXT or message.reason == "other" else value

    def cards(self, cards: Hand | Play) -> str:
        """Text that reads back."""
        if isinstance(cards, Play) and cards.kind == Kind.PASS:
            return self.term("play", "pass")
        if isinstance(cards, Play) and cards.kind == Kind.ROCKET:
            return self.term("play", "BR")
        return self._spelt(str(cards))

    def _spelt(self, letters: str) -> str:
        return letters if self.code == "en" else " ".join(self.term("card", letter) for letter in letters)

    def face(self, rank: Rank) -> str:
        """A name short enough for a row of cards."""
        letter = str(Hand(rank))
        return self.term("card face" if rank >= Rank.BLACK_JOKER else "card", letter)

    def plays(self, plays: Iterable[Play]) -> str:
        return self.between_plays.join(map(self.cards, plays))

    @property
    def between_plays(self) -> str:
        return " " if self.code == "en" else self.term("between items", ", ")

    def items(self, items: Iterable[str]) -> str:
        return self.term("between items", ", ").join(items)

    def kind(self, kind: Kind) -> str:
        """A name that `Rules.without` takes."""
        return self.term("kind", kind.value)

    def rules(self, rules: Rules) -> str:
        name, switches = preset_and_switches(rules)
        if rules.banned:
            kinds = self.term("between names", ", ").join(map(self.kind, rules.banned))
            name = self.say("{rules} without {kinds}", rules=name, kinds=kinds)
        if not switches:
            return name
        return self.say("{rules} ({switches})", rules=name, switches=self.items(map(self.switch, switches.items())))

    def switch(self, item: tuple[str, object]) -> str:
        return self.labelled(self.say(SWITCHES[item[0]]), self.setting(item[1]))

    def setting(self, value: object) -> str:
        return self.term("setting", ("yes" if value else "no") if isinstance(value, bool) else str(value))

    def labelled(self, label: str, text: str) -> str:
        return self.say("{label}: {text}", label=label, text=text)

    def move(self, move: Play | Bid, declined: Bid | None = None) -> str:
        """A pass before the first lead is named after the bid that it has `declined`."""
        if isinstance(move, Bid):
            return self.say("bid {value}", value=move.value) if move.value else self.term("bid", str(move))
        if declined is None:
            return self.cards(move)
        if declined == ROB:
            return self.term("robbing", "pass")
        return self.term("doubling", "pass") if declined == DOUBLE else self.term("bidding", "pass")

    def advice(self, move: Play) -> str:
        return self.cards(move) if move == PASS else self.say("play {play}", play=self.as_object(move))

    def as_object(self, play: Play) -> str:
        """Its cards after a verb, where Russian declines the rocket's name."""
        return self.term("play as a verb's object", "BR") if play.kind == Kind.ROCKET else self.cards(play)

    def role(self, seat: int, landlord: int, players: int = 3) -> str:
        """The peasants are "next" and "previous" as they sit to the landlord. Other languages say so in the name."""
        if seat == landlord:
            return self.say("landlord")
        if players == 2:
            return self.say("peasant")
        return self.term("peasant", "next") if (seat - landlord) % 3 == 1 else self.term("peasant", "previous")
