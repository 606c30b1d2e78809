"""One call's use of an engine: its limits, its threads and its progress reports.

The calling thread searches in short slices, and between them heeds Ctrl-C and the clock. Other threads start
only when a position outlasts the first slice, and end before the call does, so a later `fork` finds none.
"""

import math
import numbers
import threading
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter

from ddz._solver.errors import SolverReason
from ddz._solver.solutions import Progress
from ddz_core.base.arguments import integer, wrong_type
from ddz_core.base.errors import ArgumentError
from ddz_core.game.position import Position
from ddz_core.plays.play import Play
from ddz_core.search.engine import MOST_THREADS, Engine

UNLIMITED = 2**63 - 1
SLICE = 512  # nodes; a few milliseconds at most
REPORT_INTERVAL = 0.1

Report = Callable[[Progress], object]


def checked_seconds(time_limit: object) -> float:
    if isinstance(time_limit, bool) or not isinstance(time_limit, (float, int, numbers.Real)):
        raise wrong_type("time_limit", SolverReason.WANTED_SECONDS, time_limit)
    if time_limit < 0 or time_limit != time_limit:
        raise ArgumentError(SolverReason.NEGATIVE_SECONDS(argument="time_limit"))
    return float(time_limit) if time_limit < UNLIMITED else math.inf


def checked_nodes(node_limit: int | None) -> int:
    return UNLIMITED if node_limit is None else integer(node_limit, "node_limit", 0, UNLIMITED)


def checked_threads(threads: int) -> int:
    return 1 if type(threads) is int and threads == 1 else integer(threads, "threads", 1, MOST_THREADS)


class Search:
    count_moves: Callable[[], tuple[int, int]]
    """The moves done and the moves in all, for a report."""

    def __init__(
        self, engine: Engine, time_limit: float | None, node_limit: int | None, threads: int, progress: Report | None
    ) -> None:
        self._engine = engine
        self._seconds = math.inf if time_limit is None else checked_seconds(time_limit)
        self._node_limit = checked_nodes(node_limit)
        self._threads = checked_threads(threads)
        if progress is not None and not callable(progress):
            raise wrong_type("progress", SolverReason.WANTED_FUNCTION, progress)
        self._progress = progress
        self.restart()

    def restart(self) -> None:
        """The limits count from now."""
        self._started = self._reported = perf_counter()
        self._deadline = self._started + self._seconds
        self.nodes = 0  # of the positions that it is done with

    @property
    def is_limited(self) -> bool:
        return self._node_limit < UNLIMITED or self._deadline < math.inf

    def within_limits(self) -> bool:
        return self.nodes < self._node_limit and perf_counter() < self._deadline

    def prove(
        self, position: Position, *, needs_move: bool, most: int = UNLIMITED, goal: tuple[int, ...] = ()
    ) -> tuple[bool, Play] | None:
        """Whether the side to move wins, and a move; None after `most` nodes or at a limit.

        With a Goal, its side loses unless it meets that.
        """
        engine = self._engine
        engine.use_rules_of(position)
        if most > self._node_limit - self.nodes:
            most = self._node_limit - self.nodes
        if most <= 0 or perf_counter() >= self._deadline or not (engine.make_room() or self._make_room()):
            return None
        engine.begin(position, needs_move, *goal)
        try:
            engine.run(0, SLICE if most > SLICE else most - 1)  # the root was the first node
            answer = engine.answer()
            if answer is None and self._threads > 1 and engine.nodes < most:
                engine.share(self._threads)
            while answer is None and self._may_go_on(most) and self._make_room():
                self._run_until_stopped(most)
                answer = engine.answer()
        finally:
            self.nodes += engine.nodes
        return answer

    def _make_room(self) -> bool:
        while not self._engine.make_room():
            if perf_counter() >= self._deadline:
                return False
        return True

    def _run_slice(self, most: int) -> None:
        self._engine.run(0, max(min(SLICE, most - self._engine.nodes), 0))

    def _may_go_on(self, most: int) -> bool:
        now, nodes = perf_counter(), self._engine.nodes
        if self._progress is not None and now - self._reported >= REPORT_INTERVAL:
            self._reported = now
            done, total = self.count_moves()
            self._progress(
                Progress(seconds=now - self._started, nodes=self.nodes + nodes, moves_done=done, moves_total=total)
            )
        return nodes < most and now < self._deadline

    def _run_until_stopped(self, most: int) -> None:
        engine = self._engine
        share = max(most - engine.nodes, 0) // self._threads
        helpers = [
            threading.Thread(target=engine.run, args=(thread, share, engine.round), name="ddz-search", daemon=True)
            for thread in range(1, self._threads)
        ]
        try:
            with suppress(RuntimeError):  # no more threads can be started, and those that run are enough
                for helper in helpers:
                    helper.start()
            self._run_slice(most)
            while not engine.must_stop and self._may_go_on(most):
                self._run_slice(most)
        finally:
            engine.halt()
            for helper in helpers:
                if helper.is_alive():
                    helper.join()
