"""Pickles of our values. Each is a call of `ddz._restore`, so that none names a private module or field.

The loaders of the core's types are here. A higher layer adds its own with `@loader`.
"""

from collections.abc import Callable
from importlib import import_module
from typing import TypeVar

from ddz._formats.pickle_reasons import PickleReason
from ddz_core.base.arguments import choice
from ddz_core.base.errors import ArgumentError, message_of
from ddz_core.game.bid import CALL, DOUBLE, ROB, Bid
from ddz_core.game.game import Game, View
from ddz_core.game.position import Position
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import PASS, Play
from ddz_core.plays.rules import Rules

_MOST = 2**64 - 1

# Stored data: an entry is never changed or removed. Each goes through the checks of a public call.
LOADERS: dict[tuple[int, str], Callable[..., object]] = {
    (1, "Hand"): lambda cards: Hand(cards),
    (1, "PASS"): lambda: PASS,
    (1, "Play"): lambda kind, length, rank, cards: Play(kind, length=length, rank=rank, cards=cards),
    (1, "Rules"): lambda fields: Rules(**fields),
    (1, "Position"): lambda hands, landlord, turn, last, last_by, rules: Position(
        *hands, landlord=landlord, turn=turn, last=last, last_by=last_by, rules=rules
    ),
    (1, "Position.after"): Position.after,
    (1, "Bid"): Bid,
    (1, "Game"): Game.from_json,
    (1, "View"): lambda seat, hand, landlord, kitty, first, bids, moves, rules: View(
        seat=seat, hand=hand, landlord=landlord, kitty=kitty, first_bidder=first, bids=bids, moves=moves, rules=rules
    ),
    # Only for what version 1 can't hold: robbing, doubling and a given bid.
    (2, "Rules"): lambda fields: Rules(**fields),
    (2, "Bid"): lambda text: (CALL, ROB, DOUBLE)[choice(text, "bid", ("call", "rob", "double"))],
    (2, "View"): lambda fields: View(**fields),
}


# By the name of a type, the module that adds its loader, for those that `import ddz` leaves until their first use.
LAZY_LOADERS: dict[str, str] = dict.fromkeys(("Reason", "Message", "DdzError"), "ddz._formats.error_pickles")

_Load = TypeVar("_Load", bound=Callable[..., object])


def loader(name: str, version: int = 1) -> Callable[[_Load], _Load]:
    """Makes a function the one that loads what `reduced(name, *fields, version=version)` stores."""

    def add(load: _Load) -> _Load:
        LOADERS[version, name] = load
        return load

    return add


def restore(version: int, name: str, *fields: object) -> object:
    if type(version) is not int or not 0 <= version <= _MOST or type(name) is not str:
        raise ArgumentError(PickleReason.UNNAMED())
    if name in LAZY_LOADERS:
        import_module(LAZY_LOADERS[name])
    load = LOADERS.get((version, name))
    if load is None:
        raise ArgumentError(PickleReason.UNKNOWN(type=name, version=version))
    try:
        return load(*fields)
    except TypeError as error:
        raise ArgumentError(PickleReason.DAMAGED(type=name, detail=message_of(error))) from None


restore.__module__, restore.__qualname__ = "ddz", "_restore"
