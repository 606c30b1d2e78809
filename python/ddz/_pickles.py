"""`ddz._restore`, which pickles call: it makes a value from today's format. Older ones go through `_storage` first.

A pickle may hold a value of any subpackage, so this module stands above them all, and imports each on first need.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import reduce
from typing import Any

from ddz._solver.solutions import checked_progress, checked_solution
from ddz._storage.errors import PickleReason
from ddz._storage.migrations import migrated
from ddz_core.base.arguments import choice, wrong_type
from ddz_core.base.errors import (
    ArgumentError,
    DdzError,
    GeneralReason,
    Message,
    Reason,
    Wanted,
    loaded_reasons,
    message_of,
    rebuilt,
)
from ddz_core.game.bid import CALL, DOUBLE, ROB, SUPER_DOUBLE, Bid
from ddz_core.game.game import Game, View
from ddz_core.game.position import Position
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import PASS, Play
from ddz_core.plays.rules import Rules

_MOST_VERSIONS = 2**64 - 1


def _library_reasons() -> Iterator[Reason]:
    """Those that are loaded, and then those of every subpackage that a program can get an error from."""
    yield from loaded_reasons()
    import ddz._vecenv
    import ddz.analysis
    import ddz.arena
    import ddz.batch
    import ddz.botzone
    import ddz.puzzles
    import ddz.sessions
    import ddz.sheets  # noqa: F401
    import ddz_core.plays.notation  # noqa: F401

    yield from loaded_reasons()


def _reason(value: str) -> Reason:
    """One that this release lacks is "other"."""
    if not isinstance(value, str):
        raise wrong_type("reason", Wanted.STRING, value)
    return next((reason for reason in _library_reasons() if reason == value), GeneralReason.OTHER)


def _message(reason: str, values: dict[str, Any], text: str) -> Message:
    """It keeps its text if this release lacks the reason, or can't fill the template with these values."""
    message = _reason(reason)(**values)
    if message.reason == reason:
        with suppress(LookupError, TypeError, ValueError):
            str(message)
            return message
    return GeneralReason.OTHER(**{name: value for name, value in values.items() if name != "cause"} | {"text": text})


def _error(cls: type[DdzError], args: tuple[object, ...], message: Message) -> DdzError:
    if not issubclass(cls, DdzError) or not isinstance(message, Message):
        raise TypeError("it needs a class of error and a message")
    return rebuilt(cls, args, message)


def _named_bid(text: str) -> Bid:
    bids = CALL, ROB, DOUBLE, SUPER_DOUBLE
    return bids[choice(text, "bid", [str(bid) for bid in bids])]


def _view_from_table(table: dict[str, Any], moves: list[str]) -> View:
    return reduce(View.after, moves, View.from_table(**table))


def _bot(name: str, seed: int, effort: int | None, objective: str | None) -> object:
    from ddz.bots import make

    return make(name, seed, effort=effort, objective=objective)


def _vec_env(size: int, options: dict[str, Any], state: dict[str, Any] | None) -> object:
    from ddz._vecenv import VecEnv

    env = VecEnv(size, **options)
    if state is not None:
        env._games.resume(**state)
    return env


def _game_session(record: str, bot: str) -> object:
    from ddz.sessions import GameSession

    return GameSession.from_json(record, bot=bot)


def _play_along(start: Position, seat: int, moves: list[Play]) -> object:
    from ddz.sessions import PlayAlong

    return PlayAlong(start, seat=seat, moves=moves)


# By version and name, what loads the fields that `reduced` stores. Each goes through the checks of a public call.
LOADERS: dict[tuple[int, str], Callable[..., object]] = {
    (1, "Hand"): lambda cards: Hand(cards),
    (1, "PASS"): lambda: PASS,
    (1, "Play"): lambda kind, length, rank, cards: Play(kind, length=length, rank=rank, cards=cards),
    (3, "Rules"): lambda switches: Rules(**switches),
    (1, "Position"): lambda hands, landlord, turn, last, last_by, rules: Position(
        *hands, landlord=landlord, turn=turn, last=last, last_by=last_by, rules=rules
    ),
    (1, "Position.after"): Position.after,
    (1, "Bid"): Bid,
    (2, "Bid"): _named_bid,
    (1, "Game"): Game.from_json,
    (3, "View"): lambda fields: View(**fields),
    (1, "View.from_table"): _view_from_table,
    (1, "View.sample"): View.sample,
    (1, "Reason"): _reason,
    (1, "Message"): _message,
    (1, "DdzError"): _error,
    (3, "Solution"): checked_solution,
    (2, "Progress"): checked_progress,
    (2, "Bot"): _bot,
    (2, "VecEnv"): _vec_env,
    (1, "GameSession"): _game_session,
    (1, "PlayAlong"): _play_along,
}


def _restore(version: int, name: str, *fields: object) -> object:
    if type(version) is not int or not 0 <= version <= _MOST_VERSIONS or type(name) is not str:
        raise ArgumentError(PickleReason.UNNAMED())
    try:
        version, fields = migrated(version, name, fields)
        load = LOADERS.get((version, name))
        if load is None:
            raise ArgumentError(PickleReason.UNKNOWN(type=name, version=version))
        return load(*fields)
    except TypeError as error:
        raise ArgumentError(PickleReason.DAMAGED(type=name, detail=message_of(error))) from None


_restore.__module__ = "ddz"
