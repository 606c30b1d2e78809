"""Maps work over an executor: in chunks sized by the clock, in bounded memory, with the results in order."""

from __future__ import annotations

import enum
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import partial
from queue import Empty, Queue, SimpleQueue
from typing import Generic, Self

from ddz._parallel.chunks import CancelToken, Item, Result, Work, run_chunk
from ddz._parallel.errors import starting_workers
from ddz._parallel.pools import ProcessPool, ThreadPool, is_cut_off, is_daemonic, may_be_a_lost_result, worker_count
from ddz._parallel.sandbox import Sandboxed

CHUNK_SECONDS = 0.05
MOST_A_CHUNK = 512
READ_AHEAD = 2048  # items a worker that may be read and not yet given out
MOST_RESTARTS = 3  # of a pool of our own whose workers die, with no result given out in between
MOST_RESENDS = 3  # of one chunk whose result may have been lost
TICK = 0.1


class Pause(enum.Enum):
    """A source yields PAUSE when its next item has not arrived, so that results don't wait for it."""

    PAUSE = enum.auto()


class OrderedMap(Generic[Item, Result]):
    """One call's use of an executor, or of `jobs` workers of its own. It is a context manager.

    `work` and the items must pickle. An item may be worked on twice, but it has one result.
    """

    def __init__(
        self,
        work: Work[Item, Result] | Sandboxed[Item, Result],
        *,
        jobs: int | None = None,
        executor: Executor | None = None,
    ) -> None:
        self._is_sandboxed = isinstance(work, Sandboxed)
        self._run_chunk = work.run_chunk if isinstance(work, Sandboxed) else partial(run_chunk, work)
        self._workers = worker_count(jobs, executor)
        self._executor = executor
        self._pool: ProcessPool | ThreadPool | None = None
        self._cancelled = CancelToken()
        self._restarts = 0
        self.seconds_an_item = CHUNK_SECONDS
        # Items are numbered as they are read. A chunk is a run of them, known by the number of its first.
        self._read = self._given = 0
        self._ended = False
        self._unsent: dict[int, list[Item]] = {}
        self._sent: dict[Future[tuple[list[Result], float]], tuple[int, list[Item]]] = {}
        self._resends: dict[int, int] = {}
        self._back: SimpleQueue[Future[tuple[list[Result], float]]] = SimpleQueue()
        self._results: dict[int, list[Result]] = {}
        self._errors: dict[int, BaseException] = {}

    def __enter__(self) -> Self:
        if self._executor is None:
            self._start_pool()
        return self

    def __exit__(self, *_: object) -> None:
        self._shut_down()

    @property
    def is_stopped(self) -> bool:
        return self._cancelled.value

    def stop(self) -> None:
        """Makes `batches` end soon, with what is finished. A signal handler may call it."""
        self._cancelled.value = True

    def batches(self, items: Iterable[Item | Pause]) -> Iterator[list[Result]]:
        """The results in input order, a list at a time, and an empty list for each TICK without any.

        An error, of the work or of `items`, is raised in its turn. After `stop`, the last list has the results that
        were waiting for their turn, with gaps where items are unfinished.
        """
        source = iter(items)
        while not self._cancelled.value:
            if self._given in self._errors:
                raise self._errors[self._given]
            paused = self._send(source)
            if self._ended and self._given == self._read and not self._errors:
                return
            self._collect(TICK if self._sent and not paused else 0)
            if self._sent and self._given not in self._results and is_cut_off(self._executor):
                raise BrokenExecutor("the connection to the Dask scheduler was lost")
            batch: list[Result] = []
            while results := self._results.pop(self._given, None):
                batch += results
                self._given += len(results)
                self._restarts = 0
            yield batch
        self._shut_down()
        for future in [future for future in self._sent if future.done()]:
            self._take(future)
        yield [result for first in sorted(self._results) for result in self._results[first]]

    def _send(self, source: Iterator[Item | Pause]) -> bool:
        """Keeps two chunks a worker under way. True if the source paused."""
        size = max(1, int(CHUNK_SECONDS / max(self.seconds_an_item, CHUNK_SECONDS / MOST_A_CHUNK)))
        paused = False
        while len(self._sent) < 2 * self._workers:
            if not (self._unsent or self._ended or paused) and self._read - self._given < READ_AHEAD * self._workers:
                paused = self._read_chunk(source, size)
            if not self._unsent:
                break
            first = min(self._unsent)
            items = self._unsent.pop(first)
            if len(items) > size:
                self._unsent[first + size] = items[size:]
            self._submit(first, items[:size])
        return paused

    def _read_chunk(self, source: Iterator[Item | Pause], size: int) -> bool:
        items: list[Item] = []
        paused = False
        try:
            while len(items) < size and not paused:
                item = next(source)
                if isinstance(item, Pause):
                    paused = True
                else:
                    items.append(item)
        except StopIteration:
            self._ended = True
        except Exception as error:
            self._ended = True
            self._errors[self._read + len(items)] = error
        if items:
            self._unsent[self._read] = items
            self._read += len(items)
        return paused

    def _submit(self, first: int, items: list[Item]) -> None:
        assert self._executor is not None
        try:
            future = self._executor.submit(self._run_chunk, items, self._cancelled)
        except BrokenExecutor as error:
            future = Future()
            future.set_exception(error)
        self._sent[future] = first, items
        future.add_done_callback(self._back.put)

    def _collect(self, seconds: float) -> None:
        with suppress(Empty):
            self._take(self._back.get(timeout=seconds))
            while True:
                self._take(self._back.get_nowait())

    def _take(self, future: Future[tuple[list[Result], float]]) -> None:
        if future not in self._sent:  # it was sent to a pool that has been replaced
            return
        error = BrokenExecutor("the executor cancelled the work") if future.cancelled() else future.exception()
        if isinstance(error, BrokenExecutor) and self._restart_pool():
            return
        first, items = self._sent.pop(future)
        resends = self._resends.pop(first, 0)
        if resends < MOST_RESENDS and may_be_a_lost_result(self._executor, error):
            self._resends[first] = resends + 1
            self._unsent[first] = items
            return
        if error is not None:
            self._errors[first] = error
            self._ended = True
            return
        results, seconds = future.result()
        if results:
            self._results[first] = results
            # Chunks shrink at once when items get harder, and grow by steps.
            self.seconds_an_item = max(seconds / len(results), self.seconds_an_item / 4)
        if len(results) < len(items):
            self._unsent[first + len(results)] = items[len(results) :]

    def _start_pool(self) -> None:
        uses_threads = self._workers == 1 or self._is_sandboxed or is_daemonic()
        self._pool = (ThreadPool if uses_threads else ProcessPool)(self._workers)
        self._executor = self._pool

    def _restart_pool(self) -> bool:
        if self._pool is None or self._cancelled.value or self._restarts == MOST_RESTARTS:
            return False
        self._restarts += 1
        self._pool.close()
        self._unsent.update(self._sent.values())
        self._sent.clear()
        self._start_pool()
        return True

    def _shut_down(self) -> None:
        self.stop()
        if self._pool is not None:
            self._pool.close()
        else:
            for future in self._sent:
                future.cancel()


def as_they_arrive(items: Iterable[Item]) -> Iterator[Item | Pause]:
    """The items of a source that may block, such as a pipe, with a PAUSE for each moment without one."""
    arrived: Queue[list[Item] | Exception] = Queue(MOST_A_CHUNK)

    def fetch() -> None:
        try:
            for item in items:
                arrived.put([item])
            arrived.put([])
        except Exception as error:
            arrived.put(error)

    with starting_workers():
        threading.Thread(target=fetch, daemon=True).start()
    while True:
        try:
            got = arrived.get(timeout=0.02)
        except Empty:
            yield Pause.PAUSE
            continue
        if isinstance(got, Exception):
            raise got
        if not got:
            return
        yield got[0]
