"""One call's use of an engine: its limits, its threads and its progress reports.

The calling thread searches in short slices, and between them heeds Ctrl-C and the clock. Other threads start
only when a position outlasts the first slice, and end before the call does, so a later `fork` finds none.
"""

import math
import numbers
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from time import perf_counter
from typing import NamedTuple, TypeVar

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
_AMPLE_NODES, _AMPLE_SECONDS = 16 * SLICE, 0.1

# An estimate takes a part of each limit, and the proof has the rest.
_ESTIMATE_NODES = 2000  # at most; more gain little
_PROOF_ONLY_NODES = 1000  # an estimate gets half of the nodes beyond these
_ESTIMATE_SHARE_OF_TIME = 0.25
_SECONDS_AN_ESTIMATE_NODE = 25e-6  # with room for a slow machine
_REFRESH_FACTOR = 4  # the estimate in the reports is made anew when the search is this many times older

Report = Callable[[Progress], object]
_Result = TypeVar("_Result")


class Estimate(NamedTuple):
    """For the side to move."""

    chance: float
    move: Play
    is_proved: bool = False
    """Whether its search has ended in a proof of what the chance leans to."""


def proof_nodes(node_limit: int) -> int:
    """What a limit leaves for the proof. A small one is all for the proof, and its estimate looks one move ahead."""
    return node_limit - min(max(node_limit - _PROOF_ONLY_NODES, 0) // 2, _ESTIMATE_NODES)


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
    root: Position
    """The position whose moves a report counts."""
    count_moves: Callable[[], tuple[int, int]] | None = None
    """Gives the moves done and those in all instead. It mustn't refer to the search, which would keep the table."""
    subject: Position | None = None
    """The position that is being proved, if the reports are to estimate it."""
    reported: Estimate | None = None
    """What the reports say of it."""
    _estimated = 0.0  # the search's age when that was made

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

    @contextmanager
    def holding_back(self) -> Iterator[None]:
        """Proofs stop short of the limits by what an estimate takes."""
        limits = self._node_limit, self._deadline
        self._node_limit = proof_nodes(self._node_limit)
        self._deadline -= self._estimate_nodes() * _SECONDS_AN_ESTIMATE_NODE
        try:
            yield
        finally:
            self._node_limit, self._deadline = limits

    def try_briefly(self, attempt: Callable[[], _Result | None]) -> _Result | None:
        """What it gives within one slice. None at once, unless there are limits that won't miss a slice."""
        limit, seconds = self._node_limit, self._deadline - perf_counter()
        if not self.is_limited or limit - self.nodes < _AMPLE_NODES or seconds < _AMPLE_SECONDS:
            return None
        self._node_limit = self.nodes + SLICE
        try:
            return attempt()
        finally:
            self._node_limit = limit

    def _estimate_nodes(self) -> int:
        """As many as the time limit allows."""
        return int(min(self._seconds * _ESTIMATE_SHARE_OF_TIME / _SECONDS_AN_ESTIMATE_NODE, _ESTIMATE_NODES))

    def nodes_to_estimate(self) -> int:
        """How many the limits leave for estimates."""
        return max(min(self._node_limit - self.nodes, self._estimate_nodes()), 0)

    def estimate(self, position: Position, most: int) -> Estimate:
        """It draws on what has been proved so far."""
        self._engine.use_rules_of(position)
        chance, move, is_proved, nodes = self._engine.estimate(position, most)
        self.nodes += nodes
        return Estimate(chance, move, is_proved)

    @property
    def has_proof_nodes_left(self) -> bool:
        return self.nodes < proof_nodes(self._node_limit)

    def prove(
        self,
        position: Position,
        *,
        needs_move: bool,
        most: int = UNLIMITED,
        goal: tuple[int, ...] = (),
        holds_back: bool = False,
    ) -> tuple[bool, Play] | None:
        """Whether the side to move wins, and a move; None after `most` nodes or at a limit.

        With a Goal, its side loses unless it meets that. With `holds_back`, it leaves enough for an estimate.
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
            if answer := engine.answer():
                return answer
            with self.holding_back() if holds_back else nullcontext():
                return self._finish(min(most, self._node_limit - self.nodes))
        finally:
            self.nodes += engine.nodes

    def line(self, position: Position, goal: tuple[int, int, int, int]) -> tuple[list[Play], bool]:
        """A game that meets a Goal which can be met, and whether it is whole: it stops early at a limit.

        If the goal limits the plays, fewer must not do, and the other side then makes it take them all.
        """
        if position.is_over:
            return [], True
        engine = self._engine
        engine.begin_line(position, *goal)
        while not engine.is_line_whole and self.within_limits() and self._make_room():
            self.nodes += engine.follow_line(min(SLICE, self._node_limit - self.nodes))
            if engine.nodes and not self._finish(self._node_limit - self.nodes):
                break
        self.nodes += engine.nodes
        return engine.line, engine.is_line_whole

    def _finish(self, most: int) -> tuple[bool, Play] | None:
        """For a search that has outlasted its first slice."""
        engine, answer = self._engine, None
        if self._threads > 1 and engine.nodes < most:
            engine.share(self._threads)
        while answer is None and self._may_go_on(most) and self._make_room():
            self._run_until_stopped(most)
            answer = engine.answer()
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
            self._progress(self._report(now - self._started, self.nodes + nodes))
        return nodes < most and now < self._deadline

    def _report(self, seconds: float, nodes: int) -> Progress:
        """Its estimate's nodes aren't counted, so that a solution doesn't depend on the clock."""
        if self.subject is not None and seconds >= _REFRESH_FACTOR * self._estimated:
            self._estimated = seconds
            self.reported = Estimate(*self._engine.estimate(self.subject, self._estimate_nodes() // 2)[:2])
        done, total = (self.count_moves or self._count_root_moves)()
        chance, move, _ = self.reported or (None, None, False)
        return Progress(
            seconds=seconds, nodes=nodes, moves_done=done, moves_total=total, chance=chance, likely_move=move
        )

    def _count_root_moves(self) -> tuple[int, int]:
        total = len(self.root.legal_moves())
        return total if self.subject is None else total - self._engine.open_moves, total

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
