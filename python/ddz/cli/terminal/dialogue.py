"""Asks a person for cards, moves and choices, and explains what it can't take."""

import re
import sys
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TypeVar

import ddz
from ddz._formats.text import printable
from ddz._i18n.texts import TEXTS
from ddz.cli._reasons import CommandReason
from ddz.cli.messages import JUST_THE_RULE, explain
from ddz.cli.terminal.layout import padded, width
from ddz.cli.terminal.screen import BAD, Screen

MOST_CHARACTERS = 2000  # of a line; the rest is dropped, and cards that long are refused

_PROMPT = "> "
# Most single letters are cards: q is a queen, and r the red joker.
_OTHER_WORDS = {
    "help": ("?", "？", "h"),
    "undo": ("u", "back", "悔棋"),
    "new": ("next",),
    "quit": ("exit",),
    "moves": TEXTS["hint"],  # where there is no such command
}
_BID = re.compile("(?:bid|ставка|叫)?([123])分?")

Value = TypeVar("Value")


class Refusal(Exception):
    """Says why an answer can't be taken. The question is asked again."""


@dataclass
class Command(Exception):
    """A command was typed in place of an answer. At the end of the input, it is "quit"."""

    name: str


class Dialogue:
    def __init__(self, screen: Screen, commands: Sequence[str]) -> None:
        """`commands` are keys of TEXTS. "help" is answered here, and the others are raised."""
        if sys.stdin is None:
            raise ddz.ArgumentError(CommandReason.INPUT_CLOSED())
        self.screen = screen
        self.commands = commands
        self._words = {word: name for name in commands for word in TEXTS[name]}
        for same in _OTHER_WORDS.keys() & self._words.keys():
            self._words = dict.fromkeys(_OTHER_WORDS[same], self._words[same]) | self._words
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  it gives `input` line editing and a history

    def ask(self, question: str, read: Callable[[str], Value]) -> Value:
        """What `read` makes of the first answer for which it raises no Refusal."""
        while True:
            self.screen.write(question)
            text = _next_line().strip()
            command = self._words.get(text.lower())
            if command == "help":
                self._help()
            elif command:
                raise Command(command)
            else:
                try:
                    return read(text)
                except Refusal as refusal:
                    if refusal.args:
                        self.screen.write(str(refusal), BAD)

    def choose(self, question: str, choices: Sequence[str], default: int | None = None) -> int:
        """The index of a choice, which is typed as its number or its name."""
        language = self.screen.language
        listed = language.items(
            f"{index + 1} {language.say('by default', choice=choice) if index == default else choice}"
            for index, choice in enumerate(choices)
        )

        def read(text: str) -> int:
            for index, choice in enumerate(choices):
                if text.lower() in (str(index + 1), choice) or (not text and index == default):
                    return index
            numbers = language.items(map(str, range(1, len(choices) + 1)))
            raise self._misspelt(text, *choices) or Refusal(language.say("choose", choices=numbers))

        return self.ask(f"{question} {listed}", read)

    def read_hand(self, text: str) -> ddz.Hand:
        try:
            hand = ddz.Hand(text)
        except ddz.NotationError as error:
            raise self._misspelt(text) or self._unreadable(text, error) from None
        if not hand:
            raise Refusal
        self.screen.language = self.screen.language.following(text)
        return hand

    def read_move(self, text: str, hand: ddz.Hand | None, last: ddz.Play | None, rules: ddz.Rules) -> ddz.Play:
        """A move that `hand`, or any hand if it is None, may make on `last`."""
        try:
            is_pass = ddz.readings(text, rules=rules) == [ddz.PASS]
        except ddz.NotationError as error:
            raise self._misspelt(text, *TEXTS["pass"]) or self._unreadable(text, error) from None
        language = self.screen.language = self.screen.language.following(text)
        if is_pass:
            if last is None:
                raise Refusal(language.say("must lead", passing=language.cards(ddz.PASS)))
            return ddz.PASS
        cards = self.read_hand(text)
        if hand is not None and cards not in hand:
            raise Refusal(language.say("not held", cards=language.cards(cards), hand=language.cards(hand)))
        try:
            return ddz.classify(text, last=last, rules=rules)
        except ddz.IllegalPlayError as error:
            fields = {"cards": language.cards(cards), "why": _cause(error)}
            if last is not None and error.reason == "too_weak":
                raise Refusal(language.say("too weak", last=language.cards(last), **fields)) from None
            raise Refusal(language.say("no play", **fields)) from None

    def read_bid(self, text: str, legal: Sequence[ddz.Play | ddz.Bid]) -> ddz.Play | ddz.Bid:
        """One of `legal`, typed as its number, or as any language prints it."""
        language = self.screen.language = self.screen.language.following(text)
        word = "".join(unicodedata.normalize("NFKC", text).lower().split())
        move: ddz.Play | ddz.Bid | None = None
        if bid := _BID.fullmatch(word):
            move = ddz.Bid(int(bid[1]))
        with suppress(ddz.NotationError):
            if word in ("0", *TEXTS["no bid"]) or ddz.readings(text) == [ddz.PASS]:
                move = ddz.PASS
        if move is not None and move in legal:
            return move
        choose = language.say("choose", choices=self.bids(legal))
        if move is None:
            raise self._misspelt(text, *TEXTS["no bid"]) or Refusal(choose)
        raise Refusal(f"{language.say('bid too low')} {choose}")

    def no_move(self, may_pass: bool) -> Refusal:
        """For Enter, where the prompt offers no move."""
        language = self.screen.language
        key = "type a reply" if may_pass else "type a lead"
        return Refusal(language.say(key, passing=language.cards(ddz.PASS), help=language.say("help")))

    def bids(self, legal: Sequence[ddz.Play | ddz.Bid]) -> str:
        language = self.screen.language
        return language.items(str(bid.value) if isinstance(bid, ddz.Bid) else language.say("no bid") for bid in legal)

    def listed(self, commands: Sequence[str]) -> str:
        return self.screen.language.items(map(self.screen.language.say, commands))

    def _misspelt(self, text: str, *answers: str) -> Refusal | None:
        """Names the command, or the one of `answers`, that the text comes close to."""
        words = [word for word in (*self._words, *answers) if len(word) > 2]
        close = get_close_matches(text.lower(), words, n=1, cutoff=0.75)
        return Refusal(self.screen.language.say("misspelt", text=repr(text), word=close[0])) if close else None

    def _unreadable(self, text: str, error: ddz.NotationError) -> Refusal:
        language = self.screen.language
        shown = repr(text if len(text) <= 30 else text[:27] + "...")
        return Refusal(language.say("unreadable", text=shown, why=_cause(error), help=language.say("help")))

    def _help(self) -> None:
        screen, language = self.screen, self.screen.language
        cards = " ".join(language.cards(ddz.Hand(rank)) for rank in ddz.Rank)
        screen.say("about cards", passing=language.cards(ddz.PASS), cards=cards)
        margin = max(width(language.say(name)) for name in self.commands)
        for name in self.commands:
            screen.write(f"  {padded(language.say(name), margin)}  {language.say(f'about {name}')}")


def _cause(error: ddz.DdzError) -> str:
    """The rule that an error names, without the cards that it repeats."""
    return explain(error, flags=False, wording=JUST_THE_RULE)


def _next_line() -> str:
    if sys.stdin.isatty():
        try:
            return input(_PROMPT)[:MOST_CHARACTERS]
        except EOFError:
            print()
            raise Command("quit") from None
    print(_PROMPT, end="", flush=True)
    line = rest = sys.stdin.readline(MOST_CHARACTERS)
    while len(rest) == MOST_CHARACTERS and not rest.endswith("\n"):
        rest = sys.stdin.readline(MOST_CHARACTERS)
    print(printable(line.strip()))  # as a terminal would
    if not line:
        raise Command("quit")
    return line.lstrip("\ufeff")
