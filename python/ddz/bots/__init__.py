"""Players that bid and play from a `View` alone, under any rule set."""

from ddz._formats.pickles import loader as _loader
from ddz.bots._bot import Bot
from ddz.bots._greedy import GreedyBot as _GreedyBot
from ddz.bots._names import split_effort as _split_effort
from ddz.bots._random import RandomBot as _RandomBot
from ddz.bots._reasons import MakeReason as _MakeReason
from ddz.bots._search import SearchBot as _SearchBot
from ddz_core.base.arguments import choice as _choice
from ddz_core.base.errors import ArgumentError as _ArgumentError

__all__ = ["NAMES", "Bot", "make"]

_BOTS = (_RandomBot, _GreedyBot, _SearchBot)

NAMES = tuple(bot.name for bot in _BOTS)


def make(name: str, seed: int | None = None, *, effort: int | None = None) -> Bot:
    """The bot of that name. Without a `seed` it draws one.

    `effort` is for "search": about how many positions it looks at for a move. The name may have it, as in
    "search:1000".
    """
    if isinstance(name, str):
        plain, named_effort = _split_effort(name)
        if named_effort is not None and effort is not None:
            raise _ArgumentError(_MakeReason.TWO_EFFORTS(name=name))
        name, effort = plain, effort if named_effort is None else named_effort
    bot = _BOTS[_choice(name, "a bot's name", NAMES)]
    if effort is None:
        return bot(seed)
    if bot is not _SearchBot:
        raise _ArgumentError(_MakeReason.TAKES_NO_EFFORT(name=name))
    return _SearchBot(seed, effort)


@_loader("Bot")
def _load(name: str, seed: int, effort: int | None) -> Bot:
    return make(name, seed, effort=effort)
