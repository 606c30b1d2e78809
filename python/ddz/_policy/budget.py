"""The limits, the table and the progress reports of a call that makes many searches.

Default budgets are in nodes, so that an answer is the same on a busy machine as on an idle one.
"""

import math
from copy import copy
from time import perf_counter
from typing import Final, Literal, Self, TypeAlias

from ddz._policy.errors import BudgetReason, OutOfBudget
from ddz._solver.errors import SolverReason
from ddz._solver.search import REPORT_INTERVAL, UNLIMITED, Report, checked_nodes, checked_seconds, checked_threads
from ddz._solver.solutions import Outcome, Progress, Solution
from ddz._solver.solver import Solver
from ddz_core.base.arguments import wrong_type
from ddz_core.game.game import Game
from ddz_core.game.position import Position
from ddz_core.plays.play import Play

# The solver visits about half a million nodes a second, and the search for a sure win about ten million.
ADVICE_NODES = 10_000_000  # for the proofs that moves are sure to win, all together
REVIEW_NODES = 1_000_000  # for each search of a review
MOST_DEFENCES = 10_000  # in a strategy tree

AUTO: Final = "auto"
TimeLimit: TypeAlias = float | Literal["auto"] | None


def limits_or_default(
    time_limit: TimeLimit, node_limit: int | None, default_nodes: int
) -> tuple[float | None, int | None]:
    """The seconds and the nodes to spend, checked. The default is for a caller who names neither."""
    nodes = None if node_limit is None else checked_nodes(node_limit)
    if isinstance(time_limit, str) and time_limit == AUTO:
        return None, default_nodes if nodes is None else nodes
    return None if time_limit is None else checked_seconds(time_limit), nodes


def given_or_new(solver: Solver | None) -> Solver:
    if not isinstance(solver, Solver | None):
        raise wrong_type("solver", BudgetReason.WANTED_SOLVER, solver)
    return Solver() if solver is None else solver


class ProgressMeter:
    """Adds up the time and the nodes. Searches too short to report for themselves still lead to reports."""

    passes_estimates = False
    """Set it if all the searches are of one position."""

    def __init__(self, progress: Report | None) -> None:
        if progress is not None and not callable(progress):
            raise wrong_type("progress", SolverReason.WANTED_FUNCTION, progress)
        self._progress = progress
        self._started, self._reported = perf_counter(), -math.inf
        self._steps: tuple[int, int] | None = None
        self._estimate: tuple[float | None, Play | None] = None, None
        self.nodes = 0  # of the searches that have ended

    @property
    def seconds(self) -> float:
        return perf_counter() - self._started

    @property
    def is_heard(self) -> bool:
        return self._progress is not None

    def advance(self, done: int, total: int) -> None:
        self._steps = done, total
        self.tick()

    def tick(self) -> None:
        """Reports, if it is time to."""
        if perf_counter() - self._reported >= REPORT_INTERVAL:
            self.report(Progress(seconds=0, nodes=0, moves_done=0, moves_total=1))

    def report(self, search: Progress) -> None:
        """The `progress` of each search. Until the first `advance`, the moves are that search's own."""
        self._reported = perf_counter()
        if self.passes_estimates and search.chance is not None:
            self._estimate = search.chance, search.likely_move
        if self._progress is not None:
            done, total = self._steps or (search.moves_done, search.moves_total)
            seconds, nodes, (chance, move) = self.seconds, self.nodes + search.nodes, self._estimate
            self._progress(
                Progress(
                    seconds=seconds, nodes=nodes, moves_done=done, moves_total=total, chance=chance, likely_move=move
                )
            )


class Budget:
    """`time_limit` is for all the searches together, and runs from now."""

    def __init__(self, time_limit: float | None, threads: int, progress: Report | None, solver: Solver | None) -> None:
        self._deadline = math.inf if time_limit is None else checked_seconds(time_limit)
        self._last_node = UNLIMITED
        self._threads = checked_threads(threads)
        self.solver = given_or_new(solver)
        self.meter = ProgressMeter(progress)

    def part(self, time_limit: float | None = None, node_limit: int | None = None) -> Self:
        """A budget within this one, whose limits count from now. What it spends, this one has spent too."""
        part = copy(self)
        if time_limit is not None:
            part._deadline = min(self._deadline, self.meter.seconds + time_limit)
        if node_limit is not None:
            part._last_node = min(self._last_node, self.meter.nodes + node_limit)
        return part

    def on_new_table(self) -> Self:
        """This budget, for searches whose results depend neither on earlier ones nor on the timing of threads."""
        fresh = copy(self)
        fresh.solver, fresh._threads = Solver(memory_mb=self.solver.memory_mb), 1
        return fresh

    @property
    def nodes_left(self) -> int:
        return max(self._last_node - self.meter.nodes, 0)

    @property
    def is_spent(self) -> bool:
        return not self.nodes_left or self.meter.seconds >= self._deadline

    def check(self) -> None:
        """For work outside the solver: reports progress, which may raise, and raises OutOfBudget at a limit."""
        self.meter.tick()
        if self.is_spent:
            raise OutOfBudget

    def search(
        self, position: Position | Game, *, nodes: int | None = None, shortest: bool = False, best_score: bool = False
    ) -> Solution:
        """As `Solver.solve`, with what is left. A search of so many `nodes` has one thread, to be repeatable."""
        self.meter.tick()
        solution = self.solver.solve(
            position,
            shortest=shortest,
            best_score=best_score,
            time_limit=max(self._deadline - self.meter.seconds, 0),
            node_limit=self.nodes_left if nodes is None else min(nodes, self.nodes_left),
            threads=self._threads if nodes is None else 1,
            progress=self.meter.report if self.meter.is_heard else None,
        )
        self.meter.nodes += solution.nodes
        return solution

    def try_to_solve(self, position: Position, nodes: int, *, shortest: bool = False) -> Solution:
        self.check()
        return self.search(position, nodes=nodes, shortest=shortest)

    def solve(self, position: Position) -> Solution:
        """A win or a loss."""
        solution = self.search(position)
        if solution.outcome == Outcome.UNKNOWN:
            raise OutOfBudget
        return solution

    def wins_with(self, position: Position, move: Play) -> bool:
        after = position.after(move)
        if after.is_over:
            return True
        return (self.solve(after).outcome == Outcome.WIN) == position.same_side(position.turn, after.turn)
