"""Reviews a game: each choice from its own seat, and then each position with open cards."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from math import inf
from typing import Any, NamedTuple

from ddz._policy.advice import advised_within
from ddz._policy.budget import (
    ADVICE_NODES,
    AUTO,
    REVIEW_NODES,
    Budget,
    ProgressMeter,
    TimeLimit,
    limits_or_default,
)
from ddz._policy.errors import OutOfBudget
from ddz._solver.errors import SolverReason
from ddz._solver.search import Report, checked_seconds
from ddz._solver.solutions import Outcome, Solution
from ddz._solver.solver import Solver
from ddz.analysis._advise import AdvisedMove, ranked_moves, search_bot
from ddz.analysis._choices import choices_in
from ddz.analysis._errors import AnalysisReason
from ddz.analysis._explain import explained
from ddz.analysis._judgements import judged
from ddz.analysis._reviewed import Review, ReviewedBid, ReviewedMove, for_landlord, landlord_moves, side_of
from ddz_core.base.arguments import flag, wrong_type
from ddz_core.base.enums import Phase
from ddz_core.base.errors import ArgumentError
from ddz_core.game.bid import Bid
from ddz_core.game.game import Game
from ddz_core.game.position import Position
from ddz_core.plays.play import PASS, Play

# The shares of a total time limit by which each part is done, in this order. Points get the rest.
_FOR_CHANCES, _FOR_OUTCOMES, _FOR_MISTAKES = 0.4, 0.6, 0.9
_SURE_WIN_NODES = ADVICE_NODES // 5  # for each mistake

CLEARLY_BETTER = 0.05  # in the chance to win


def review(
    game: Game,
    *,
    explain: bool = True,
    time_limit: TimeLimit = AUTO,
    node_limit: int | None = None,
    total_time_limit: float | None = None,
    threads: int = 1,
    progress: Report | None = None,
    solver: Solver | None = None,
) -> Review:
    """Judges each bid and move from what its seat could know, by the points or the chance that it lost.

    With open cards, it also finds each mistake, which turned a win into a loss, and each move that kept the win but
    gave up points. A mistake has its explanation, and says whether the player could have seen it. Without `explain`
    there are no explanations and no bot, and so no chances either.

    The game may be unfinished, and isn't changed. Each search gets a million nodes, so on one thread the review doesn't
    depend on the machine. `time_limit`, in seconds, and `node_limit` replace that budget; `time_limit=None` alone lifts
    it. `total_time_limit` is for all the searches together. What a limit leaves open is in `unjudged` and `unscored`.

    `progress` is as for `ddz.solve`, and its moves are the game's.
    With a `solver`, the searches use its table.
    """
    if not isinstance(game, Game):
        raise wrong_type("game", AnalysisReason.WANTED_GAME, game)
    explain = flag(explain, "explain")
    seconds, nodes = limits_or_default(time_limit, node_limit, REVIEW_NODES)
    searches = _Searches(Budget(None, threads, progress, solver), seconds, nodes, _total_seconds(total_time_limit))
    if game.moves:
        searches.whole.meter.advance(0, len(game.moves))
    chances = searches.whole.part(_FOR_CHANCES * searches.total_seconds if explain else 0)
    choices, bid_count = choices_in(game), len(game.bids) + len(game.doubles)
    bids = tuple(_reviewed_bid(before, bid, chances) for before, bid in choices[:bid_count])
    if game.landlord is None:
        return Review(hands=None, landlord=None, favoured=None, moves=(), rules=game.rules, bids=bids)
    game = game.copy()
    while game.phase == Phase.DOUBLING:  # which changes nothing in the play
        game.step(PASS)
    games = [*(before for before, _ in choices[bid_count:]), game]  # at the first lead, and after each move
    seen = [_from_the_seat(before, move, chances) for before, move in zip(games, game.moves, strict=False)]
    found = _review(games, lambda position: searches.budget(_FOR_OUTCOMES).search(position), searches.whole.meter)
    moves = [replace(each, **fields) for each, fields in zip(found.moves, seen, strict=True)]
    for at, each in reversed(list(enumerate(moves))):
        if each.better:
            moves[at] = replace(each, better=advised_within(each.position, searches.budget()).move or each.better)
        if each.mistake and explain and not searches.budget(_FOR_MISTAKES).is_spent:
            moves[at] = _explained(moves[at], games[at], searches)
    for at, lost, best in _points_lost(games, found, searches):
        moves[at] = replace(moves[at], doublings_lost=lost, best=best)
    scores = game.scores if game.is_over else None
    return replace(found, moves=tuple(moves), bids=bids, winner=game.winner, scores=scores)


def _reviewed_bid(game: Game, bid: Play | Bid, budget: Budget) -> ReviewedBid:
    offer = next(each for each in game.legal_moves() if isinstance(each, Bid))
    found = ReviewedBid(seat=game.turn, move=bid, declines=offer)
    budget.meter.tick()
    if budget.is_spent:
        return found
    verdict = judged(game.view(game.turn), bid)
    return replace(
        found,
        points_lost=verdict.lost,
        judgement=verdict.judgement,
        is_close=verdict.is_close,
        played_points=verdict.played_value,
        preferred=verdict.best if verdict.is_doubted else None,
        preferred_points=verdict.best_value if verdict.is_doubted else None,
    )


def _from_the_seat(game: Game, move: Play, budget: Budget) -> dict[str, Any]:
    """The fields of a ReviewedMove that come from the mover's view."""
    budget.meter.tick()
    if budget.is_spent:
        return {}
    if len(game.legal_moves()) == 1:
        return {"chance_lost": 0.0}
    verdict = judged(game.view(game.turn), move)
    return {
        "chance_lost": verdict.lost,
        "judgement": verdict.judgement,
        "is_close": verdict.is_close,
        "played_chance": verdict.played_value,
        "preferred": verdict.best if verdict.is_doubted else None,
        "preferred_chance": verdict.best_value if verdict.is_doubted else None,
        "ideas": verdict.ideas,
    }


def _total_seconds(total_time_limit: float | None) -> float:
    try:
        return inf if total_time_limit is None else checked_seconds(total_time_limit)
    except ArgumentError:
        raise ArgumentError(SolverReason.NEGATIVE_SECONDS(argument="total_time_limit")) from None
    except TypeError:
        raise wrong_type("total_time_limit", SolverReason.WANTED_SECONDS, total_time_limit) from None


class _Searches(NamedTuple):
    """The limits of each search, and the time for them all."""

    whole: Budget
    seconds: float | None
    nodes: int | None
    total_seconds: float

    def seconds_left(self, share: float) -> float:
        """For one search, which ends by the time that this share of the total has passed."""
        return min(inf if self.seconds is None else self.seconds, share * self.total_seconds - self.whole.meter.seconds)

    def budget(self, share: float = 1) -> Budget:
        return self.whole.part(self.seconds_left(share), self.nodes)


def _explained(mistake: ReviewedMove, game: Game, searches: _Searches) -> ReviewedMove:
    position, move = mistake.position, mistake.move
    explanation = explained(position, move, searches.budget(_FOR_MISTAKES), outcome=Outcome.LOSS, better=mistake.better)
    better, view = explanation.better, game.view(mistake.seat)
    advice = ranked_moves(view, search_bot(), searches.whole, searches.seconds_left(_FOR_MISTAKES), _SURE_WIN_NODES)
    seen = _foresight(position, move, better, advice, searches.budget(_FOR_MISTAKES))
    return replace(mistake, better=better, explanation=explanation, **seen._asdict())


def _points_lost(games: list[Game], found: Review, searches: _Searches) -> Iterator[tuple[int, int, Play | None]]:
    """For each move that kept the win: its index, the doublings that it gave up, and a move that kept them.

    It works from the end, and stops at the first search that reaches a limit, since earlier ones are harder still.
    """

    @cache
    def best_at(at: int) -> Solution:
        if games[at].is_over:
            return Solution(outcome=Outcome.LOSS, move=None, nodes=0, doublings=int(games[at].spring))
        return searches.budget().search(games[at], best_score=True)

    for at, each in reversed(list(enumerate(found.moves))):
        if each.after != Outcome.WIN:
            continue
        if len(each.position.legal_moves()) == 1:
            yield at, 0, None
        elif (after := best_at(at + 1).doublings) is None or (before := best_at(at).doublings) is None:
            return
        elif lost := before - after - (games[at + 1].bombs - games[at].bombs):
            advised = advised_within(games[at], searches.budget(), best_score=True)
            yield at, lost, best_at(at).move if advised.doublings is None else advised.move
        else:
            yield at, 0, None


def _review(games: list[Game], solve: Callable[[Position], Solution], meter: ProgressMeter) -> Review:
    """It works from the end, where positions are easy, and asks `solve` only what doesn't follow from the rest."""
    game = games[-1]
    moves, positions = game.moves, [each.position() for each in games]
    wins: list[bool | None] = [None] * len(positions)
    best: dict[int, Play | None] = {}  # a winning move, where the side to move is known to win
    estimates: dict[int, float | None] = {}  # the landlord's chance, where a search proved nothing

    def ask(at: int) -> None:
        solution = solve(positions[at])
        if solution.outcome != Outcome.UNKNOWN:
            wins[at] = (solution.outcome == Outcome.WIN) == landlord_moves(positions[at])
            best[at] = solution.move if solution.outcome == Outcome.WIN else None
        elif solution.chance is not None:
            estimates[at] = for_landlord(solution.chance, positions[at])

    def outcome(at: int, mover: int) -> Outcome:
        if wins[at] is None:
            return Outcome.UNKNOWN
        return Outcome.WIN if wins[at] == landlord_moves(positions[mover]) else Outcome.LOSS

    def is_forced(at: int) -> bool:
        return len(positions[at].legal_moves()) == 1

    meter.advance(0, len(moves))
    if game.is_over:
        wins[-1] = game.winner == game.landlord
    else:
        ask(len(moves))
    for at in reversed(range(len(moves))):
        meter.advance(len(moves) - 1 - at, len(moves))
        if is_forced(at) or outcome(at + 1, at) == Outcome.WIN:
            wins[at], estimates[at] = wins[at + 1], estimates.get(at + 1)
        else:
            ask(at)

    reviewed = []
    for at, move in enumerate(moves):
        if wins[at + 1] is None and (is_forced(at) or outcome(at, at) == Outcome.LOSS or best.get(at) == move):
            wins[at + 1] = wins[at]
        before, after = outcome(at, at), outcome(at + 1, at)
        mistake = False if is_forced(at) else _is_mistake(before, after)
        if mistake and at not in best:  # its win is known only from an earlier position
            ask(at)
        position, better = positions[at], best.get(at) if mistake else None
        reviewed.append(
            ReviewedMove(
                seat=position.turn,
                move=move,
                before=before,
                after=after,
                mistake=mistake,
                better=better,
                position=position,
                estimate=estimates.get(at + 1) if wins[at + 1] is None else None,
            )
        )
    return Review(
        hands=positions[0].hands,
        landlord=game.landlord,
        favoured=side_of(wins[0]),
        moves=tuple(reviewed),
        rules=game.rules,
        estimate=estimates.get(0) if wins[0] is None else None,
    )


def _is_mistake(before: Outcome, after: Outcome) -> bool | None:
    if before == Outcome.LOSS or after == Outcome.WIN:
        return False
    return None if Outcome.UNKNOWN in (before, after) else True


class _Foresight(NamedTuple):
    """Whether a player could have seen a mistake from their seat. The fields are those of a ReviewedMove."""

    foreseeable: bool | None
    chance: float
    advised: Play | None = None
    advised_chance: float | None = None


def _foresight(
    position: Position, mistake: Play, better: Play | None, advice: tuple[AdvisedMove, ...], budget: Budget
) -> _Foresight:
    """It could be seen if a move that keeps the win is sure from that seat, or looks clearly better from there."""
    chance = next(each.chance for each in advice if each.move == mistake)
    with suppress(OutOfBudget):
        for each in advice:
            move, looks_better = each.move, each.is_sure or each.chance >= chance + CLEARLY_BETTER
            assert isinstance(move, Play)
            if looks_better and (each.is_sure or move == better or budget.wins_with(position, move)):
                return _Foresight(True, chance, move, each.chance)
        return _Foresight(False, chance)
    return _Foresight(None, chance)
