"""Which bot is meant: a name as on the command line, or an object and its kind."""

import os
import pickle
import re
from contextlib import ExitStack
from functools import cached_property
from math import isinf
from typing import Any, Literal, Self, get_args

from ddz._formats.printable import printable
from ddz._players.errors import BotReason
from ddz._players.global_rngs import hosting
from ddz._players.programs import PROTOCOLS, TIME_LIMIT, Program, check_rules
from ddz._players.user_bots import Act, GuessedBot, UserBot, own_bot, summary
from ddz.bots import LEVELS, NAMES, make
from ddz.bots._bot import MadeBot
from ddz.bots._names import Spec, read_spec
from ddz_core.base.arguments import wrong_type
from ddz_core.base.errors import ArgumentError
from ddz_core.game.game import View
from ddz_core.plays.rules import Rules

Kind = Literal["function", "factory", "douzero", "douzero_factory", "policy"]
KINDS: tuple[str, ...] = get_args(Kind)


class Entrant:
    """A bot that can be seated, in this process or another. `ddz.arena.BotSpec` describes the arguments.

    A name imports and runs nothing until it is loaded: a module may be only where the games are played.
    """

    def __init__(
        self, bot: object, kind: str | None = None, name: str | None = None, features: Any = "douzero"
    ) -> None:
        self._bot: Any = bot
        self._made: Spec | None = None  # a name and an effort, for `ddz.bots.make`
        self._user_bot: UserBot | GuessedBot | None = None
        self.kind, self.features = kind, features
        self.is_object = not isinstance(bot, str)
        if isinstance(bot, str):
            shown = self._parse(bot)
        elif callable(bot) or hasattr(bot, "act") or kind == "douzero":
            shown, self.kind = _name_of(bot), kind or "function"
        else:
            raise wrong_type("bot", BotReason.WANTED_BOT, bot)
        self.name = printable(name or shown)
        if self.is_object:
            self._user_bot = UserBot(self.name, bot, self.kind or "function")

    @classmethod
    def named(cls, name: str) -> Self:
        return cls(name)

    @property
    def ours(self) -> str | None:
        """Its name among `ddz.bots.NAMES` and `LEVELS`. None if it runs the user's code, or a program."""
        if self._made:
            return self._made.name
        return self._bot.name if isinstance(self._bot, MadeBot) and self.kind == "function" else None

    @property
    def is_program(self) -> bool:
        return self.kind in PROTOCOLS

    def load(self) -> None:
        """Raises ArgumentError if it can't be found."""
        if not (self._user_bot or self.ours or self.is_program):
            with hosting():
                self._user_bot = self._loaded()

    def check_rules(self, rules: Rules) -> None:
        """Raises ArgumentError if it can't play under them."""
        if self.is_program:
            Program(self._bot)  # which checks the command, and starts nothing
            check_rules(rules)

    def seated(self, view: View, seed: int, teardown: ExitStack, time_limit: float) -> Act | None:
        """Sets it up for one seat of one game. None if that must wait until the landlord is known."""
        if self._made:
            return make(self._made.name, seed, effort=self._made.effort, objective=self._made.objective).act
        if self.ours:
            act: Act = self._bot.act
            return act
        if self.is_program:
            seconds = TIME_LIMIT if isinf(time_limit) else time_limit
            program = Program(self._bot, game=PROTOCOLS[str(self.kind)], time_limit=seconds)
            teardown.callback(program.close)
            return program.act
        return self.user_bot.seated(view, seed)

    @property
    def user_bot(self) -> UserBot | GuessedBot:
        self._user_bot = self._user_bot or self._loaded()
        return self._user_bot

    def _loaded(self) -> UserBot | GuessedBot:
        if not self.is_object:
            return own_bot(self._bot, self.kind)
        try:
            bot = pickle.loads(self._bot)
        except Exception as error:
            raise ArgumentError(BotReason.CANT_PICKLE(name=self.name, exception=summary(error))) from error
        return UserBot(self.name, bot, str(self.kind))

    @cached_property
    def pickled(self) -> Any:
        """What another process is sent. A user's object goes as bytes, which only `load` opens."""
        if self.ours or not self.is_object or isinstance(self._bot, bytes):
            return self._bot
        # Unlike pickle, it takes lambdas, closures, and what a script or a notebook defines.
        import cloudpickle  # type: ignore[import-untyped]

        try:
            return cloudpickle.dumps(self._bot)
        except Exception as error:
            raise ArgumentError(BotReason.CANT_PICKLE(name=self.name, exception=summary(error))) from error

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_bot": self.pickled, "_user_bot": None}

    def _parse(self, text: str) -> str:
        """Sets what the name says, and gives it as results show it."""
        prefix, _, rest = text.partition(":")
        said = None
        if (ours := read_spec(text.lower())).name in NAMES + LEVELS:
            make(ours.name, 0, effort=ours.effort, objective=ours.objective)
            self._made, said, text = ours, "function", text.lower()
        elif prefix in PROTOCOLS and rest and not (_is_dotted(rest) and os.path.isfile(f"{prefix}.py")):
            self._bot, said = rest, prefix
        elif prefix in KINDS and ":" in rest:
            self._bot, said = _checked(rest), prefix
        else:
            _checked(text)
        if said and self.kind not in (None, said):
            raise ArgumentError(BotReason.KIND_OF_OURS(name=text))
        self.kind = said or self.kind
        return text


def _name_of(bot: object) -> str:
    if isinstance(bot, MadeBot):
        return bot.spec
    return str(getattr(bot, "__name__", type(bot).__name__))


def _is_dotted(text: str) -> bool:
    return all(part.isidentifier() for part in text.split("."))


def _checked(name: str) -> str:
    """It must have the form `module:callable`."""
    module, _, rest = name.partition(":")
    if module.endswith(".py") or "/" in name or "\\" in name or (not rest and os.path.isfile(f"{module}.py")):
        dotted, function = re.sub(r"[/\\]", ".", os.path.normpath(module).removesuffix(".py")), rest or "act"
        if _is_dotted(dotted) and _is_dotted(function):
            raise ArgumentError(BotReason.FILE_FOR_MODULE(name=name, function=function, spec=f"{dotted}:{function}"))
        raise ArgumentError(BotReason.FILE_ELSEWHERE(name=name))
    if not (_is_dotted(module) and _is_dotted(rest)):
        raise ArgumentError(BotReason.NO_SUCH_BOT(name=name, names=NAMES + LEVELS))
    return name
