"""A game that is played elsewhere, as one seat has followed it from the deal."""

from collections.abc import Sequence
from dataclasses import dataclass

from ddz._service.context import Answer, Context
from ddz._service.errors import ServiceReason
from ddz._service.tables import table_fields
from ddz.analysis._advise import advice_fields
from ddz.analysis._budget import ADVICE_SECONDS
from ddz.analysis._seat_view import History, seat_view
from ddz.sessions._advisor import Advisor
from ddz_core.base.errors import DdzError, PositionError
from ddz_core.game.reasons import HistoryReason
from ddz_core.plays.rules import Rules


@dataclass(frozen=True, kw_only=True)
class Seat:
    """The `hand` is as dealt. Without a `landlord`, the `moves` start with the bids; any doubles come next."""

    hand: str
    seat: int
    landlord: int | None
    kitty: str | None
    first_bidder: int
    moves: Sequence[str]
    rules: Rules


def view(seat: Seat) -> Answer:
    """If the last move makes the seat the landlord, and no kitty is given, it is the table before that move."""
    advisor, needs_kitty = _followed(seat)
    return table_fields(advisor.view) | {"needs_kitty": needs_kitty}


def advise(context: Context, seat: Seat) -> Answer:
    advisor, needs_kitty = _followed(seat)
    if needs_kitty:
        raise PositionError(HistoryReason.KITTY_NEEDED(seat=seat.seat))
    return advice_fields(advisor.advice(time_limit=min(ADVICE_SECONDS, context.time_limit), progress=context.progress))


def _followed(seat: Seat) -> tuple[Advisor, bool]:
    kitty = None if seat.landlord is None else seat.kitty
    start = History(landlord=seat.landlord, kitty=kitty, first_bidder=seat.first_bidder, rules=seat.rules)
    advisor = Advisor(seat_view(seat.hand, seat.seat, start)[0])
    for number, move in enumerate(seat.moves, 1):
        try:
            landlord = advisor.landlord_after(move)
            if landlord == seat.seat and seat.kitty is None and number == len(seat.moves):
                return advisor, True
            advisor.step(move, kitty=None if landlord is None else seat.kitty)
        except DdzError as error:
            raise error.within(ServiceReason.AT_MOVE, number=number) from None
    return advisor, False
