"""`ddz.puzzles.generate`: numbered attempts, whose puzzles are taken in that order whoever works on them."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING

from ddz._solver.errors import SolverReason
from ddz._solver.search import REPORT_INTERVAL, checked_seconds
from ddz.puzzles._attempts import Attempt, Request, attempt, checked_request, shape_of
from ddz.puzzles._errors import GeneratorReason
from ddz.puzzles._read import Puzzle
from ddz_core.base.arguments import integer, wrong_type
from ddz_core.base.errors import ArgumentError
from ddz_core.plays.rules import Rules

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_PUZZLES = 1_000_000

# It gives up after the larger of two numbers of positions without a new puzzle.
PATIENCE_BY_SIZE = 10_000  # for each card of the longest hand but one
PATIENCE_BY_RECORD = 15  # times what a puzzle has taken so far


def generate(
    count: int,
    *,
    cards: int = 10,
    players: int = 2,
    level: int | None = None,
    rules: Rules | str = "house",
    theme: str | None = None,
    idea: str | None = None,
    any_rules: bool = False,
    seed: int = 0,
    time_limit: float | None = None,
    jobs: int | None = 1,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Generator[Puzzle, None, None]:
    """Yields `count` puzzles, each with its `grade`. Seat 0 is to move, and wins by just one first move, kickers aside.

    The longest hand has `cards` cards. From `level` 2 the obvious move loses; without a level, they are mixed. `theme`
    is one of `THEMES`, and `idea` one of `ddz.analysis.IDEAS`. With `any_rules`, the same first moves win under every
    preset, with the bans of `rules`. No two puzzles differ only by a shift of ranks. A seed gives the same ones on any
    machine, with any number of jobs.

    At `time_limit`, in seconds from the call, it ends early. `progress` is called with the number made so far, about
    ten times a second, in the calling thread; if it raises, the work stops. If a long search finds no further puzzle,
    it raises an ArgumentError that says why.

    It works in the calling thread, or in `jobs` processes (None is one a core), or on `executor`, which it leaves open.
    """
    harvest = Harvest(checked_request(cards, players, level, rules, theme, any_rules, seed, idea), count)
    clock = Clock(time_limit, progress)
    if executor is None and type(jobs) is int and jobs == 1:
        return _in_this_thread(harvest, clock)
    from ddz._parallel.pools import worker_count  # here, since concurrent.futures is slow to import

    return _on_workers(harvest, clock, worker_count(jobs, executor), executor)


class TimeIsUp(Exception):
    """It ends the work, wherever that is."""


class Clock:
    def __init__(self, time_limit: float | None, progress: Callable[[int], object] | None) -> None:
        if progress is not None and not callable(progress):
            raise wrong_type("progress", SolverReason.WANTED_FUNCTION, progress)
        self._progress, self._reported = progress, perf_counter()
        self._deadline = math.inf if time_limit is None else self._reported + checked_seconds(time_limit)

    @property
    def is_up(self) -> bool:
        return perf_counter() >= self._deadline

    def tick(self, made: int) -> None:
        if self.is_up:
            raise TimeIsUp
        now = perf_counter()
        if self._progress is not None and now - self._reported >= REPORT_INTERVAL:
            self._reported = now
            self._progress(made)


class Harvest:
    """Takes the attempts in the order of their numbers, and keeps the puzzles that are new."""

    def __init__(self, request: Request, count: int) -> None:
        self.request, self.count = request, integer(count, "count", 0, MOST_PUZZLES)
        self.work = partial(attempt, request)
        self._seen: set[str] = set()
        self._tries = self._tries_to_last = 0  # in all, and up to the latest puzzle
        self._met_easier = False

    @property
    def made(self) -> int:
        return len(self._seen)

    def puzzles(self, batches: Iterable[list[Attempt]], clock: Clock) -> Iterator[Puzzle]:
        """It ends when there are enough, or at the time limit."""
        with suppress(TimeIsUp):
            for batch in batches if self.count else ():
                for each in batch:
                    if puzzle := self._take(each):
                        yield puzzle
                    if self.made == self.count:
                        return
                clock.tick(self.made)

    def _take(self, each: Attempt) -> Puzzle | None:
        self._tries += each.tries
        self._met_easier |= each.met_easier
        if each.found and (shape := shape_of(each.found[0])) not in self._seen:
            self._seen.add(shape)
            self._tries_to_last = self._tries
            return Puzzle(each.found[0], str(self.made), grade=each.found[1])
        usual = self._tries_to_last // max(self.made, 1)
        patience = max(PATIENCE_BY_SIZE * (self.request.cards - 1), PATIENCE_BY_RECORD * usual)
        if self._tries - self._tries_to_last >= patience:
            raise self._refusal()
        return None

    def _refusal(self) -> ArgumentError:
        size, level = self.request.cards, self.request.level
        if self.made:
            return ArgumentError(GeneratorReason.NO_MORE(made=self.made, count=self.count, size=size))
        if level is not None and self._met_easier:
            return ArgumentError(GeneratorReason.LEVEL_TOO_HIGH(level=level, size=size, tries=self._tries))
        return ArgumentError(GeneratorReason.NONE_FOUND(size=size, tries=self._tries))


def _in_this_thread(harvest: Harvest, clock: Clock) -> Generator[Puzzle, None, None]:
    attempts = ([harvest.work(number, lambda: clock.tick(harvest.made))] for number in itertools.count())
    yield from harvest.puzzles(attempts, clock)


def _on_workers(harvest: Harvest, clock: Clock, jobs: int, executor: Executor | None) -> Generator[Puzzle, None, None]:
    from ddz._parallel.ordered_map import OrderedMap

    if not harvest.count or clock.is_up:
        return
    with OrderedMap(harvest.work, jobs=jobs, executor=executor) as workers:
        yield from harvest.puzzles(workers.batches(itertools.count()), clock)
