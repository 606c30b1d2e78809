"""A game that is played elsewhere, followed turn by turn from one seat."""

from collections import Counter
from contextlib import suppress
from functools import reduce
from typing import Any, Self

from ddz._notation.players import seat_of_role, seats_called
from ddz._policy.budget import AUTO, TimeLimit
from ddz._policy.rule_choice import under
from ddz._solver.search import Report
from ddz.analysis._advise import GameAdvice, advise
from ddz.analysis._seat_view import Cards, Move
from ddz.sessions._errors import SessionReason
from ddz_core.base.arguments import wrong_type
from ddz_core.base.errors import ArgumentError, IllegalPlayError, PositionError, Wanted
from ddz_core.game.bid import Bid
from ddz_core.game.errors import HistoryReason
from ddz_core.game.game import View, table_of, told_cards
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import Play
from ddz_core.plays.rules import Rules


class Advisor:
    """Follows a game from a seat's `view`, which is all its state: even moves from before it was made can be undone."""

    __module__ = "ddz.sessions"

    def __init__(self, view: View) -> None:
        if not isinstance(view, View):
            raise wrong_type("view", Wanted.VIEW, view)
        self._view = view

    @property
    def view(self) -> View:
        return self._view

    def landlord_after(self, move: Move) -> int | None:
        """The seat that takes the kitty if this move ends the bidding; else None. Raises if it can't be made."""
        try:
            after = self._view.after(move)
        except ArgumentError as error:
            if error.reason != HistoryReason.KITTY_NEEDED:
                raise
            return int(error.values["seat"])
        return after.landlord if self._view.landlord is None else None

    def step(self, move: Move, *, kitty: Cards | None = None) -> None:
        """Makes a move for whoever is to move. `kitty` goes with the last bid, and is needed for a hand in view."""
        self._view = self._view.after(move, kitty=kitty)

    def with_rules(self, rules: Rules | str) -> Self:
        """The same session under other rules. Raises if they refuse a move that has been made."""
        return type(self)(under(self._view, rules))

    def undo(self) -> Play | Bid:
        """Takes back the last move, whoever made it, and returns it. It goes no further back than a table."""
        view = self._view
        self._view = _before_last_move(view) if view.has_history else _before_last_move_since_table(view)
        return (*view.bids, *view.doubles, *view.moves)[-1]

    def advice(
        self,
        *,
        objective: str = "win",
        effort: int | None = None,
        seed: int = 0,
        time_limit: TimeLimit = AUTO,
        node_limit: int | None = None,
        progress: Report | None = None,
    ) -> GameAdvice:
        """As `ddz.advise` of the view."""
        return advise(
            self._view,
            objective=objective,
            effort=effort,
            seed=seed,
            time_limit=time_limit,
            node_limit=node_limit,
            progress=progress,
        )

    def __repr__(self) -> str:
        return f"ddz.sessions.Advisor({self._view!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Advisor, (self._view,)


def _before_last_move(view: View) -> View:
    names = ("seat", "landlord", "kitty", "first_bidder", "bids", "doubles", "moves", "shown", "rules")
    fields: dict[str, Any] = {name: getattr(view, name) for name in names}
    name = next((name for name in ("moves", "doubles", "bids") if fields[name]), None)
    if name is None:
        raise IllegalPlayError(SessionReason.NO_MOVE_MADE())
    *fields[name], move = fields[name]
    hands = {seat: Hand(cards) for seat, cards in told_cards(view).items()} | {view.seat: view.hand}
    in_view = {view.seat, *view.shown}
    if name == "bids":
        fields |= {"landlord": None, "kitty": None}
        if view.landlord in in_view and view.kitty is None:
            raise IllegalPlayError(SessionReason.KITTY_NOT_KNOWN())
        if view.landlord in hands:
            taken = Counter(str(view.kitty or hands[view.landlord]))  # if it isn't known, any card may be the kitty's
            hands[view.landlord] = Hand("".join((Counter(str(hands[view.landlord])) - taken).elements()))
    elif name == "moves" and (mover := (view.turn - 1) % 3) in in_view:
        hands[mover] = hands.get(mover, Hand()) + move
    return View(hand=hands.pop(view.seat), known=hands, bid=None if view.bids else view.bid, **fields)


def _before_last_move_since_table(view: View) -> View:
    table, moves = table_of(view)
    if not moves:
        raise IllegalPlayError(SessionReason.NO_MOVE_MADE())
    return reduce(View.after, moves[:-1], View.from_table(**table))


def seats_named(place: str, landlord: int | None, has_bids: bool) -> tuple[int, int | None]:
    """The person's seat, from its number or their role, and the landlord's, which for a role is 0 by default."""
    with suppress(ValueError):
        return int(place), landlord
    if (seat := seat_of_role(place, landlord or 0)) is None:
        raise ArgumentError(SessionReason.NOT_A_SEAT(argument="seat", text=place))
    if has_bids:
        raise ArgumentError(SessionReason.ROLE_WITH_BIDS(argument="seat"))
    return seat, landlord or 0


def seat_named(place: str, me: int, landlord: int | None, argument: str) -> int:
    """Any seat, from its number or a role, for a person who sits at `me`. "Next" must not be able to mean two."""
    with suppress(ValueError):
        return int(place)
    seats = seats_called(place, me, landlord)
    if len(seats) != 1:
        raise ArgumentError(SessionReason.NOT_ONE_SEAT(argument=argument, text=place))
    return seats.pop()


def check_turn(view: View) -> None:
    """Raises unless the seat has a move to be advised."""
    if view.is_over:
        raise PositionError(SessionReason.NOTHING_TO_ADVISE())
    if view.turn != view.seat:
        raise PositionError(SessionReason.OTHER_SEATS_TURN(turn=view.turn, seat=view.seat))
