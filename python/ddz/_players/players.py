"""Who plays: which bot a name or an object means, how it is asked for its move, and what it may do wrong."""

import os
import pickle
import re
import weakref
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext
from functools import cached_property
from hashlib import blake2b
from math import inf, isinf
from time import perf_counter
from typing import Any, Literal, Self, get_args

from ddz._players.errors import BotError, BotReason
from ddz._players.user_bots import (
    Act,
    Assisted,
    GuessedBot,
    UserBot,
    described,
    hosting,
    own_bot,
    stand_in_move,
    summary,
)
from ddz.bots import LEVELS, NAMES, make
from ddz.bots._bots import MadeBot, Spec, read_spec
from ddz_core.base.arguments import wrong_type
from ddz_core.base.errors import ArgumentError, DdzError, Reason, printable
from ddz_core.game.actions import action_id
from ddz_core.game.bid import Bid
from ddz_core.game.game import Game, View
from ddz_core.plays.action_ids import all_plays
from ddz_core.plays.play import Play
from ddz_core.plays.rules import Rules

__all__ = ["BotError", "Entrant", "Player", "host_of"]

Kind = Literal["function", "factory", "douzero", "douzero_factory", "policy"]
KINDS: tuple[str, ...] = get_args(Kind)

# A program's name is `PROTOCOL:COMMAND`, and must come from the user, never from a file. Each protocol has its `game`.
PROTOCOLS = {"botzone": None, "botzone1": 1, "botzone2": 2}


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
            from ddz._players.botzone.program import Program, check_rules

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
            from ddz._players.botzone.program import TIME_LIMIT, Program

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


def host_of(*entrants: Entrant) -> AbstractContextManager[None]:
    """What their moves must be made in."""
    return nullcontext() if all(entrant.ours for entrant in entrants) else hosting()


def fault(reason: Reason, entrant: Entrant, view: View, /, **values: object) -> BotError:
    return BotError(BotReason.IN_VIEW(cause=reason(bot=entrant.name, seat=view.seat, **values), view=view))


class Player:
    """An entrant in one seat of one game. It sees nothing but that seat's views. Close it when the game ends."""

    def __init__(self, entrant: Entrant, seat: int, game_seed: int, time_limit: float = inf) -> None:
        self.entrant, self._seat, self._time_limit = entrant, seat, time_limit
        self._seed = derived(game_seed, "seat", seat)
        self._act: Act | None = None
        self._teardown = ExitStack()
        self._assisted: Assisted | None = None
        self.moves = self.stand_in_moves = 0
        self.seconds = 0.0

    def close(self) -> None:
        self._teardown.close()

    @property
    def is_set_up(self) -> bool:
        return self._act is not None

    def set_up(self, view: View) -> None:
        """Its first move does this too. It counts towards no move's time."""
        if self.entrant.is_program:  # a game may be dropped before its end
            weakref.finalize(self, self._teardown.close)
        try:
            self._act = self.entrant.seated(view, self._seed, self._teardown, self._time_limit)
        except (Exception, SystemExit) as error:
            raise fault(BotReason.RAISED, self.entrant, view, exception=described(error)) from error
        bot = getattr(self._act, "__self__", None)
        self._assisted = bot if isinstance(bot, Assisted) else None

    def move_in(self, game: Game) -> Play | Bid:
        """Makes its move, and gives that as the game read it."""
        view = game.view(self._seat)
        if self._act is None:
            self.set_up(view)
        if self.entrant.kind == "policy":
            return move_together([self], [game])[0]
        if self._act is None:
            answer, seconds = self._timed(stand_in_move, view, view)
            self.stand_in_moves += 1
        elif self._assisted is None:
            answer, seconds = self._timed(self._act, view, view)
        else:
            before = self._assisted.stand_in_moves  # one Program may have several seats
            answer, seconds = self._timed(self._act, view, view)
            self.stand_in_moves += self._assisted.stand_in_moves - before
        if answer is None:
            raise fault(BotReason.RETURNED_NONE, self.entrant, view)
        try:
            move = answer if isinstance(answer, Play) else game.parse_move(answer)
            game.step(move)
        except (DdzError, TypeError) as error:
            refusal = error.message if isinstance(error, DdzError) else printable(str(error))
            raise fault(BotReason.ILLEGAL_MOVE, self.entrant, view, refusal=refusal) from None
        self.moves += 1
        self.seconds += seconds
        return move

    def _timed(self, function: Callable[[Any], Any], shown: object, view: View) -> tuple[Any, float]:
        started = perf_counter()
        try:
            answer = function(shown)
        except (Exception, SystemExit) as error:
            if self.entrant.is_program and isinstance(error, BotError):
                raise fault(BotReason.FAILED, self.entrant, view, failure=error.message) from None
            raise fault(BotReason.RAISED, self.entrant, view, exception=described(error)) from error
        seconds = perf_counter() - started
        if seconds > self._time_limit:
            raise fault(BotReason.TOO_SLOW, self.entrant, view, seconds=self._time_limit)
        return answer, seconds


def move_together(players: Sequence[Player], games: Sequence[Game]) -> list[Play | Bid]:
    """Asks a policy once, for a move in each of the games. The players are its own, and are to move."""
    import numpy as np

    from ddz._vecenv import encode

    entrant, rules = players[0].entrant, games[0].rules
    views = [game.view(game.turn) for game in games]
    step = encode(views, features=entrant.features)
    answer, seconds = players[0]._timed(entrant.user_bot.target, step, views[0])
    try:
        ids = np.asarray(answer)
    except (TypeError, ValueError, RuntimeError) as error:  # such as a tensor on a GPU
        raise fault(BotReason.RAISED, entrant, views[0], exception=described(error)) from error
    if ids.shape != (len(games),) or ids.dtype.kind not in "iu":
        raise fault(BotReason.BAD_IDS, entrant, views[0], count=len(games), returned=f"{ids.dtype}{list(ids.shape)}")
    plays, moves = all_plays(rules), []
    for player, game, view, chosen in zip(players, games, views, ids.tolist(), strict=True):
        try:
            if 0 <= chosen < len(plays):
                move: Play | Bid = plays[chosen]
            else:
                move = {action_id(each, rules): each for each in view.legal_moves()}[chosen]
            game.step(move)
        except (KeyError, DdzError):
            raise fault(BotReason.ILLEGAL_ID, entrant, view, id=chosen) from None
        moves.append(move)
        player.moves += 1
        player.seconds += seconds / len(games)
    return moves


def derived(seed: int, *purpose: object) -> int:
    """The same on every platform, and no clue to `seed`. It has 53 bits, which any JSON reader keeps."""
    text = " ".join(map(str, (seed, *purpose)))
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "little") >> 11


def deal_seed(seed: int, number: int) -> int:
    """The seed of a match's deal, counted from 0. The first is the match's own, so that any deal can be run alone."""
    return derived(seed, "deal", number) if number else seed
