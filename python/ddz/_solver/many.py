"""`solve_many`: easy positions in the calling thread, and hard ones on a pool."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sized
from concurrent.futures import Executor
from functools import partial
from itertools import chain, islice
from time import perf_counter
from typing import Any

from ddz._parallel.ordered_map import OrderedMap
from ddz._parallel.pools import worker_count
from ddz._solver.solutions import Solution
from ddz._solver.solver import prepared_solve, solve
from ddz_core.base.arguments import wrong_type
from ddz_core.base.errors import Wanted
from ddz_core.game.game import Game
from ddz_core.game.position import Position

_SENDING_SECONDS = 100e-6  # a position that takes less gains nothing from a second core, since pickling costs as much
_POOL_SECONDS = 0.1  # of work that a pool could share, before one is started
_EASY_IN_A_ROW = 4096  # positions after which it is closed again


def solve_many(
    positions: Iterable[Position | Game],
    *,
    shortest: bool = False,
    best_score: bool = False,
    time_limit: float | None = None,
    node_limit: int | None = None,
    threads: int = 1,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Generator[Solution, None, None]:
    """Yields `solve(position)` for each position or game, in order. The options of `solve` are for each one.

    It runs `jobs` processes, by default enough for all cores, or uses `executor` and leaves it open; `jobs` then says
    how many workers that has. Positions are read only a little ahead of the results, so there may be any number.

    Without an executor, positions that are quicker to solve than to send are solved in the calling thread.
    """
    if isinstance(positions, str) or not isinstance(positions, Iterable):
        raise wrong_type("positions", Wanted.LIST, positions)
    options: dict[str, Any] = {
        "shortest": shortest,
        "best_score": best_score,
        "time_limit": time_limit,
        "node_limit": node_limit,
        "threads": threads,
    }
    prepared_solve(**options)  # a bad option raises now, and not in a worker
    # Each keyword costs a little for every position.
    options = {name: value for name, value in options.items() if value is not None and value is not False}
    workers = worker_count(jobs, executor, threads)
    if isinstance(positions, Sized):
        workers = max(min(workers, len(positions)), 1)

    if executor is None:
        return _solutions(iter(positions), options, workers)
    return _on_executor(positions, options, workers, executor)


def _on_executor(
    positions: Iterable[Position | Game], options: dict[str, Any], workers: int, executor: Executor
) -> Generator[Solution, None, None]:
    with OrderedMap(partial(_solve, options), jobs=workers, executor=executor) as ordered_map:
        for batch in ordered_map.batches(map(_snapshot, positions)):
            yield from batch


def _solutions(
    positions: Iterator[Position | Game], options: dict[str, Any], workers: int
) -> Generator[Solution, None, None]:
    """Here while positions are quicker to solve than to send, and on a pool while they aren't."""
    if workers == 1:
        yield from map(prepared_solve(**options), positions)
        return
    while ahead := (yield from _while_easy(positions, options)):
        yield from _while_hard(chain(ahead, positions), options, workers)


class _TooHard(Exception):
    """A position has taken a tenth of a second, so others had better not wait for it."""


def _give_up(_progress: object) -> None:
    raise _TooHard


def _while_easy(
    positions: Iterator[Position | Game], options: dict[str, Any]
) -> Generator[Solution, None, list[Position | Game]]:
    """Returns the positions that it has read and left for a pool: none at the end."""
    spare = 0.0  # the seconds that a pool could have shared out, since it last would have been of no use
    solve_here = prepared_solve(progress=_give_up, **options)
    for position in positions:
        started = perf_counter()
        try:
            solution = solve_here(position)
        except _TooHard:
            return [position]
        seconds = perf_counter() - started
        yield solution
        spare += seconds - _SENDING_SECONDS
        if spare < 0:
            spare = 0.0
        elif spare > _POOL_SECONDS:
            return list(islice(positions, 1))
    return []


def _while_hard(positions: Iterator[Position | Game], options: dict[str, Any], workers: int) -> Iterator[Solution]:
    ordered_map = OrderedMap(partial(_solve, options), jobs=workers)

    def until_easy() -> Iterator[Position | Game]:
        easy = 0
        for position in positions:
            yield _snapshot(position)
            easy = easy + 1 if ordered_map.seconds_an_item < _SENDING_SECONDS / 2 else 0
            if easy == _EASY_IN_A_ROW:
                return

    with ordered_map:
        for batch in ordered_map.batches(until_easy()):
            yield from batch


def _snapshot(position: Position | Game) -> Position | Game:
    """The source may go on with a game while it waits for a worker."""
    return position.copy() if isinstance(position, Game) else position


def _solve(options: dict[str, Any], position: Position | Game, checkpoint: Callable[[], None]) -> Solution:
    return solve(position, progress=lambda _: checkpoint(), **options)
