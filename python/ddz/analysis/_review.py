"""Which side wins a game's every position with open cards, and so which moves lost a win."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from math import inf
from typing import TYPE_CHECKING, Literal

from ddz._formats.reprs import Value
from ddz._solver.reasons import SolverReason
from ddz._solver.search import Report, checked_seconds
from ddz._solver.solutions import Outcome, Solution
from ddz._solver.solver import Solver, estimate
from ddz.analysis._budget import Budget
from ddz.analysis._progress import ProgressMeter
from ddz.analysis._reasons import AnalysisReason
from ddz.analysis._solving import SolveOptions, given_or_new, quickest
from ddz_core.base.arguments import flag, wrong_type
from ddz_core.base.enums import Phase
from ddz_core.base.errors import ArgumentError
from ddz_core.game.game import Game
from ddz_core.game.position import Position
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import PASS, Play

if TYPE_CHECKING:
    from ddz.analysis._explain import Explanation

REVIEW_SECONDS = 2.0

# The shares of a total time limit by which the outcomes, and then the mistakes, are done. Points get the rest.
_FOR_OUTCOMES, _FOR_MISTAKES = 0.6, 0.9
_SURE_WIN_SECONDS = 0.2  # for each mistake

Side = Literal["landlord", "peasants", "unknown"]


@dataclass(frozen=True, kw_only=True, repr=False)
class ReviewedMove(Value):
    """A move, made in `position`. `before` and `after` are the outcomes for the mover's side.

    `mistake` says whether it turned a win into a loss, and is None if that is unknown. For a mistake, `better` is a
    move that kept the win, if there was time to find one: the quickest, if a short search finds that.

    For a move that kept the win, `doublings_lost` is how many doublings of the best score it gave up, a spring
    included; if any, `best` is a move that kept them. It is None for other moves, and if there was no time.

    A mistake has its `explanation`, and the `chance` that the bot gives it from the mover's seat. It is `foreseeable`
    if, from there, a move that kept the win is sure or looks clearly better: that is `advised`, with its
    `advised_chance`. If not, it was bad luck. These are None for other moves, and if there was no time.
    """

    __module__ = "ddz.analysis"

    seat: int
    move: Play
    before: Outcome
    after: Outcome
    mistake: bool | None
    better: Play | None
    position: Position
    doublings_lost: int | None = None
    best: Play | None = None
    explanation: Explanation | None = None
    foreseeable: bool | None = None
    chance: float | None = None
    advised: Play | None = None
    advised_chance: float | None = None

    @property
    def landlord_chance(self) -> float:
        """For a graph: 1 or 0 if the winner after the move is known, and else the evaluator's guess."""
        return _landlord_chance(self.favoured, self.position.after(self.move))

    @property
    def favoured(self) -> Side:
        """Who wins after the move."""
        if self.after == Outcome.UNKNOWN:
            return "unknown"
        return _side((self.after == Outcome.WIN) == _landlord_moves(self.position))


@dataclass(frozen=True, kw_only=True, repr=False)
class Review(Value):
    """The `hands` at the first lead, the side that is `favoured` there, and the `moves` from there on.

    A game without a landlord has no moves, and None for the rest.
    """

    __module__ = "ddz.analysis"

    hands: tuple[Hand, ...] | None
    landlord: int | None
    favoured: Side | None
    moves: tuple[ReviewedMove, ...]

    @property
    def landlord_chance(self) -> float | None:
        """As that of a move, at the first lead."""
        if self.hands is None or self.landlord is None or self.favoured is None:
            return None
        if self.moves:
            return _landlord_chance(self.favoured, self.moves[0].position)
        return _landlord_chance(self.favoured, Position(*self.hands, landlord=self.landlord, turn=self.landlord))

    @property
    def is_cut_short(self) -> bool:
        """Whether the time limit left an outcome or a better move unknown."""
        return self.favoured == "unknown" or any(
            each.favoured == "unknown" or (each.mistake and each.better is None) for each in self.moves
        )


def review(
    game: Game,
    *,
    explain: bool = True,
    time_limit: float | None = REVIEW_SECONDS,
    total_time_limit: float | None = None,
    threads: int = 1,
    progress: Report | None = None,
    solver: Solver | None = None,
) -> Review:
    """Marks each move that turned a win into a loss with open cards, and each that kept the win but gave up points.

    With `explain`, each mistake has its explanation, and says whether the player could have seen it.

    The game may be unfinished, and isn't changed. `time_limit`, in seconds, is for each search, and
    `total_time_limit` for them all.
    `progress` is as for `ddz.solve`, and its moves are the game's.
    With a `solver`, the searches use its table.
    """
    if not isinstance(game, Game):
        raise wrong_type("game", AnalysisReason.WANTED_GAME, game)
    explain, searches = flag(explain, "explain"), _Searches(time_limit, total_time_limit, threads, progress, solver)
    if game.landlord is None:
        return Review(hands=None, landlord=None, favoured=None, moves=())
    game = game.copy()
    while game.phase == Phase.DOUBLING:  # which changes nothing in the play
        game.step(PASS)
    games = _games(game)
    found = _review(games, partial(searches.solve, share=_FOR_OUTCOMES), searches.meter)
    moves = list(found.moves)
    for at, each in reversed(list(enumerate(moves))):
        if each.better:
            moves[at] = replace(each, better=searches.quickest(each.position) or each.better)
        if each.mistake and explain and searches.time_limit(_FOR_MISTAKES) > 0:
            moves[at] = _explained(moves[at], games[at], searches)
    for at, lost, best in _points_lost(games, found, searches):
        moves[at] = replace(moves[at], doublings_lost=lost, best=best)
    return replace(found, moves=tuple(moves))


class _Searches:
    """Each has its own limit, and ends by the time that a `share` of the total has passed."""

    def __init__(
        self, each: float | None, total: float | None, threads: int, progress: Report | None, solver: Solver | None
    ) -> None:
        SolveOptions(time_limit=each, threads=threads).check()  # a game may need no search at all
        self._each = inf if each is None else checked_seconds(each)
        try:
            self._total = inf if total is None else checked_seconds(total)
        except ArgumentError:
            raise ArgumentError(SolverReason.NEGATIVE_SECONDS(argument="total_time_limit")) from None
        except TypeError:
            raise wrong_type("total_time_limit", SolverReason.WANTED_SECONDS, total) from None
        self._threads, self._solver = threads, given_or_new(solver)
        self.meter = ProgressMeter(progress)

    def time_limit(self, share: float = 1) -> float:
        return max(min(self._each, share * self._total - self.meter.seconds), 0)

    def solve(self, position: Position | Game, *, share: float = 1, best_score: bool = False) -> Solution:
        solution = self._solver.solve(
            position,
            best_score=best_score,
            time_limit=self.time_limit(share),
            threads=self._threads,
            progress=self.meter.report,
        )
        self.meter.nodes += solution.nodes
        return solution

    def quickest(self, position: Position | Game, best_score: bool = False) -> Play | None:
        is_late = self.meter.seconds >= self._total
        return None if is_late else quickest(self._solver, position, best_score=best_score).move

    def budget(self, most: float = inf) -> Budget:
        return Budget(min(self.time_limit(_FOR_MISTAKES), most), self._threads, self.meter.report, self._solver)


def _explained(mistake: ReviewedMove, game: Game, searches: _Searches) -> ReviewedMove:
    from ddz.analysis._advise import advised_moves
    from ddz.analysis._explain import explained
    from ddz.analysis._foresight import foresight
    from ddz.bots._search import SearchBot

    position, move = mistake.position, mistake.move
    explanation = explained(position, move, searches.budget(), outcome=Outcome.LOSS, better=mistake.better)
    better = explanation.better
    advice = advised_moves(game.view(mistake.seat), SearchBot(0), searches.budget(_SURE_WIN_SECONDS))
    seen = foresight(position, move, better, advice, searches.budget())
    return replace(mistake, better=better, explanation=explanation, **vars(seen))


def _points_lost(games: list[Game], found: Review, searches: _Searches) -> Iterator[tuple[int, int, Play | None]]:
    """For each move that kept the win: its index, the doublings that it gave up, and a move that kept them.

    It works from the end, and stops at the first search that runs out of time, since earlier ones are harder still.
    """

    @cache
    def best_at(at: int) -> Solution:
        if games[at].is_over:
            return Solution(outcome=Outcome.LOSS, move=None, nodes=0, doublings=int(games[at].spring))
        return searches.solve(games[at], best_score=True)

    for at, each in reversed(list(enumerate(found.moves))):
        if each.after != Outcome.WIN:
            continue
        if len(each.position.legal_moves()) == 1:
            yield at, 0, None
        elif (after := best_at(at + 1).doublings) is None or (before := best_at(at).doublings) is None:
            return
        elif lost := before - after - (games[at + 1].bombs - games[at].bombs):
            yield at, lost, searches.quickest(games[at], best_score=True) or best_at(at).move
        else:
            yield at, 0, None


def review_fields(result: Review) -> dict[str, object]:
    """For `json.dumps` with `default=str`."""
    from ddz.analysis._explain import explanation_fields

    names: tuple[str, ...] = ("seat", "move", "before", "after", "mistake", "better", "doublings_lost", "best")
    names += ("foreseeable", "chance", "advised", "advised_chance", "landlord_chance")
    moves = [
        {name: getattr(each, name) for name in names}
        | {"explanation": each.explanation and explanation_fields(each.explanation)}
        for each in result.moves
    ]
    return vars(result) | {"moves": moves, "landlord_chance": result.landlord_chance}


def _review(games: list[Game], solve: Callable[[Position], Solution], meter: ProgressMeter) -> Review:
    """It works from the end, where positions are easy, and asks `solve` only what doesn't follow from the rest."""
    game = games[-1]
    moves, positions = game.moves, [each.position() for each in games]
    wins: list[bool | None] = [None] * len(positions)
    best: dict[int, Play | None] = {}  # a winning move, where the side to move is known to win

    def ask(at: int) -> None:
        solution = solve(positions[at])
        if solution.outcome != Outcome.UNKNOWN:
            wins[at] = (solution.outcome == Outcome.WIN) == _landlord_moves(positions[at])
            best[at] = solution.move if solution.outcome == Outcome.WIN else None

    def outcome(at: int, mover: int) -> Outcome:
        if wins[at] is None:
            return Outcome.UNKNOWN
        return Outcome.WIN if wins[at] == _landlord_moves(positions[mover]) else Outcome.LOSS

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
            wins[at] = wins[at + 1]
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
            )
        )
    return Review(hands=positions[0].hands, landlord=game.landlord, favoured=_side(wins[0]), moves=tuple(reviewed))


def _is_mistake(before: Outcome, after: Outcome) -> bool | None:
    if before == Outcome.LOSS or after == Outcome.WIN:
        return False
    return None if Outcome.UNKNOWN in (before, after) else True


def _landlord_chance(favoured: Side, position: Position) -> float:
    if favoured != "unknown":
        return float(favoured == "landlord")
    return estimate(position) if _landlord_moves(position) else 1 - estimate(position)


def _side(landlord_wins: bool | None) -> Side:
    if landlord_wins is None:
        return "unknown"
    return "landlord" if landlord_wins else "peasants"


def _games(game: Game) -> list[Game]:
    """As it stood at the first lead, and after each move."""
    games = [game]
    for _ in game.moves:
        games.append(games[-1].copy())
        games[-1].undo()
    return games[::-1]


def _landlord_moves(position: Position) -> bool:
    return position.turn == position.landlord
