"""The options for solving one position, and the result, in one form whether one move is solved or all."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from typing import Any

from ddz._policy.advice import shortest_within
from ddz._policy.budget import Budget
from ddz._solver.search import Report, checked_seconds, checked_threads
from ddz._solver.solutions import Outcome, Solution
from ddz._solver.solver import Solver
from ddz_core.game.position import Position
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import Play
from ddz_core.plays.rules import Rules


@dataclass(frozen=True)
class Setup:
    """All of a position but its hands. None is what was not given."""

    rules: Rules
    landlord: int | None = None
    turn: int | None = None
    last: Play | str | None = None
    last_by: int | None = None

    def position(self, hands: Iterable[Hand | str]) -> Position:
        return Position(
            *hands, landlord=self.landlord, turn=self.turn or 0, last=self.last, last_by=self.last_by, rules=self.rules
        )


@dataclass(frozen=True)
class SolveResult:
    position: Position
    best: Solution
    moves: dict[Play, Solution]  # empty unless every move was asked for
    shortest: bool
    best_score: bool = False

    @property
    def is_cut_short(self) -> bool:
        return any(
            solution.outcome == Outcome.UNKNOWN
            or (self.shortest and not solution.is_shortest)
            or (self.best_score and solution.doublings is None)
            for solution in (self.best, *self.moves.values())
        )

    def moves_with(self, outcome: Outcome) -> list[Play]:
        return [move for move, solution in self.moves.items() if solution.outcome == outcome]


@dataclass(frozen=True, kw_only=True)
class SolveOptions:
    time_limit: float | None = None
    threads: int = 1
    every_move: bool = False
    shortest: bool = False
    best_score: bool = False
    prefers_quick: bool = False  # whether a person reads the move

    def check(self) -> None:
        """For a caller that solves later, or maybe never: raises now if the solver would refuse the limits."""
        if self.time_limit is not None:
            checked_seconds(self.time_limit)
        checked_threads(self.threads)

    def solve(self, solver: Solver, position: Position, progress: Report | None = None) -> SolveResult:
        options: dict[str, Any] = {"shortest": self.shortest, "time_limit": self.time_limit, "threads": self.threads}
        options["best_score"] = self.best_score
        if not self.every_move:
            best, moves = solver.solve(position, progress=progress, **options), {}
        else:
            moves = solver.analyze(position, progress=progress, **options)
            best = best_solution(list(moves.values()))
        hurries = self.prefers_quick and not self.shortest and best.outcome == Outcome.WIN
        if hurries and (quick := shortest_within(position, Budget(None, 1, None, solver), best_score=self.best_score)):
            best = Solution(outcome=best.outcome, move=quick.move, nodes=best.nodes, doublings=best.doublings)
        return SolveResult(position, best, moves, self.shortest, self.best_score)


def best_solution(moves: list[Solution]) -> Solution:
    """A position's solution, as `solve` would give it, from those of its moves."""
    nodes = sum(move.nodes for move in moves)
    if wins := [move for move in moves if move.outcome == Outcome.WIN]:
        best = min(wins, key=lambda move: (-(move.doublings or 0), move.plays_to_win or inf))
        rivals = [move for move in moves if move.outcome != Outcome.LOSS]
    elif unknown := [move for move in moves if move.outcome == Outcome.UNKNOWN]:
        best = max(unknown, key=lambda move: move.chance or 0)
        return Solution(outcome=best.outcome, move=None, nodes=nodes, chance=best.chance, likely_move=best.likely_move)
    else:
        best = min(
            moves, key=lambda move: (inf if move.doublings is None else move.doublings, -(move.plays_to_win or inf))
        )
        rivals = moves
    exact = all(move.is_shortest for move in rivals)
    return Solution(
        outcome=best.outcome,
        move=best.move,
        nodes=nodes,
        plays_to_win=best.plays_to_win if exact else None,
        line=best.line,
        is_shortest=exact,
        doublings=best.doublings if all(move.doublings is not None for move in rivals) else None,
    )
