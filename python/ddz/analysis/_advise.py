"""Advice for one seat of a game, from what that seat can see."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any

from ddz._policy.budget import ADVICE_NODES, AUTO, Budget, TimeLimit, limits_or_default
from ddz._policy.errors import OutOfBudget
from ddz._solver.search import Report
from ddz._solver.solutions import Outcome
from ddz._solver.solver import Solver
from ddz._storage.values import Value
from ddz.analysis._errors import AnalysisReason
from ddz.analysis._ideas import ideas_from_seat
from ddz.analysis._outlook import holdings_in
from ddz.analysis._seat_view import Cards, History, Moves, read_view
from ddz.analysis._worded import WordedValue
from ddz_core.base.enums import Kind, Phase, Rank
from ddz_core.base.errors import ArgumentError, Message
from ddz_core.bots.beliefs import fill_hands
from ddz_core.bots.root_moves import least_win
from ddz_core.bots.weights_file import shipped_networks
from ddz_core.game.bid import Bid
from ddz_core.game.deal_sizes import SEATS
from ddz_core.game.game import View
from ddz_core.plays.fewest_plays import fewest_plays
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import Play
from ddz_core.plays.rules import Rules
from ddz_core.search.infoset_search import InfosetSearch

if TYPE_CHECKING:
    from ddz.bots import SearchBot

SAMPLED_DEALS = 1000
_RANKS = len(Rank)
_MOVES_WITH_IDEAS = 5

_SOLVER_MB = 16
_SOLVER_COST = 20  # a node of the solver takes as long as so many of the search for a sure win
_FIRST_ROUND, _LAST_ROUND = 1_000, 2**30  # the nodes that each move's proof gets; four times as many each round


@dataclass(frozen=True, kw_only=True, repr=False)
class AdvisedMove(WordedValue):
    """The bot's `chance` that the seat's side wins after `move`, and the `points` that it expects for the seat.

    `is_sure` says that the move is proved to win in every deal that fits the view, by one way of playing on and
    whatever the others do, a partner too. Its chance is then 1. It is None if a limit came first.
    `is_sure_if_partner_passes` is the same for a partner who passes whenever it may.

    The five best moves have the `ideas` that the seat's own cards and the cards still out prove, the main one first.
    """

    __module__ = "ddz.analysis"

    move: Play | Bid
    chance: float
    points: float
    is_sure: bool | None
    is_sure_if_partner_passes: bool | None
    ideas: tuple[Message, ...] = ()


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
    def is_cut_short(self) -> bool:
        """Whether a limit left it open if some move is a sure win."""
        return any(each.is_sure is None for each in self.moves)

    @property
    def rules(self) -> Rules:
        return self.view.rules

    @property
    def hand(self) -> Hand:
        return self.view.hand

    @property
    def unseen(self) -> Hand:
        """The cards still out."""
        return self.view.unseen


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
    shown: Mapping[int, int] | None = None,
    known: Mapping[int, Cards] | None = None,
    rules: Rules | str = "house",
    objective: str = "win",
    effort: int | None = None,
    seed: int = 0,
    time_limit: TimeLimit = AUTO,
    node_limit: int | None = None,
    progress: Report | None = None,
) -> GameAdvice:
    """The moves or bids of one seat with their chances, and what the other two probably hold.

    Give a `ddz.View`, or a hand with the arguments of one; `seat` is 0 by default. The hand may be as it is now or as
    dealt, the landlord's with the kitty or, if `kitty` is given, without. If it could be either, it is refused.
    `bids`, `doubles` and `moves` are lists, or text with commas. A shown hand in `known` may be as dealt too.

    `objective`, `effort` and `seed` are the search bot's. `progress` is as for `ddz.solve`: if it raises, the call
    stops.

    The proofs that a move is sure to win take under 24 MB. They get 10 million nodes, so the answer doesn't depend on
    the machine. `time_limit`, in seconds, and `node_limit` replace that budget; `time_limit=None` alone lifts it.
    """
    seconds, nodes = limits_or_default(time_limit, node_limit, ADVICE_NODES)
    budget = Budget(None, 1, progress, Solver(memory_mb=_SOLVER_MB))
    bot = search_bot(seed, effort, objective)
    history = History(
        landlord=landlord,
        bid=bid,
        kitty=kitty,
        first_bidder=first_bidder,
        bids=bids,
        doubles=doubles,
        moves=moves,
        shown=shown,
        known=known,
        rules=rules,
    )
    if isinstance(hand, View):
        view = hand
        for name in ["seat"] * (seat is not None) + [each.name for each in fields(history) if _is_set(history, each)]:
            raise ArgumentError(AnalysisReason.NOT_WITH_A_VIEW(argument=name))
    else:
        view = read_view(hand, 0 if seat is None else seat, history)
    budget.meter.tick()
    if view.is_over:
        return GameAdvice(view=view, moves=(), others=())
    others = _hidden_hands(view, bot.seed)
    ranked = list(ranked_moves(view, bot, budget, seconds, nodes))
    sure_wins = [each.move for each in ranked if each.is_sure and isinstance(each.move, Play)]
    for at, ideas in enumerate(ideas_from_seat(view, [each.move for each in ranked[:_MOVES_WITH_IDEAS]], sure_wins)):
        ranked[at] = replace(ranked[at], ideas=ideas)
    return GameAdvice(view=view, moves=tuple(ranked), others=others)


def search_bot(seed: int = 0, effort: int | None = None, objective: str = "win") -> "SearchBot":
    from ddz.bots._bots import DEFAULT_EFFORT, SearchBot  # a subpackage that solving doesn't need

    return SearchBot(seed, effort=DEFAULT_EFFORT if effort is None else effort, objective=objective)


def ranked_moves(
    view: View, bot: "SearchBot", budget: Budget, time_limit: float | None, node_limit: int | None
) -> tuple[AdvisedMove, ...]:
    """The limits are for the proofs alone, which come after the bot."""
    forecasts = bot.forecasts(view) if view.turn == view.seat else ()
    plays = [each.move for each in forecasts if isinstance(each.move, Play)]
    sure, unless = _sure_moves(view, plays, budget.part(time_limit, node_limit))
    if bot.objective == "score" and any(sure.values()) and not sure[plays[0]]:  # its own proofs are shorter
        forecasts = bot._forecasts(view, [move for move in plays if sure[move]])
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
        advised.sort(
            key=lambda each: (not each.is_sure, not each.is_sure_if_partner_passes, _order_if_sure(view, each))
        )
    return tuple(advised)


def _order_if_sure(view: View, advised: AdvisedMove) -> tuple[float, ...]:
    """The most points, to the tenth that is shown, and then the plainest: the fewest plays left to make."""
    if not advised.is_sure or not isinstance(advised.move, Play):
        return ()
    return -round(advised.points, 1), len(fewest_plays(view.hand - advised.move, rules=view.rules))


def _is_set(history: object, field: Any) -> bool:
    value = getattr(history, field.name)
    return type(value) is not type(field.default) or value != field.default


class _OpenSearch:
    """In place of an InfosetSearch, for a landlord who knows both other hands. The solver is far quicker there."""

    def __init__(self, view: View, budget: Budget) -> None:
        self._position, self._budget = view.sample(seed=0).position(), budget
        self.nodes = 0  # besides those that the budget has counted

    def is_sure(self, play: Play, nodes: int) -> bool | None:
        after = self._position.after(play)
        if after.is_over:
            return True
        solution = self._budget.search(after, nodes=nodes // _SOLVER_COST)
        self.nodes += solution.nodes * (_SOLVER_COST - 1)
        return None if solution.outcome == Outcome.UNKNOWN else solution.outcome == Outcome.LOSS


_Proofs = dict[Play | Bid, bool | None]


def _sure_moves(view: View, plays: Sequence[Play], budget: Budget) -> tuple[_Proofs, _Proofs]:
    """Whatever the partner does, and if it passes. The second is the easier proof, and the first implies it."""
    if view.phase != Phase.PLAYING:
        return {}, {}
    sure: _Proofs = dict.fromkeys(plays)
    unless: _Proofs = dict.fromkeys(plays)
    is_open = view.seat == view.landlord and all(other.is_known for other in holdings_in(view))
    searches = [(unless, _OpenSearch(view, budget) if is_open else InfosetSearch(view, True, budget.check))]
    if view.seat == view.landlord:
        sure = unless
    else:
        searches.append((sure, InfosetSearch(view, False, budget.check)))
    nodes = _FIRST_ROUND
    with suppress(OutOfBudget):
        while None in sure.values() and nodes <= _LAST_ROUND:
            for play in plays:
                for proofs, search in searches:
                    if proofs[play] is None and sure[play] is None:
                        budget.check()
                        nodes_before = search.nodes
                        proofs[play] = search.is_sure(play, min(nodes, budget.nodes_left))
                        budget.meter.nodes += search.nodes - nodes_before
                    if unless[play] is False:
                        sure[play] = False
                    elif sure[play]:
                        unless[play] = True
            nodes *= 4
    return sure, unless


def _hidden_hands(view: View, seed: int) -> tuple[HiddenHand, ...]:
    deals = bytearray(SAMPLED_DEALS * SEATS * _RANKS)
    shaped: Any = memoryview(deals).cast("B", (SAMPLED_DEALS, SEATS, _RANKS))
    fill_hands(shaped, shipped_networks(), view, seed)
    hands = [deals[start : start + _RANKS] for start in range(0, len(deals), _RANKS)]
    others = (view.seat + 1) % SEATS, (view.seat + 2) % SEATS
    return tuple(_hidden_hand(view, seat, hands[seat::SEATS]) for seat in others)


def _hidden_hand(view: View, seat: int, samples: list[bytearray]) -> HiddenHand:
    """Each sample has a count for each rank."""
    has_bombs, has_rocket = Kind.BOMB not in view.rules.banned, Kind.ROCKET not in view.rules.banned
    bombs = sum((has_bombs and 4 in counts) or (has_rocket and all(counts[Rank.BLACK_JOKER :])) for counts in samples)
    by_rank = list(zip(*samples, strict=True))
    return HiddenHand(
        seat=seat,
        size=view.hand_sizes[seat],
        chances=tuple((len(samples) - counts.count(0)) / len(samples) for counts in by_rank),
        counts=tuple(sum(counts) / len(samples) for counts in by_rank),
        bomb=bombs / len(samples),
    )
