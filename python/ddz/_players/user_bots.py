"""A bot of the user's own: how it is found, made and called, and the global random generators that it may draw from."""

import importlib
import inspect
import os
import random
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from functools import cache, partial, reduce
from typing import Any

from ddz._players.errors import BotReason
from ddz.bots import make
from ddz_core.base.enums import Phase
from ddz_core.base.errors import ArgumentError, Message, printable
from ddz_core.game.bid import Bid
from ddz_core.game.game import View
from ddz_core.plays.play import Play

_ONE_AT_A_TIME = threading.RLock()
_bots_states: list[Callable[[], object]] = []  # each puts one generator where the bots left it


@contextmanager
def hosting() -> Iterator[None]:
    """For such bots' moves in the caller's process. What they print is no result.

    The caller's generators are set aside: those of `random`, NumPy and PyTorch.
    """
    with _ONE_AT_A_TIME, redirect_stdout(sys.stderr):
        callers = _swap(_bots_states)
        try:
            yield
        finally:
            _bots_states[:] = _swap(callers)


def _swap(states: list[Callable[[], object]]) -> list[Callable[[], object]]:
    import numpy as np

    before: list[Callable[[], object]] = [
        partial(random.setstate, random.getstate()),
        partial(np.random.set_state, np.random.get_state(legacy=False)),
    ]
    if torch := sys.modules.get("torch"):
        before.append(partial(torch.set_rng_state, torch.get_rng_state()))
        if torch.cuda.is_initialized():
            before.append(partial(torch.cuda.set_rng_state_all, torch.cuda.get_rng_state_all()))
    for restore in states:
        restore()
    return before


def seed_generators(seed: int) -> None:
    import numpy as np

    random.seed(seed)
    np.random.seed(seed % 2**32)
    if torch := sys.modules.get("torch"):
        torch.manual_seed(seed)


Act = Callable[[View], Any]

_MOST_SHOWN = 500  # characters of an exception's message
_MOST_LISTED = 40  # names that a module defines


class UserBot:
    """One whose kind is known. The kinds are those of BotSpec."""

    def __init__(self, name: str, found: Any, kind: str) -> None:
        self._kind, self.target = kind, found
        if kind == "douzero" and isinstance(found, Mapping):
            from ddz.compat.douzero import POSITIONS

            if not all(position in found for position in POSITIONS):
                raise ArgumentError(BotReason.MISSING_POSITION(positions=POSITIONS))
            self._kind, self.target = "douzero_factory", found.__getitem__
        elif not kind.endswith("factory"):
            if inspect.isclass(found):
                raise ArgumentError(BotReason.CLASS_FOR_BOT(name=name))
            self.target = getattr(found, "act", found)
        if not callable(self.target):
            raise ArgumentError(BotReason.NOT_CALLABLE(name=name, type=type(found).__name__))

    def seated(self, view: View, seed: int) -> Act | None:
        """Makes it afresh for one seat of one game. None if it needs its position, and the bidding isn't over."""
        if self._kind == "douzero_factory" and view.landlord is None:
            return None
        seed_generators(seed)
        act = self.target
        if self._kind.endswith("factory"):
            act = _act_of(self.target(seed if self._kind == "factory" else _position(view)))
            seed_generators(seed)  # again, since a factory with a cache draws from them only the first time
        return _DouZeroAgent(act).act if self._kind.startswith("douzero") else act


class GuessedBot:
    """A `module:callable` without a kind, which the names of its parameters then tell."""

    def __init__(self, name: str, found: Any) -> None:
        self.target = found.act if hasattr(found, "act") and not inspect.isclass(found) else found
        if not callable(self.target):
            raise ArgumentError(BotReason.NOT_CALLABLE(name=name, type=type(found).__name__))
        parameters = _parameters(self.target)
        needed = tuple(each.name for each in parameters if each.default is each.empty)
        self._wanted = {each.name for each in parameters} & {"position", "seed"}
        is_method = self.target is not found
        self._is_factory = not is_method and self._wanted.issuperset(needed)
        if not self._is_factory and (inspect.isclass(found) or len(needed) > 1):
            raise ArgumentError(BotReason.NEEDS_ARGUMENTS(name=name, parameters=needed))

    def seated(self, view: View, seed: int) -> Act | None:
        """As UserBot's."""
        bot, has_position = self.target, self._is_factory and "position" in self._wanted
        if self._is_factory:
            if has_position and view.landlord is None:
                return None
            offered = {"seed": seed, "position": _position(view)}
            seed_generators(seed)
            bot = bot(**{name: offered[name] for name in self._wanted})
        seed_generators(seed)
        act = _act_of(bot)
        first = next((each.name.lower() for each in _parameters(act)), "")
        return _DouZeroAgent(act).act if "info" in first or (has_position and first != "view") else act


@cache
def own_bot(name: str, kind: str | None = None) -> UserBot | GuessedBot:
    """The one that `module:callable` names."""
    return GuessedBot(name, _find(name)) if kind is None else UserBot(name, _find(name), kind)


def summary(error: BaseException) -> str:
    return f"{type(error).__name__}: {printable(str(error)[:_MOST_SHOWN])}".removesuffix(": ")


def described(error: BaseException) -> Message | str:
    """An exception of someone's code, and the line that raised it."""
    text: Message | str = summary(error)
    ours = (
        os.path.dirname(os.path.dirname(__file__)) + os.sep,
        os.path.dirname(importlib.__file__) + os.sep,
        "<frozen",
    )
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(ours) and "ddz_core" not in frame.filename
    ]
    if frames:
        text = BotReason.RAISED_AT(exception=text, file=printable(frames[-1].filename), line=frames[-1].lineno)
    if isinstance(error, AttributeError) and isinstance(error.obj, View):
        text = BotReason.WANTED_INFOSET(exception=text)
    return text


def _find(name: str) -> Any:
    module_name, _, path = name.partition(":")
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        reason = BotReason.CANT_IMPORT
        if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(f"{error.name}."):
            reason = BotReason.BAD_EFFORT if module_name.lower() == "search" else BotReason.NO_MODULE
        raise ArgumentError(reason(module=module_name, exception=described(error))) from None
    try:
        return reduce(getattr, path.split("."), module)
    except AttributeError:
        defined = tuple(
            key
            for key, value in vars(module).items()
            if not key.startswith("_") and getattr(value, "__module__", None) == module.__name__
        )
        if defined:
            message = BotReason.NOT_AMONG(module=module_name, path=path, defined=defined[:_MOST_LISTED])
        else:
            message = BotReason.NOT_IN_MODULE(module=module_name, path=path)
        raise ArgumentError(message) from None


def _parameters(function: Callable[..., object]) -> list[inspect.Parameter]:
    """Without *args and **kwargs. What is compiled, and doesn't say, is taken to need a view."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return [] if inspect.isclass(function) else [inspect.Parameter("view", inspect.Parameter.POSITIONAL_ONLY)]
    return [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]


def _act_of(made: Any) -> Act:
    act: Act = getattr(made, "act", made)
    if not callable(act):
        raise TypeError(f"it made {type(made).__name__}, which can't be called and has no method act")
    return act


def _position(view: View) -> str:
    from ddz.compat.douzero import POSITIONS  # here, since it loads NumPy, which our own bots don't need

    return POSITIONS[(view.seat - (view.landlord or 0)) % 3]


class Assisted:
    """A bot that can't make every move. `greedy` stands in for it, and those moves are counted."""

    stand_in_moves = 0

    def _stand_in(self, view: View) -> Play | Bid:
        self.stand_in_moves += 1
        return stand_in_move(view)


class _DouZeroAgent(Assisted):
    """DouZero has only the play of the cards."""

    def __init__(self, act: Callable[[Any], Any]) -> None:
        from ddz.compat.douzero import from_cards, to_infoset  # here, since it loads NumPy

        self._play: Act = lambda view: from_cards(act(to_infoset(view)))

    def act(self, view: View) -> object:
        return self._play(view) if view.phase == Phase.PLAYING else self._stand_in(view)


def stand_in_move(view: View) -> Play | Bid:
    return make("greedy", 0).act(view)
