"""Rows of arrays on several threads, for kernels that release the GIL."""

import threading
from collections.abc import Callable, Iterator

Kernel = Callable[[int, int], object]

_SLICES_A_THREAD = 8  # at least, since rows differ in cost
_MOST_SHRINKING = 16  # of the last slices, which get smaller so that the threads end together
_POLL_SECONDS = 0.05  # on Windows, Ctrl-C doesn't end a wait


def run_slices(
    new_kernel: Callable[[], Kernel],
    rows: int,
    *,
    threads: int = 1,
    most_rows: int,
    stop: Callable[[], object] | None = None,
) -> None:
    """Calls `kernel(first, end)` on slices that cover `range(rows)`. Each thread makes one kernel.

    The calling thread is one of the `threads`, and sees Ctrl-C between its slices, so `most_rows` should take some
    milliseconds. After Ctrl-C or an error no slice begins, and `stop` is called to cut short those that run.
    """
    if threads == 1 and 0 < rows <= most_rows:
        new_kernel()(0, rows)
        return
    slices, taking = _slices(rows, threads, most_rows), threading.Lock()
    errors: list[BaseException] = []

    def take() -> tuple[int, int] | None:
        with taking:
            return next(slices, None)

    def fail(error: BaseException) -> None:
        errors.append(error)
        if stop is not None:
            stop()

    def work() -> None:
        kernel = new_kernel()
        while not errors and (bounds := take()):
            kernel(*bounds)

    def assist() -> None:
        try:
            work()
        except BaseException as error:
            fail(error)

    others = [threading.Thread(target=assist, name="ddz-batch") for _ in range(min(threads, rows) - 1)]
    try:
        for thread in others:
            thread.start()
        work()
        _join(others)
    except BaseException as error:
        fail(error)
        _join(others)
        raise
    if errors:
        raise errors[0]


def _slices(rows: int, threads: int, most_rows: int) -> Iterator[tuple[int, int]]:
    most = most_rows if threads == 1 else min(most_rows, rows // (_SLICES_A_THREAD * threads))
    fewest = most if threads == 1 else max(most // _MOST_SHRINKING, 1)
    end = 0
    while (first := end) < rows:
        end = min(first + max(min((rows - first) // (2 * threads), most), fewest), rows)
        yield first, end


def _join(threads: list[threading.Thread]) -> None:
    for thread in threads:
        while thread.is_alive():
            thread.join(_POLL_SECONDS)
