"""A move as a page needs it, which knows no rule."""

from collections.abc import Iterable

from ddz._service.context import Answer
from ddz_core.game.bid import Bid
from ddz_core.plays.play import PASS, Play

Move = Play | Bid


def move_fields(move: Move, legal: Iterable[Move] = ()) -> Answer:
    """A pass that is among `legal` bids also says which kind of bid it declines."""
    if isinstance(move, Bid):
        return {"move": move, "cards": "", "kind": _kind_of(move)}
    fields: Answer = {"move": move, "cards": move.cards, "kind": move.kind}
    declined = next((each for each in legal if isinstance(each, Bid)), None) if move == PASS else None
    return fields if declined is None else fields | {"declines": _kind_of(declined)}


def legal_fields(legal: Iterable[Move]) -> list[Answer]:
    legal = list(legal)
    return [move_fields(move, legal) for move in legal]


def _kind_of(bid: Bid) -> str:
    return "bid" if bid.value else str(bid)
