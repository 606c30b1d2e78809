"""A worker's side of `_spread`: it works through a chunk of items, and hands back what it has when that takes long."""

import uuid
from collections.abc import Callable
from time import perf_counter
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Work on one item. If that takes long, it calls its second argument now and then, and lets what that raises pass.
Work = Callable[[Item, Callable[[], None]], Result]

LAST_START = 0.2  # seconds into a chunk after which no further item is begun
PATIENCE = 1.0  # seconds for which an item may hold back the results before it; then it is left for another chunk


class Stop:
    """Tells the workers of one call to leave off. In another process, it becomes that process's own."""

    def __init__(self) -> None:
        self.is_set = False
        self._name = uuid.uuid4().hex  # Dask merges tasks that pickle alike, and cancels them together

    def __reduce__(self) -> tuple[Callable[[str], "Stop"], tuple[str]]:
        return _stop_of_this_process, (self._name,)


PROCESS_STOP = Stop()


def _stop_of_this_process(_name: str) -> Stop:
    return PROCESS_STOP


class _LeaveOff(BaseException):
    """Not an Exception, so that it passes through work that catches its own errors."""


def run_chunk(work: Work[Item, Result], items: list[Item], stop: Stop) -> tuple[list[Result], float]:
    """The results of the first few items, at least one unless it was stopped, and the seconds spent."""
    started = perf_counter()
    results: list[Result] = []

    def heed() -> None:
        if stop.is_set or (results and perf_counter() - started > PATIENCE):
            raise _LeaveOff

    try:
        for item in items:
            if stop.is_set or (results and perf_counter() - started > LAST_START):
                break
            results.append(work(item, heed))
    except _LeaveOff:
        pass
    except Exception:
        if not results:  # else the item comes again, at the head of a chunk, and raises then
            raise
    return results, perf_counter() - started
