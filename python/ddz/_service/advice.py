"""The calls on a game that is played elsewhere, and followed from one seat."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from ddz._policy.budget import ADVICE_NODES
from ddz._service.context import Context, Moves, at_move, offering_other_rules
from ddz._service.errors import ServiceReason
from ddz._service.tables import SEATS, GameRulesJson, Shown, TableJson, by_seat, multipliers
from ddz._shapes.analysis import AdviceJson
from ddz._shapes.declaring import Length, inline, shape
from ddz.analysis._advise import advise
from ddz.analysis._seat_view import History, read_view
from ddz.sessions._advisor import Advisor
from ddz_core.base.errors import ArgumentError, PositionError
from ddz_core.game.errors import HistoryReason
from ddz_core.game.game import View
from ddz_core.plays.rules import Rules


@shape
class KnownJson:
    """Cards that another seat holds before the request's `moves`."""

    seat: int
    cards: str


@shape
class GivenTableJson:
    """What an app shows when the seat is to move, as `ddz.View.from_table` takes it."""

    unseen: Annotated[str, "The card counter: all that the other two hold."]
    hand_sizes: Annotated[Sequence[int], Length(len(SEATS), least=len(SEATS))]
    last: Annotated[str | None, "The play to beat."] = None
    last_by: int | None = None


@shape
class SeatRequest:
    """A game that is played elsewhere, as one seat has followed it from the deal, or from a `table`."""

    hand: Annotated[str, "As dealt; the landlord's may have the kitty in it. With a `table`, as it is then."]
    seat: int = 0
    landlord: Annotated[int | None, "Without it, the moves start with the bids."] = None
    kitty: str | None = None
    first_bidder: int = 0
    table: Annotated[GivenTableJson | None, "The moves start there. It needs the `landlord`."] = None
    shown: Shown = ()
    known: Annotated[Sequence[KnownJson], Length(2), "A shown hand, as dealt. With a `table`, any cards."] = ()
    moves: Annotated[Moves, "Any bids, then any doubles, and then the plays."] = ()
    rules: GameRulesJson = inline()


@shape
class SeatTableJson:
    table: TableJson = inline()
    needs_kitty: Annotated[bool, "The last move makes the seat the landlord. It isn't made until the kitty is given."]


def view(_context: Context, request: SeatRequest) -> SeatTableJson:
    """A game elsewhere, as one seat sees it after these moves."""
    seen, needs_kitty = _followed(request)
    return SeatTableJson(table=TableJson.of(seen), needs_kitty=needs_kitty)


def advise_seat(context: Context, request: SeatRequest) -> AdviceJson:
    """That seat's moves with their chances, and what the others probably hold, as `ddz advise --json` prints it."""
    seen, needs_kitty = _followed(request)
    if needs_kitty:
        raise PositionError(HistoryReason.KITTY_NEEDED(seat=request.seat))
    advice = advise(seen, node_limit=ADVICE_NODES, time_limit=context.time_limit, progress=context.report)
    return AdviceJson.of(advice, context.wording.sentence)


def _followed(request: SeatRequest) -> tuple[View, bool]:
    """The seat's view, and whether the last move waits for the kitty."""
    return offering_other_rules(request.rules.to_rules(), partial(_followed_under, request))


def _start(request: SeatRequest, rules: Rules) -> View:
    known = by_seat(((each.seat, each.cards) for each in request.known), "known")
    if (table := request.table) is None:
        history = History(
            landlord=request.landlord,
            kitty=None if request.landlord is None else request.kitty,
            first_bidder=request.first_bidder,
            shown=multipliers(request.shown),
            known=known,
            rules=rules,
        )
        return read_view(request.hand, request.seat, history)
    if request.landlord is None:
        raise ArgumentError(ServiceReason.MISSING_FIELD(field="landlord"))
    for name in "kitty", "first_bidder", "shown":
        if getattr(request, name):
            raise ArgumentError(ServiceReason.FIELDS_DISAGREE(field=name, other="table"))
    return View.from_table(
        seat=request.seat,
        hand=request.hand,
        landlord=request.landlord,
        unseen=table.unseen,
        hand_sizes=table.hand_sizes,
        last=table.last,
        last_by=table.last_by,
        known=known,
        rules=rules,
    )


def _followed_under(request: SeatRequest, rules: Rules) -> tuple[View, bool]:
    advisor = Advisor(_start(request, rules))
    for number, move in enumerate(request.moves, 1):
        with at_move(number):
            landlord = advisor.landlord_after(move)
            if landlord == request.seat and request.kitty is None and number == len(request.moves):
                return advisor.view, True
            advisor.step(move, kitty=None if landlord is None else request.kitty)
    return advisor.view, False
