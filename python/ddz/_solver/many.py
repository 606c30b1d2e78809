"""`solve_many`."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Sized
from functools import partial
from typing import TYPE_CHECKING, Any

from ddz._solver.solutions import Solution
from ddz._solver.solver import solve
from ddz_core.base.arguments import wrong_type
from ddz_core.game.position import Position

if TYPE_CHECKING:
    from concurrent.futures import Executor


def solve_many(
    positions: Iterable[Position],
    *,
    shortest: bool = False,
    time_limit: float | None = None,
    node_limit: int | None = None,
    threads: int = 1,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Generator[Solution, None, None]:
    """Yields `solve(position)` for each position, in order. The options of `solve` are for each one.

    It runs `jobs` processes, by default enough for all cores, or uses `executor` and leaves it open; `jobs` then says
    how many workers that has. Positions are read only a little ahead of the results, so there may be any number.
    """
    from ddz._parallel.ordered_map import OrderedMap
    from ddz._parallel.pools import worker_count  # here, since concurrent.futures takes longer to import than ddz

    if isinstance(positions, str) or not isinstance(positions, Iterable):
        raise wrong_type("positions", "an iterable of ddz.Position", positions)
    options: dict[str, Any] = {
        "shortest": shortest,
        "time_limit": time_limit,
        "node_limit": node_limit,
        "threads": threads,
    }
    solve(Position("3", "4"), **options)  # a bad option raises now, and not in a worker
    workers = worker_count(jobs, executor, threads)
    if isinstance(positions, Sized):
        workers = max(min(workers, len(positions)), 1)

    def solutions() -> Generator[Solution, None, None]:
        with OrderedMap(partial(_solve, options), jobs=workers, executor=executor) as spread:
            for batch in spread.batches(positions):
                yield from batch

    return solutions()


def _solve(options: dict[str, Any], position: Position, heed: Callable[[], None]) -> Solution:
    return solve(position, progress=lambda _: heed(), **options)
