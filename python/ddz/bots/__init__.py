"""Players that bid and play from a `View` alone, under any rule set."""

from typing import Literal as _Literal
from typing import overload as _overload

from ddz._formats.pickles import loader as _loader
from ddz.bots._bot import Bot
from ddz.bots._forecast import Forecast
from ddz.bots._greedy import GreedyBot as _GreedyBot
from ddz.bots._levels import LEVELS
from ddz.bots._levels import LevelBot as _LevelBot
from ddz.bots._levels import TopLevelBot as _TopLevelBot
from ddz.bots._names import read_spec as _read_spec
from ddz.bots._random import RandomBot as _RandomBot
from ddz.bots._reasons import MakeReason as _MakeReason
from ddz.bots._search import DEFAULT_EFFORT as _DEFAULT_EFFORT
from ddz.bots._search import SearchBot
from ddz_core.base.arguments import choice as _choice
from ddz_core.base.errors import ArgumentError as _ArgumentError

__all__ = ["LEVELS", "NAMES", "Bot", "Forecast", "SearchBot", "make"]

NAMES = (_RandomBot.name, _GreedyBot.name, SearchBot.name)


@_overload
def make(
    name: _Literal["search"], seed: int | None = None, *, effort: int | None = None, objective: str | None = None
) -> SearchBot: ...
@_overload
def make(name: _Literal["level5"], seed: int | None = None) -> _TopLevelBot: ...
@_overload
def make(name: str, seed: int | None = None, *, effort: int | None = None, objective: str | None = None) -> Bot: ...
def make(name: str, seed: int | None = None, *, effort: int | None = None, objective: str | None = None) -> Bot:
    """The bot of that name, one of `NAMES` or `LEVELS`. Without a `seed` it draws one.

    The options are those of `SearchBot`, and only "search" takes them. The name may have them, as in "search:1000",
    "search+score" or "search:1000+score".
    """
    if isinstance(name, str):
        spec = _read_spec(name)
        if spec.effort is not None and effort is not None:
            raise _ArgumentError(_MakeReason.TWO_EFFORTS(name=name))
        if spec.objective is not None and objective is not None:
            raise _ArgumentError(_MakeReason.TWO_OBJECTIVES(name=name))
        name = spec.name
        effort, objective = effort if spec.effort is None else spec.effort, spec.objective or objective
    _choice(name, "a bot's name", NAMES + LEVELS)
    if name == SearchBot.name:
        effort, objective = _DEFAULT_EFFORT if effort is None else effort, "win" if objective is None else objective
        return SearchBot(seed, effort=effort, objective=objective)
    if effort is not None:
        raise _ArgumentError(_MakeReason.TAKES_NO_EFFORT(name=name))
    if objective is not None:
        raise _ArgumentError(_MakeReason.TAKES_NO_OBJECTIVE(name=name))
    if name == _TopLevelBot.name:
        return _TopLevelBot(seed)
    if name in LEVELS:
        return _LevelBot(name, seed)
    return _RandomBot(seed) if name == _RandomBot.name else _GreedyBot(seed)


@_loader("Bot")
@_loader("Bot", version=2)
def _load(name: str, seed: int, effort: int | None, objective: str | None = None) -> Bot:
    return make(name, seed, effort=effort, objective=objective)
