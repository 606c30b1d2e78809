"""Asks a person for cards, moves and choices, and explains what it can't take."""

import re
import sys
import unicodedata
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, NoReturn, Self, TypeVar, cast

import ddz
from ddz._i18n import LANGUAGES, N_, NC_
from ddz._i18n.language import Language
from ddz._policy.rule_choice import CANDIDATES, RuleChoice
from ddz._storage.rule_names import preset_and_switches
from ddz.cli.errors import CommandReason
from ddz.cli.messages import explain, follow
from ddz.cli.terminal.layout import aligned, either_rules, rules_lines
from ddz.cli.terminal.screen import BAD, DOUBTFUL, Screen
from ddz.sessions._open_rules import OpenRules
from ddz_core.base.errors import printable
from ddz_core.game.bid_names import bid_named
from ddz_core.game.errors import MoveReason
from ddz_core.plays.errors import Holder, NotationReason, NotationRule, PlayReason

MOST_CHARACTERS = 2000  # of a line; the rest is dropped, and cards that long are refused

_PROMPT = "> "
# By the name that code knows it by: a command's word, and what it does.
_COMMANDS = {
    "moves": (NC_("command", "moves"), N_("list all winning moves")),
    "why": (NC_("command", "why"), N_("explain the advised move")),
    "undo": (NC_("command", "undo"), N_("take back the last move")),
    "step back": (NC_("command", "back"), N_("go back to the question before")),
    "restart": (NC_("command", "restart"), N_("go back to the first move")),
    "start again": (NC_("command", "restart"), N_("go back to the first question")),
    "edit": (NC_("command", "edit"), N_("correct a hand, and keep the moves")),
    "new": (NC_("command", "new"), N_("go on to the next level")),
    "hint": (NC_("game command", "hint"), N_("advice, from what you can see")),
    "legal": (NC_("game command", "moves"), N_("list your legal moves")),
    "back": (NC_("command", "undo"), N_("take back your last move")),
    "review": (NC_("game command", "review"), N_("after the game, find the mistakes")),
    "deal": (NC_("game command", "new"), N_("start another game; this one stays saved")),
    "still out": (NC_("game command", "cards"), N_("show the cards still out, and who probably holds them")),
    "next game": (NC_("game command", "new"), N_("go on to the next game")),
    "clue": (NC_("game command", "hint"), N_("name the idea to look for")),
    "answer": (NC_("game command", "answer"), N_("give up, and see the answer")),
    "skip": (NC_("game command", "skip"), N_("leave this exercise for another time")),
    "rules": (
        NC_("command", "rules"),
        N_("show the rules and the kinds of play; with a name after it, go on under those"),
    ),
    "help": (NC_("command", "help"), N_("show this list")),
    "quit": (NC_("command", "quit"), N_("leave")),
}
_GAME_COMMANDS = ("hint", "legal", "review", "deal", "still out", "next game", "clue", "answer", "skip")
_UNDO = ("u", "undo", "back", "отмена", "назад", "撤销", "悔棋", "返回", "上一步")
_HINT = ("hint", "подсказка", "совет", "提示")
# Most single letters are cards: q is a queen, and r the red joker.
_OTHER_WORDS = {
    **dict.fromkeys(["undo", "back", "step back"], _UNDO),
    **dict.fromkeys(["hint", "moves"], _HINT),
    **dict.fromkeys(["new", "deal", "next game", "skip"], ("next",)),
    "clue": (*_HINT, "why", "почему", "为什么"),
    "help": ("?", "？", "h", "справка"),
    "quit": ("exit",),
}
_YES, _NO = ("y", "yes", "да", "是"), ("0", "n", "no", "нет", "否", "不")
_LEAVING = ("new", "deal", "next game", "quit")
_CANDIDATES_DIFFER = {
    "house": N_("a plane takes two kickers, which differ: 333444555+67"),
    "standard": N_("as in the apps, a kicker for each triple: 333444555+678, and 4444+55"),
}
# The Latin T and B look like the Russian ace and jack. Any Latin letter but these and K shows which alphabet is meant.
_LOOKALIKES = {"T": NotationRule.LATIN_T, "B": NotationRule.LATIN_B}

# Other templates, since the refusal shows the cards itself.
JUST_THE_RULE: dict[ddz.Reason, str] = {
    PlayReason.NOT_A_PLAY: "{rule}",
    PlayReason.TOO_WEAK: "{rule}",
    NotationReason.UNREADABLE: "{rule}",
    PlayReason.LEGAL_UNDER: "{cause}",
    Holder.TEXT: N_("it has {cause}"),
    NotationRule.NOT_A_CARD: N_("{character:quoted} is not a card"),
    NotationRule.NOT_A_CARD_NAMED: N_("{character:quoted} ({name}) is not a card"),
}

Value = TypeVar("Value")


class Refusal(Exception):
    """Says why an answer can't be taken. The question is asked again."""


@dataclass
class Command(Exception):
    """A command was typed in place of an answer. At the end of the input, it is "quit"."""

    name: str


def command_word(name: str, language: Language) -> str:
    return language.term("game command" if name in _GAME_COMMANDS else "command", _COMMANDS[name][0])


def _words_for(commands: Collection[str]) -> dict[str, str]:
    """The command that each word stands for, in any language."""
    words = {word: name for name in commands for word in _OTHER_WORDS.get(name, ())}
    return words | {command_word(name, Language(code)): name for name in commands for code in LANGUAGES}


class Dialogue:
    def __init__(self, screen: Screen, commands: Sequence[str]) -> None:
        """The commands "help" and "rules" are answered here, and the other commands are raised.

        So is "rules" with a preset's name after it, once the game is under those.
        """
        if sys.stdin is None:
            raise ddz.ArgumentError(CommandReason.INPUT_CLOSED())
        self.screen = screen
        self.commands = commands
        self.choice = RuleChoice.of()  # the rules, while there is no game
        self._game: OpenRules[Any] | None = None
        self._told: tuple[ddz.Rules, ...] = ()
        self._typed_ahead: str | None = None
        self._words = _words_for(commands)
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  it gives `input` line editing and a history

    def begin(self, game: OpenRules[Any]) -> None:
        """From now on, the questions are about this game."""
        self._game = game

    def tell_rules(self, *, again: bool = False) -> None:
        """Names the rules, if they have changed since they were last named."""
        candidates = self._candidates()
        if again or candidates != self._told:
            self.screen.say("Rules: {rules}", rules=either_rules(candidates, self.screen.language))
            self._told = candidates

    def _candidates(self) -> tuple[ddz.Rules, ...]:
        return (self.choice if self._game is None else self._game.choice).candidates

    def type_ahead(self, text: str) -> None:
        """Makes this the answer to the next question."""
        self._typed_ahead = text

    def ask(self, question: str, read: Callable[[str], Value]) -> Value:
        """What `read` makes of the first answer for which it raises no Refusal."""
        while True:
            text, self._typed_ahead = self._typed_ahead, None
            if text is None:
                self.screen.write(question)
                text = _next_line().strip()
            try:
                if not self._obey(text.lower()):
                    return read(text)
            except Refusal as refusal:
                if refusal.args:
                    self.screen.write(str(refusal), BAD)

    def _obey(self, text: str) -> bool:
        """Whether the text was a command that is answered here. Any other command is raised."""
        command = self._words.get(text)
        if command == "help":
            self._help()
        elif command == "rules":
            for rules in self._candidates():
                self.screen.write("\n".join(rules_lines(rules, self.screen.language)))
        elif command:
            raise Command(command)
        elif self._game is not None:
            for preset in ddz.PRESETS:
                if text.endswith(preset) and self._words.get(text.removesuffix(preset).strip()) == "rules":
                    self._switch(self._game, preset)
        return command is not None

    def _switch(self, game: OpenRules[Any], preset: str) -> NoReturn:
        try:
            game.name(preset)
        except ddz.DdzError as error:
            why = _cause(error)
            raise Refusal(
                self.screen.language.say("The game so far doesn't fit those rules: {why}.", why=why)
            ) from None
        raise Command("rules")

    def agreed(self, answers: dict[ddz.Rules, Value]) -> Value:
        """The answer that the open rule sets agree on, or else that of the rules which the person then names."""
        if len(answers) == 1:
            return next(iter(answers.values()))
        if (rules := self.ask_rules()) not in answers:
            raise Command("rules")
        return answers[rules]

    def ask_rules(self) -> ddz.Rules:
        """Settles the game's rules. A move that just one set allows does so too, and is then made."""
        game, screen = self._game, self.screen
        assert game is not None
        candidates, usual = game.choice.candidates, CANDIDATES.index("standard")

        def read(text: str) -> None:
            if (rules := game.rules_shown_by(text)) is None:
                rules = candidates[self._index_of(text, CANDIDATES, usual)]
            else:
                self.type_ahead(text)
            game.settle(rules)

        screen.write()
        screen.say("What comes next depends on the rules. To name them for good, set DDZ_RULES.", style=DOUBTFUL)
        for name, difference in _CANDIDATES_DIFFER.items():
            screen.write("  " + screen.language.labelled(name, screen.language.say(difference)))
        while not game.choice.is_settled:
            try:
                self.ask(screen.language.say("Which do you play by?") + " " + self._numbered(CANDIDATES, usual), read)
            except Command as command:
                if command.name in _LEAVING:
                    raise
        self.tell_rules()
        return game.choice.rules

    def choose(self, question: str, choices: Sequence[str], default: int | None = None) -> int:
        """The index of a choice, which is typed as its number or its name."""
        return self.ask(
            f"{question} {self._numbered(choices, default)}", lambda text: self._index_of(text, choices, default)
        )

    def _numbered(self, choices: Sequence[str], default: int | None = None) -> str:
        language = self.screen.language
        return language.items(
            f"{index + 1} " + (language.say("{choice} (Enter)", choice=choice) if index == default else choice)
            for index, choice in enumerate(choices)
        )

    def _index_of(self, text: str, choices: Sequence[str], default: int | None = None) -> int:
        language, word = self.screen.language, unicodedata.normalize("NFKC", text).lower()
        for index, choice in enumerate(choices):
            if word in (str(index + 1), choice) or (not text and index == default):
                return index
        numbers = language.items(map(str, range(1, len(choices) + 1)))
        raise self._misspelt(text, *choices) or Refusal(language.say("Type one of: {choices}", choices=numbers))

    def read_hand(self, text: str) -> ddz.Hand:
        try:
            hand = ddz.Hand(self._plain(text))
        except ddz.NotationError as error:
            raise self._misspelt(text) or self._unreadable(text, error) from None
        if not hand:
            raise Refusal
        follow(text)
        return hand

    def read_move(self, text: str, attempt: Callable[[str], Value]) -> Value:
        """`attempt` reads a move without making it, or raises what the engine does."""
        try:
            move = attempt(self._plain(text))
        except ddz.DdzError as error:
            if error.reason == PlayReason.NO_CARDS:
                raise Refusal from None
            if isinstance(error, ddz.NotationError):
                raise self._misspelt(text, *_passes()) or self._unreadable(text, error) from None
            raise Refusal(_why_illegal(error, follow(text)) + self._offer_of_switch(text)) from None
        follow(text)
        return move

    def _offer_of_switch(self, text: str) -> str:
        """What follows the refusal of a play that the other of house and standard would allow."""
        if self._game is None or (rules := self._game.switch_for(self._plain(text))) is None:
            return ""
        language, name = self.screen.language, preset_and_switches(rules)[0]
        return " " + language.say(
            "It is legal under the {name} rules: use --rules {name}. To go on under them now, type: {command}",
            name=name,
            command=f"{command_word('rules', language)} {name}",
        )

    def read_bid(
        self, text: str, legal: Sequence[ddz.Play | ddz.Bid], attempt: Callable[[str], ddz.Play | ddz.Bid]
    ) -> ddz.Play | ddz.Bid:
        """One of `legal`, in any language. Points may be just a number, and a call, a rob or a double just yes."""
        language, offer = follow(text), _offer(legal)
        word = unicodedata.normalize("NFKC", text).lower()
        name = f"bid {word}" if word in ("1", "2", "3") else bid_named(text)
        if word in _YES and not offer.value:
            return offer
        with suppress(ddz.NotationError):
            if word in _NO or ddz.readings(text) == [ddz.PASS]:
                return ddz.PASS
        choose = language.say("Type one of: {choices}", choices=self.bids(legal))
        try:
            if name:
                return attempt(name)
        except ddz.IllegalPlayError as error:
            if error.reason == MoveReason.BID_TOO_LOW:
                raise Refusal(language.say("A bid must be above the last.") + " " + choose) from None
        raise self._misspelt(text, *_passes(offer), language.move(offer)) or Refusal(choose)

    def no_move(self, may_pass: bool) -> Refusal:
        """For Enter, where the prompt offers no move."""
        language = self.screen.language
        text = (
            N_("Type the cards of the play, {passing} or {help}.")
            if may_pass
            else N_("Type the cards of the play, or {help}.")
        )
        return Refusal(language.say(text, passing=language.cards(ddz.PASS), help=command_word("help", language)))

    def bids(self, legal: Sequence[ddz.Play | ddz.Bid]) -> str:
        language = self.screen.language
        return language.items(
            str(bid.value) if isinstance(bid, ddz.Bid) and bid.value else language.move(bid, _offer(legal))
            for bid in legal
        )

    def listed(self, commands: Sequence[str]) -> str:
        return self.screen.language.items(command_word(name, self.screen.language) for name in commands)

    def _plain(self, text: str) -> str:
        """Typed cards, without what only this dialogue can read: our short names for the jokers."""
        language, latin = self.screen.language, set(re.findall("[A-Z]", unicodedata.normalize("NFKC", text).upper()))
        for letter, rule in _LOOKALIKES.items():
            if language.code == "ru" and letter in latin and latin <= {*_LOOKALIKES, "K"}:
                raise ddz.NotationError(rule())
        for rank in (ddz.Rank.BLACK_JOKER, ddz.Rank.RED_JOKER):
            if (face := language.face(rank)) != (name := language.cards(ddz.Hand(rank))):
                text = re.sub(face, f" {name} ", text, flags=re.IGNORECASE)
        return text

    def _misspelt(self, text: str, *answers: str) -> Refusal | None:
        """Names the command, or the one of `answers`, that the text comes close to."""
        if len(text) > 1 and text.lower() in _words_for(_COMMANDS):
            return Refusal(
                self.screen.language.say(
                    "{text} is not a command here. Commands: {commands}",
                    text=repr(text),
                    commands=self.listed(self.commands),
                )
            )
        words = [word for word in (*self._words, *answers) if len(word) > 2]
        close = get_close_matches(text.lower(), words, n=1, cutoff=0.75)
        return (
            Refusal(self.screen.language.say("Can't read {text}. Did you mean {word}?", text=repr(text), word=close[0]))
            if close
            else None
        )

    def _unreadable(self, text: str, error: ddz.NotationError) -> Refusal:
        language = self.screen.language
        shown = repr(text if len(text) <= 30 else text[:27] + "...")
        return Refusal(
            language.say(
                "Can't read {text}: {why}. Type {help} for the cards and commands.",
                text=shown,
                why=_cause(error),
                help=command_word("help", language),
            )
        )

    def _help(self) -> None:
        screen, language = self.screen, self.screen.language
        cards = " ".join(map(language.face, ddz.Rank))
        screen.say(
            "Type a play as its cards, in any order, or {passing}. The cards, low to high: {cards}",
            passing=language.cards(ddz.PASS),
            cards=cards,
        )
        for line in aligned([command_word(name, language), language.say(_COMMANDS[name][1])] for name in self.commands):
            screen.write(f"  {line}")


class Form(Dialogue):
    """A run of questions, in which the command "step back" asks the one before again."""

    def __init__(self, screen: Screen, commands: Sequence[str]) -> None:
        super().__init__(screen, ("step back", *commands))
        self._answers: list[object] = []
        self._asked = 0

    def fill(self, questions: Callable[[Self], Value]) -> Value:
        """After a step back, `questions` runs again from its start, and gets the answers that still stand."""
        self._answers = []
        while True:
            self._asked = 0
            try:
                return questions(self)
            except Command as command:
                if command.name != "step back":
                    raise
                del self._answers[-1:]

    def ask(self, question: str, read: Callable[[str], Value]) -> Value:
        if self._asked == len(self._answers):
            self._answers.append(super().ask(question, read))
        self._asked += 1
        return cast(Value, self._answers[self._asked - 1])

    @property
    def is_catching_up(self) -> bool:
        """Whether the next question has its answer already, so that what leads up to it has been said."""
        return self._asked < len(self._answers)


def _offer(legal: Sequence[ddz.Play | ddz.Bid]) -> ddz.Bid:
    return next(move for move in legal if isinstance(move, ddz.Bid))


def _passes(declined: ddz.Bid | None = None) -> list[str]:
    return [Language(code).move(ddz.PASS, declined) for code in LANGUAGES]


def _why_illegal(error: ddz.DdzError, language: Language) -> str:
    cards = language.cards
    match error.reason:
        case PlayReason.LEADER_PASSED:
            return language.say("A new trick begins here, so {passing} is not allowed.", passing=cards(ddz.PASS))
        case PlayReason.NOT_HELD:
            return language.say(
                "{cards} is not in the hand {hand}.", cards=cards(error.play.cards), hand=cards(error.hand)
            )
        case PlayReason.TOO_WEAK:
            return language.say(
                "{cards} doesn't beat {last}: {why}.",
                cards=cards(error.play.cards),
                last=cards(error.last),
                why=_cause(error),
            )
        case PlayReason.NOT_A_PLAY:
            return language.say("{cards} is not a play: {why}.", cards=cards(error.cards), why=_cause(error))
    return _cause(error)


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
