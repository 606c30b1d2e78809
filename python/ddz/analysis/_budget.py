"""The time, the table and the progress reports of a call that makes many searches."""

import math

from ddz._solver.search import Report, checked_seconds
from ddz._solver.solutions import Outcome, Solution
from ddz._solver.solver import Solver
from ddz.analysis._progress import ProgressMeter
from ddz.analysis._solving import QUICK_NODES, SolveOptions, given_or_new
from ddz_core.game.position import Position
from ddz_core.plays.play import Play

ADVICE_SECONDS = 1.0  # the default for proofs of a sure win


class OutOfTime(Exception):
    pass


class Budget:
    """`time_limit` is for all the searches together, and runs from now."""

    def __init__(self, time_limit: float | None, threads: int, progress: Report | None, solver: Solver | None) -> None:
        SolveOptions(time_limit=time_limit, threads=threads).check()
        self._limit = math.inf if time_limit is None else checked_seconds(time_limit)
        self._threads, self._solver = threads, given_or_new(solver)
        self.meter = ProgressMeter(progress)

    def restart_clock(self) -> None:
        """What has passed so far doesn't count towards the limit. It is for one use."""
        self._limit += self.meter.seconds

    def check(self) -> None:
        """For work outside the solver: reports progress, which may raise, and raises OutOfTime at the limit."""
        self.meter.tick()
        if self.meter.seconds >= self._limit:
            raise OutOfTime

    def solve(self, position: Position) -> Solution:
        """A win or a loss."""
        solution = self._search(position, threads=self._threads)
        if solution.outcome == Outcome.UNKNOWN:
            raise OutOfTime
        return solution

    def try_to_solve(self, position: Position, nodes: int, *, shortest: bool = False) -> Solution:
        return self._search(position, nodes=nodes, shortest=shortest)

    def wins_with(self, position: Position, move: Play) -> bool:
        after = position.after(move)
        if after.is_over:
            return True
        return (self.solve(after).outcome == Outcome.WIN) == position.same_side(position.turn, after.turn)

    def winning_move(self, position: Position) -> Play | None:
        """The quickest, if a short search finds that."""
        solution = self.solve(position)
        if solution.outcome == Outcome.LOSS:
            return None
        quickest = self.try_to_solve(position, QUICK_NODES, shortest=True)
        return quickest.move if quickest.is_shortest else solution.move

    def _search(
        self, position: Position, *, nodes: int | None = None, shortest: bool = False, threads: int = 1
    ) -> Solution:
        self.check()
        solution = self._solver.solve(
            position,
            shortest=shortest,
            time_limit=max(self._limit - self.meter.seconds, 0),
            node_limit=nodes,
            threads=threads,
            progress=self.meter.report,
        )
        self.meter.nodes += solution.nodes
        return solution
