"""A bot of the user's own, from `module:callable`: how it is found, made and called."""

import importlib
import inspect
import os
import random
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache, reduce
from typing import Any

import ddz
import ddz.bots
from ddz._formats.text import printable

Act = Callable[[ddz.View], Any]

_POSITIONS = ("landlord", "landlord_down", "landlord_up")  # DouZero's, in playing order
_MOST_SHOWN = 500  # characters of an exception's message
_ONE_AT_A_TIME = threading.RLock()
_DASK_DRAWERS = ("dask.sizeof", "distributed.comm.core", "distributed.utils_comm")


@contextmanager
def hosting() -> Iterator[None]:
    """For a game with such bots. They share the global generators, and what they print is no result."""
    with _ONE_AT_A_TIME, redirect_stdout(sys.stderr):
        yield


class OwnBot:
    """A function from a view to a move, an object with such a method `act`, or what makes either."""

    def __init__(self, name: str) -> None:
        found = _find(name)
        self._target = found.act if hasattr(found, "act") and not inspect.isclass(found) else found
        if not callable(self._target):
            raise ddz.ArgumentError(f"{name} is {type(found).__name__}, which can't be called and has no method act")
        parameters = _parameters(self._target)
        needed = [each.name for each in parameters if each.default is each.empty]
        self._wanted = {each.name for each in parameters} & {"position", "seed"}
        is_method = self._target is not found
        self._is_maker = not is_method and self._wanted.issuperset(needed)
        if not self._is_maker and (inspect.isclass(found) or len(needed) > 1):
            raise ddz.ArgumentError(
                f"{name} needs {', '.join(needed)}; a bot takes just a view, and what makes one takes no more than "
                "position and seed, so wrap it in a function that supplies the rest"
            )

    def seated(self, view: ddz.View, seed: int) -> Act | None:
        """Makes it afresh for one seat of one game. None if it needs its position, and the bidding isn't over."""
        bot, has_position = self._target, self._is_maker and "position" in self._wanted
        if self._is_maker:
            if has_position and view.landlord is None:
                return None
            offered = {"seed": seed, "position": _POSITIONS[(view.seat - (view.landlord or 0)) % 3]}
            _seed_generators(seed)
            bot = bot(**{name: offered[name] for name in self._wanted})
        _seed_generators(seed)  # again, since a maker with a cache draws from them only the first time
        act: Act = getattr(bot, "act", bot)
        if not callable(act):
            raise TypeError(f"it made {type(bot).__name__}, which can't be called and has no method act")
        first = _first_parameter(act)
        return _for_douzero(act) if "info" in first or (has_position and first != "view") else act


own_bot = cache(OwnBot)


def described(error: BaseException) -> str:
    """An exception of someone's code, and the line that raised it."""
    text = f"{type(error).__name__}: {printable(str(error)[:_MOST_SHOWN])}".removesuffix(": ")
    ours = (os.path.dirname(ddz.__file__) + os.sep, os.path.dirname(importlib.__file__) + os.sep, "<frozen")
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(ours) and "ddz_core" not in frame.filename
    ]
    if frames:
        text += f" ({printable(frames[-1].filename)}, line {frames[-1].lineno})"
    if isinstance(error, AttributeError) and isinstance(error.obj, ddz.View):
        text += ". It was given a ddz.View; for DouZero's InfoSet, name the parameter infoset"
    return text


def _find(name: str) -> Any:
    module_name, _, path = name.partition(":")
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        message = f"can't import {module_name}: {described(error)}"
        if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(f"{error.name}."):
            message += (
                "; an effort is a whole number, as in search:1000"
                if module_name.lower() == "search"
                else "; a bot's module must be installed, or in the current folder"
            )
        raise ddz.ArgumentError(message) from None
    try:
        return reduce(getattr, path.split("."), module)
    except AttributeError:
        defined = [
            key
            for key, value in vars(module).items()
            if not key.startswith("_") and getattr(value, "__module__", None) == module.__name__
        ]
        listed = f"; it defines {', '.join(defined)[:_MOST_SHOWN]}" if defined else ""
        raise ddz.ArgumentError(f"the module {module_name} has no {path}{listed}") from None


def _parameters(function: Callable[..., object]) -> list[inspect.Parameter]:
    """Without *args and **kwargs. What is compiled, and doesn't say, is taken to need a view."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return [] if inspect.isclass(function) else [inspect.Parameter("view", inspect.Parameter.POSITIONAL_ONLY)]
    return [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]


def _first_parameter(function: Callable[..., object]) -> str:
    return next((each.name.lower() for each in _parameters(function)), "")


def _for_douzero(act: Callable[[Any], Any]) -> Act:
    from ddz.compat.douzero import from_cards, to_infoset

    def move(view: ddz.View) -> object:
        return stand_in_bid(view) if view.landlord is None else from_cards(act(to_infoset(view)))

    return move


def stand_in_bid(view: ddz.View) -> ddz.Play | ddz.Bid:
    """DouZero has no bidding, so `greedy` bids for its agents."""
    return ddz.bots.make("greedy", 0).act(view)


def _seed_generators(seed: int) -> None:
    import numpy as np

    _keep_dask_off_the_generator()
    random.seed(seed)
    np.random.seed(seed % 2**32)
    if torch := sys.modules.get("torch"):
        torch.manual_seed(seed)


def _keep_dask_off_the_generator() -> None:
    """Its threads would take a bot's numbers in the middle of a game, so it gets a generator of its own."""
    for module in map(sys.modules.get, _DASK_DRAWERS):
        if getattr(module, "random", None) is random:
            vars(module)["random"] = random.Random()
