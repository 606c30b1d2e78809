"""Pickles of our values. Each is a call of `ddz._restore`, so that none names a private module or field."""

from collections.abc import Callable

from ddz._solutions import Outcome, Progress, Solution
from ddz_core.bids import Bid
from ddz_core.errors import ArgumentError
from ddz_core.game import Game, View
from ddz_core.hand import Hand
from ddz_core.hooks import PICKLE_VERSION
from ddz_core.plays import PASS, Play
from ddz_core.position import Position
from ddz_core.rules import Rules

# Stored data: an entry is never changed or removed. Each goes through the checks of a public call.
_BUILDERS: dict[tuple[int, str], Callable[..., object]] = {
    (1, "Hand"): Hand,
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
    (1, "Solution"): lambda outcome, move, nodes, plays, line, shortest: Solution(
        outcome=Outcome(outcome), move=move, nodes=nodes, plays_to_win=plays, line=line, is_shortest=shortest
    ),
    (1, "Progress"): lambda seconds, nodes, done, total: Progress(
        seconds=seconds, nodes=nodes, moves_done=done, moves_total=total
    ),
}


def _restore(version: int, name: str, *fields: object) -> object:
    builder = _BUILDERS.get((version, name))
    if builder is None:
        raise ArgumentError(
            f"can't load a pickled {name} of format {version}: this release of ddz writes format {PICKLE_VERSION}, "
            "so the pickle is damaged or from a later one"
        )
    return builder(*fields)


_restore.__module__ = "ddz"
