"""Advice for one seat of a game, from what that seat can see."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

from ddz._formats.reprs import Value
from ddz._solver.search import Report
from ddz.analysis._budget import ADVICE_SECONDS, Budget, OutOfTime
from ddz.analysis._reasons import AnalysisReason
from ddz_core.base.enums import Kind, Phase, Rank
from ddz_core.base.errors import ArgumentError
from ddz_core.game.bid import Bid
from ddz_core.game.game import View
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import Play
from ddz_core.plays.rules import Rules

if TYPE_CHECKING:
    from ddz.analysis._seat_view import Cards, Moves
    from ddz.bots._search import SearchBot

SAMPLED_DEALS = 1000

_FIRST_ROUND, _LAST_ROUND = 1_000, 2**30  # the nodes that each move's proof gets; four times as many each round


@dataclass(frozen=True, kw_only=True, repr=False)
class AdvisedMove(Value):
    """The bot's `chance` that the seat's side wins after `move`, and the `points` that it expects for the seat.

    `is_sure` says that the move is proved to win in every deal that fits the view, by one way of playing on and
    whatever the others do, a partner too. Its chance is then 1. It is None if time ran out first.
    `is_sure_if_partner_passes` is the same for a partner who passes whenever it may.
    """

    __module__ = "ddz.analysis"

    move: Play | Bid
    chance: float
    points: float
    is_sure: bool | None
    is_sure_if_partner_passes: bool | None


@dataclass(frozen=True, kw_only=True, repr=False)
class HiddenHand(Value):
    """What another seat probably holds among its `size` cards.

    By rank, `chances` are those that it has any, and `counts` how many it has on average. `bomb` is the chance of a
    bomb or the rocket.
    """

    __module__ = "ddz.analysis"

    seat: int
    size: int
    chances: tuple[float, ...]
    counts: tuple[float, ...]
    bomb: float


@dataclass(frozen=True, kw_only=True, repr=False)
class GameAdvice(Value):
    """Every legal move of the seat in `view`, best first; none unless it is to move. `others` are in playing order."""

    __module__ = "ddz.analysis"

    view: View
    moves: tuple[AdvisedMove, ...]
    others: tuple[HiddenHand, ...]

    @property
    def move(self) -> Play | Bid | None:
        return self.moves[0].move if self.moves else None

    @property
    def is_sure(self) -> bool:
        """Whether `move` is proved to win in every deal."""
        return bool(self.moves and self.moves[0].is_sure)

    @property
    def hand(self) -> Hand:
        return self.view.hand

    @property
    def unseen(self) -> Hand:
        """The cards still out."""
        return self.view.unseen


def advice_fields(advice: GameAdvice) -> dict[str, object]:
    """For `json.dumps` with `default=str`."""
    plain = {name: getattr(advice, name) for name in ("move", "is_sure", "hand", "unseen")}
    return plain | {"moves": list(map(vars, advice.moves)), "others": list(map(vars, advice.others))}


def advise(
    hand: View | Cards,
    *,
    seat: int | None = None,
    landlord: int | None = None,
    bid: int | None = None,
    kitty: Cards | None = None,
    first_bidder: int = 0,
    bids: Moves = (),
    doubles: Moves = (),
    moves: Moves = (),
    rules: Rules | str = "house",
    objective: str = "win",
    effort: int | None = None,
    seed: int = 0,
    time_limit: float | None = ADVICE_SECONDS,
    progress: Report | None = None,
) -> GameAdvice:
    """The moves or bids of one seat with their chances, and what the other two probably hold.

    Give a `ddz.View`, or a hand with the arguments of one; `seat` is 0 by default. The hand may be as it is now or as
    dealt, the landlord's with the kitty or, if `kitty` is given, without. If it could be either, it is as it is now.
    `bids`, `doubles` and `moves` are lists, or text with commas.

    `objective`, `effort` and `seed` are the search bot's. `time_limit`, in seconds, ends the proofs that a move is
    sure to win, which take under 24 MB. `progress` is as for `ddz.solve`: if it raises, the call stops.
    """
    from ddz.analysis._seat_view import History, seat_view
    from ddz.bots._search import DEFAULT_EFFORT, SearchBot

    budget = Budget(time_limit, 1, progress, None)
    bot = SearchBot(seed, effort=DEFAULT_EFFORT if effort is None else effort, objective=objective)
    history = History(
        landlord=landlord,
        bid=bid,
        kitty=kitty,
        first_bidder=first_bidder,
        bids=bids,
        doubles=doubles,
        moves=moves,
        rules=rules,
    )
    if isinstance(hand, View):
        view = hand
        for name in ["seat"] * (seat is not None) + [each.name for each in fields(history) if _is_set(history, each)]:
            raise ArgumentError(AnalysisReason.NOT_WITH_A_VIEW(argument=name))
    else:
        view, _ = seat_view(hand, 0 if seat is None else seat, history)
    budget.meter.tick()
    if view.is_over:
        return GameAdvice(view=view, moves=(), others=())
    others = _hidden_hands(view, bot.seed)
    return GameAdvice(view=view, moves=advised_moves(view, bot, budget), others=others)


def advised_moves(view: View, bot: SearchBot, budget: Budget) -> tuple[AdvisedMove, ...]:
    from ddz_core.bots.root_moves import least_win

    forecasts = bot.forecasts(view) if view.turn == view.seat else ()
    budget.restart_clock()  # the limit is for the proofs alone
    sure, unless = _sure_moves(view, [each.move for each in forecasts if isinstance(each.move, Play)], budget)
    advised = [
        AdvisedMove(
            move=each.move,
            chance=1.0 if sure.get(each.move) else each.chance,
            points=max(each.points, float(least_win(view))) if sure.get(each.move) else each.points,
            is_sure=sure.get(each.move, False),
            is_sure_if_partner_passes=unless.get(each.move, False),
        )
        for each in forecasts
    ]
    if bot.objective == "win":
        advised.sort(key=lambda each: (not each.is_sure, not each.is_sure_if_partner_passes))
    return tuple(advised)


def _is_set(history: object, field: Any) -> bool:
    value = getattr(history, field.name)
    return type(value) is not type(field.default) or value != field.default


_Proofs = dict[Play | Bid, bool | None]


def _sure_moves(view: View, plays: Sequence[Play], budget: Budget) -> tuple[_Proofs, _Proofs]:
    """Whatever the partner does, and if it passes. The second is the easier proof, and the first implies it."""
    if view.phase != Phase.PLAYING:
        return {}, {}
    from ddz_core.search.infoset_search import InfosetSearch

    sure: _Proofs = dict.fromkeys(plays)
    unless: _Proofs = dict.fromkeys(plays)
    searches = [(unless, InfosetSearch(view, True, budget.check))]
    if view.seat == view.landlord:
        sure = unless
    else:
        searches.append((sure, InfosetSearch(view, False, budget.check)))
    nodes = _FIRST_ROUND
    with suppress(OutOfTime):
        while None in sure.values() and nodes <= _LAST_ROUND:
            for play in plays:
                for proofs, search in searches:
                    if proofs[play] is None and sure[play] is None:
                        budget.check()
                        proofs[play] = search.is_sure(play, nodes)
                        budget.meter.nodes = sum(each.nodes for _, each in searches)
                    if unless[play] is False:
                        sure[play] = False
                    elif sure[play]:
                        unless[play] = True
            nodes *= 4
    return sure, unless


def _hidden_hands(view: View, seed: int) -> tuple[HiddenHand, ...]:
    deals, banned = view.sample_hands(SAMPLED_DEALS, seed=seed), view.rules.banned
    others = []
    for seat in (view.seat + 1) % 3, (view.seat + 2) % 3:
        hands = deals[:, seat]
        bombs = (hands == 4).any(axis=1) & (Kind.BOMB not in banned)
        rockets = hands[:, Rank.BLACK_JOKER :].all(axis=1) & (Kind.ROCKET not in banned)
        others.append(
            HiddenHand(
                seat=seat,
                size=view.hand_sizes[seat],
                chances=tuple((hands > 0).mean(axis=0).tolist()),
                counts=tuple(hands.mean(axis=0).tolist()),
                bomb=float((bombs | rockets).mean()),
            )
        )
    return tuple(others)
