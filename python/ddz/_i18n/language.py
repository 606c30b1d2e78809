"""Cards, plays, players and sentences, as the speakers of one language write them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import ddz
from ddz._i18n.texts import LANGUAGES, TEXTS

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

    def move(self, move: ddz.Play | ddz.Bid, bidding: bool) -> str:
        if isinstance(move, ddz.Bid):
            return self.say("bid", value=move.value)
        return self.say("no bid") if bidding else self.cards(move)

    def advice(self, move: ddz.Play) -> str:
        return self.cards(move) if move == ddz.PASS else self.say("play", play=self.cards(move))

    def role(self, seat: int, landlord: int, players: int = 3) -> str:
        """The peasants are "next" and "previous" as they sit to the landlord."""
        roles = ("landlord", "peasant") if players == 2 else ("landlord", "next", "previous")
        return self.say(roles[(seat - landlord) % players])
