"""A worker's side of an ordered map: it works through a chunk of items, and hands back what it has if that is slow."""

import uuid
from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Protocol, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Work on one item. If that takes long, it calls its second argument, a checkpoint, now and then, and lets what that
# raises pass.
Work = Callable[[Item, Callable[[], None]], Result]

LAST_START = 0.2  # seconds into a chunk after which no further item is begun
PATIENCE = 1.0  # seconds for which an item may hold back the results before it; then it is left for another chunk


class Flag(Protocol):
    @property
    def value(self) -> bool: ...


class CancelToken:
    """Set its `value` to cancel the work of one call. In another process, it becomes that process's own flag."""

    of_this_process: Flag

    def __init__(self) -> None:
        self.value = False
        self._name = uuid.uuid4().hex  # Dask merges tasks that pickle alike, and cancels them together

    def __reduce__(self) -> tuple[Callable[[str], Flag], tuple[str]]:
        return _flag_of_this_process, (self._name,)


CancelToken.of_this_process = CancelToken()


def _flag_of_this_process(_name: str) -> Flag:
    return CancelToken.of_this_process


class _Cancelled(BaseException):
    """Not an Exception, so that it passes through work that catches its own errors."""


def results_of(work: Work[Item, Result], items: list[Item], cancelled: Flag) -> Iterator[Result]:
    """Those of the first few items: at least one, unless it is cancelled."""
    started, has_results = perf_counter(), False

    def checkpoint() -> None:
        if cancelled.value or (has_results and perf_counter() - started > PATIENCE):
            raise _Cancelled

    try:
        for item in items:
            if cancelled.value or (has_results and perf_counter() - started > LAST_START):
                break
            yield work(item, checkpoint)
            has_results = True
    except _Cancelled:
        pass
    except Exception:
        if not has_results:  # else the item comes again, at the head of a chunk, and raises then
            raise


def run_chunk(work: Work[Item, Result], items: list[Item], cancelled: Flag) -> tuple[list[Result], float]:
    """The results, and the seconds spent."""
    started = perf_counter()
    return list(results_of(work, items, cancelled)), perf_counter() - started
