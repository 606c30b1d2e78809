"""Pickles of our values. Each is a call of `ddz._restore`, so that none names a private module or field."""

from collections.abc import Callable

from ddz._solver.solutions import Outcome, Progress, Solution
from ddz_core.base.arguments import choice, flag, integer, quoted, wrong_type
from ddz_core.base.errors import ArgumentError
from ddz_core.base.hooks import PICKLE_VERSION
from ddz_core.game.bid import Bid
from ddz_core.game.game import Game, View
from ddz_core.game.position import Position
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import PASS, Play
from ddz_core.plays.rules import Rules

_MOST = 2**64 - 1
_OUTCOMES = tuple(Outcome)


def _solution(outcome: str, move: Play | None, nodes: int, plays: int | None, line: object, shortest: bool) -> Solution:
    if not isinstance(move, Play | None):
        raise wrong_type("move", "a Play or None", move)
    if not isinstance(line, tuple) or not all(isinstance(play, Play) for play in line):
        raise wrong_type("line", "a tuple of Plays", line)
    return Solution(
        outcome=_OUTCOMES[choice(outcome, "outcome", _OUTCOMES)],
        move=move,
        nodes=integer(nodes, "nodes", 0, _MOST),
        plays_to_win=None if plays is None else integer(plays, "plays_to_win", 0, _MOST),
        line=line,
        is_shortest=flag(shortest, "is_shortest"),
    )


def _progress(seconds: float, nodes: int, done: int, total: int) -> Progress:
    if not isinstance(seconds, float):
        seconds = integer(seconds, "seconds", 0, _MOST)
    elif not seconds >= 0:
        raise ArgumentError(f"seconds must be 0 or more, not {seconds}")
    return Progress(
        seconds=seconds,
        nodes=integer(nodes, "nodes", 0, _MOST),
        moves_done=integer(done, "moves_done", 0, _MOST),
        moves_total=integer(total, "moves_total", 0, _MOST),
    )


def _bot(name: str, seed: int, effort: int | None) -> object:
    from ddz.bots import make  # here, since the bots load on first use

    return make(name, seed, effort=effort)


# Stored data: an entry is never changed or removed. Each goes through the checks of a public call.
_BUILDERS: dict[tuple[int, str], Callable[..., object]] = {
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
    (1, "Solution"): _solution,
    (1, "Progress"): _progress,
    (1, "Bot"): _bot,
}


def _restore(version: int, name: str, *fields: object) -> object:
    if type(version) is not int or not 0 <= version <= _MOST or type(name) is not str:
        raise ArgumentError("can't load a damaged pickle: it names no format and type")
    builder = _BUILDERS.get((version, name))
    if builder is None:
        raise ArgumentError(
            f"can't load a pickled {quoted(name)} of format {version}: this release of ddz writes format "
            f"{PICKLE_VERSION}, so the pickle is damaged or from a later one"
        )
    try:
        return builder(*fields)
    except TypeError as error:
        raise ArgumentError(f"can't load a damaged pickle of a {name}: {error}") from None


_restore.__module__ = "ddz"
