"""One seat's view of a game elsewhere, from a hand and a history as a person gives them."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any, TypeAlias

from ddz._notation.moves import listed_moves, split_moves, split_words
from ddz._notation.players import seats_called
from ddz.analysis._errors import AnalysisReason
from ddz_core.base.arguments import integer, wrong_type
from ddz_core.base.enums import Phase
from ddz_core.base.errors import DdzError, IllegalPlayError, Message, NotationError, PositionError, Subject
from ddz_core.game.bid import Bid
from ddz_core.game.bid_names import bid_named
from ddz_core.game.deal_sizes import DEALT, KITTY, SEATS
from ddz_core.game.errors import HistoryReason
from ddz_core.game.game import Game, View
from ddz_core.plays.errors import PlayReason
from ddz_core.plays.hand import Hand
from ddz_core.plays.legal import readings
from ddz_core.plays.play import PASS, Play
from ddz_core.plays.rules import Rules

MOST_MOVES = 200  # more than a game has

Cards: TypeAlias = Hand | Play | str
Move: TypeAlias = Cards | Bid
Moves: TypeAlias = Sequence[Move] | str

_ANY_DEAL = [Hand.from_ids(range(seat * DEALT, (seat + 1) * DEALT)) for seat in range(SEATS)]


@dataclass(frozen=True, kw_only=True)
class History:
    """What all the seats have seen. The names are those of `ddz.View`, but a shown hand may be as dealt."""

    landlord: int | None = None
    bid: int | None = None
    kitty: Cards | None = None
    first_bidder: int = 0
    bids: Moves = ()
    doubles: Moves = ()
    moves: Moves = ()
    shown: Mapping[int, int] | None = None
    known: Mapping[int, Cards] | None = None
    rules: Rules | str = "house"


def read_view(hand: Cards, seat: int, history: History) -> View:
    """The hand is as it is now, or as dealt: the landlord's with the kitty or, if that is given, without.

    17 cards that fit both readings are refused. The error has the two hands of 20, `if_dealt` and `if_now`, so that a
    dialogue can ask, and come back with one of them.
    """
    hand, seat = Hand(hand), integer(seat, Subject.SEAT(argument="seat"), 0, 2, PositionError)
    bids = [_as_bid(bid) for bid in _listed(history.bids, "bids")]
    doubles, (moves, labels) = _listed(history.doubles, "doubles"), labelled_moves(history.moves)
    has_bidding = bool(bids) or any(_bid_in(move) not in (None, "double", "super double") for move in moves[:SEATS])
    given = seat if history.landlord is None and not has_bidding and len(hand) > DEALT else history.landlord

    table = Game(
        hands=_ANY_DEAL, landlord=None if has_bidding else given, first_bidder=history.first_bidder, rules=history.rules
    )
    skipped = 0  # the bids and the doubles may also stand at the start of the moves
    for name, said, phase in ("bids", bids, Phase.BIDDING), ("doubles", doubles, Phase.DOUBLING):
        for at, move in enumerate(said):
            with _at_item(name, at, move):
                if table.phase != phase:
                    raise IllegalPlayError(_mistimed(phase, table))
                table.step(move)
        while table.phase == phase and skipped < len(moves) and _is_said(moves[skipped]):
            with _at_item("moves", skipped, moves[skipped]):
                _check_label(labels[skipped], table, seat)
                table.step(moves[skipped])
            skipped += 1
    if skipped < len(moves) and table.phase in (Phase.BIDDING, Phase.DOUBLING):
        raise IllegalPlayError(_mistimed(Phase.PLAYING, table))

    start = partial(
        View,
        seat=seat,
        landlord=given,
        bid=history.bid,
        kitty=history.kitty,
        first_bidder=history.first_bidder,
        bids=table.bids,
        doubles=table.doubles,
        rules=history.rules,
    )
    own = range(len(moves))[skipped + (seat - (table.landlord or 0)) % SEATS :: SEATS]
    views, errors = {}, []
    for parts in _as_dealt(hand, seat == table.landlord, history.kitty, {at: moves[at] for at in own}):
        try:
            view = start(hand=(whole := sum(parts, Hand())))
            for at in range(skipped, len(moves)):
                with _at_item("moves", at, moves[at]):
                    _check_label(labels[at], view, seat)
                    view = view.after(moves[at])
            views[whole] = view
        except DdzError as error:
            errors.append(error)
    if not views:
        raise errors[0]
    if len(views) > 1:
        if_now, if_dealt = views
        raise PositionError(AnalysisReason.HAND_DEALT_OR_NOW(if_dealt=if_dealt, if_now=if_now))
    view = views.popitem()[1]
    return view if history.shown is None and history.known is None else _with_known(view, history)


def _with_known(view: View, history: History) -> View:
    """A shown hand is read as it is now, and as dealt. Any other known cards are held now."""
    names = ("seat", "hand", "landlord", "kitty", "first_bidder", "bids", "doubles", "moves", "rules")
    fields: dict[str, Any] = {name: getattr(view, name) for name in names} | {"bid": history.bid}
    shown, known = Game(seed=0, shown=history.shown).shown, history.known
    if not isinstance(known, Mapping):
        return View(**fields, shown=shown, known=known)
    ways = [_as_now(view, seat, Hand(cards)) if seat in shown else [cards] for seat, cards in known.items()]
    views, errors = [], []
    for hands in product(*ways):
        try:
            views.append(View(**fields, shown=shown, known=dict(zip(known, hands, strict=True))))
        except DdzError as error:
            errors.append(error)
    if len(set(views)) > 1:
        raise PositionError(HistoryReason.SHOWN_DEALT_OR_NOW(seat=view.landlord))
    if not views:
        raise errors[0]
    return views[0]


def _as_now(view: View, seat: int, hand: Hand) -> list[Cards]:
    """What is left of a shown hand, in each way that it can be read. If there is none, it stays, to be refused."""
    whole = view.hand_sizes[seat] + len(view.played[seat])
    ways: list[Cards] = [hand] if len(hand) == view.hand_sizes[seat] else []
    kitty = view.kitty if len(hand) == DEALT and seat == view.landlord and view.kitty else Hand()
    if len(hand) + len(kitty) == whole:
        try:
            ways.append(hand + kitty - view.played[seat])
        except DdzError:
            if not ways:
                raise PositionError(HistoryReason.SHOWN_LACKS(seat=seat, played=view.played[seat])) from None
    return ways or [hand]


def _as_dealt(hand: Hand, is_landlord: bool, kitty: Cards | None, own: dict[int, Move]) -> list[list[Hand]]:
    """A hand read as it is now, and then as dealt: each is the parts of what the seat held at the first lead."""
    whole = DEALT + KITTY * is_landlord
    if len(hand) == whole:
        return [[hand]]
    played = []
    for at, move in own.items():
        with _at_item("moves", at, move):
            played.append(Hand() if isinstance(move, Bid) or _is_said(move) else Hand(move))
    left = whole - sum(map(len, played))
    ways = [[hand, *played]] if len(hand) == left else []
    if len(hand) == DEALT and kitty is not None:
        ways.append([hand, Hand(kitty)])
    if ways:
        return ways
    if len(hand) == DEALT:
        raise PositionError(AnalysisReason.HAND_LACKS_KITTY(argument="kitty"))
    if left == whole:
        raise PositionError(AnalysisReason.HAND_NOT_AS_DEALT(given=len(hand), dealt=whole))
    raise PositionError(AnalysisReason.HAND_FITS_NEITHER(given=len(hand), dealt=whole, left=max(left, 0)))


def _listed(moves: Moves, name: str) -> list[Move]:
    if not isinstance(moves, str | list | tuple):
        raise wrong_type(name, AnalysisReason.WANTED_MOVES, moves)
    return [*(split_moves(moves) if isinstance(moves, str) and moves else moves)[:MOST_MOVES]]


def labelled_moves(moves: Moves) -> tuple[list[Move], list[str]]:
    """The moves, and for each the player that the text gives it to, or an empty string."""
    if not isinstance(moves, str) or not moves:
        listed = _listed(moves, "moves")
        return listed, [""] * len(listed)
    written = [move for move in listed_moves(moves) if move.text][:MOST_MOVES]
    return [move.text for move in written], [move.label for move in written]


def _check_label(label: str, game: Game | View, seat: int) -> None:
    if label and game.turn not in seats_called(label, seat, game.landlord):
        raise IllegalPlayError(AnalysisReason.OTHER_PLAYERS_MOVE(label=label, seat=game.turn))


def _as_bid(bid: Move) -> Move:
    """Among bids, points may be just a number."""
    word = unicodedata.normalize("NFKC", bid).strip() if isinstance(bid, str) else None
    if word in ("1", "2", "3"):
        return Bid(int(word))
    return PASS if word == "0" else bid


def _bid_in(move: Move) -> str | None:
    return bid_named(str(move)) if isinstance(move, str | Bid) else None


def _is_said(move: Move) -> bool:
    """Whether it is a bid or a pass, and so no cards."""
    with suppress(NotationError):
        return _bid_in(move) is not None or move == PASS or (isinstance(move, str) and readings(move) == [PASS])
    return False


def _mistimed(phase: Phase, table: Game) -> Message:
    """Why a move of that phase can't come now."""
    if table.phase == Phase.BIDDING:
        return AnalysisReason.LANDLORD_OR_BIDS(argument="landlord")
    if phase == Phase.PLAYING:
        return HistoryReason.TOO_FEW_DOUBLES()
    return HistoryReason.TOO_MANY_BIDS() if phase == Phase.BIDDING else HistoryReason.TOO_MANY_DOUBLES()


@contextmanager
def _at_item(name: str, index: int, move: Move) -> Iterator[None]:
    try:
        yield
    except DdzError as error:
        is_no_move = isinstance(error, NotationError) or error.reason == PlayReason.NOT_A_PLAY
        if is_no_move and isinstance(move, str) and len(split_words(move)) > 1:
            error = error.within(AnalysisReason.COMMAS_MISSING)
        raise error.within(AnalysisReason.AT_NUMBER, argument=name, index=index, number=index + 1) from None
