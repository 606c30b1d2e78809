"""Progress over a call that makes many searches."""

import math
from time import perf_counter

from ddz._solver.reasons import SolverReason
from ddz._solver.search import REPORT_INTERVAL, Report
from ddz._solver.solutions import Progress
from ddz_core.base.arguments import wrong_type


class ProgressMeter:
    """Adds up the time and the nodes. Searches too short to report for themselves still lead to reports."""

    def __init__(self, progress: Report | None) -> None:
        if progress is not None and not callable(progress):
            raise wrong_type("progress", SolverReason.WANTED_FUNCTION, progress)
        self._progress = progress
        self._started, self._reported = perf_counter(), -math.inf
        self._steps: tuple[int, int] | None = None
        self.nodes = 0  # of the searches that have ended

    @property
    def seconds(self) -> float:
        return perf_counter() - self._started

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
        if self._progress is not None:
            done, total = self._steps or (search.moves_done, search.moves_total)
            nodes = self.nodes + search.nodes
            self._progress(Progress(seconds=self.seconds, nodes=nodes, moves_done=done, moves_total=total))
