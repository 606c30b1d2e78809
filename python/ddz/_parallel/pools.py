"""Where work runs: on an executor of the caller's, or on a pool that lasts for one call."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

from ddz._parallel import dask
from ddz._parallel._reasons import ParallelReason
from ddz._parallel.chunks import CancelToken, Flag
from ddz_core.base.arguments import integer, wrong_type

MOST_JOBS = 4096
_MOST_PROCESSES = 61 if sys.platform == "win32" else MOST_JOBS


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def is_daemonic() -> bool:
    """Such is a worker of a `multiprocessing.Pool` or of Dask. It may not start a pool of processes."""
    return multiprocessing.current_process().daemon


def worker_count(jobs: int | None, executor: Executor | None, threads: int = 1) -> int:
    """How many workers there are to keep busy, if each runs `threads` threads. It checks `jobs` and `executor`."""
    if executor is not None and not isinstance(executor, Executor):
        raise wrong_type("executor", ParallelReason.WANTED_EXECUTOR, executor)
    if jobs is not None:
        return integer(jobs, "jobs", 1, MOST_JOBS)
    if (size := dask.thread_count(executor)) is not None:
        return min(max(size, core_count()), MOST_JOBS)  # its cluster may yet grow
    if executor is None and is_daemonic():
        return 1  # the pool that this process belongs to has the cores
    # Executor has no public size. This is the standard pools'.
    return min(getattr(executor, "_max_workers", None) or max(core_count() // threads, 1), MOST_JOBS)


class WorkersError(OSError):
    """The system gave no more processes, threads or open files."""

    def __init__(self, errno: int | None, detail: str) -> None:
        self.message = ParallelReason.CANT_START_WORKERS(detail=detail)
        super().__init__(errno, str(self.message))

    def __reduce__(self) -> tuple[type["WorkersError"], tuple[int | None, str]]:
        return WorkersError, (self.errno, self.message.values["detail"])


@contextmanager
def starting_workers() -> Iterator[None]:
    try:
        yield
    except WorkersError:
        raise
    except OSError as error:
        raise WorkersError(error.errno, error.strerror or str(error)) from None
    except RuntimeError as error:  # of a thread
        raise WorkersError(None, str(error)) from None


class ThreadPool:
    """For one worker, for workers that only wait for a process each, and where there can be no ProcessPool."""

    def __init__(self, workers: int) -> None:
        self.executor = ThreadPoolExecutor(workers)

    def close(self) -> None:
        self.executor.shutdown()


class ProcessPool:
    """Processes that leave Ctrl-C to their parent and don't outlive it."""

    def __init__(self, workers: int) -> None:
        with starting_workers():
            self._cancelled = multiprocessing.RawValue("b")  # in memory that all of them share
            self.executor = ProcessPoolExecutor(
                min(workers, _MOST_PROCESSES), initializer=_start_worker, initargs=(self._cancelled,)
            )
            try:
                self._start()
            except BaseException:
                self._kill()
                raise

    def _start(self) -> None:
        """Any fork happens now, before the caller starts threads."""
        if sys.version_info < (3, 13):
            # Such a pool starts its queue's thread from a thread of its own, and never answers if that fails. So it is
            # started from here, after the forks.
            pool: Any = self.executor
            if not pool._safe_to_dynamically_spawn_children:
                pool._launch_processes()
            pool._call_queue._start_thread()
        self.executor.submit(int).result()

    def _kill(self) -> None:
        """A pool that is only half started never tells its processes to end, and Python waits for them at its exit."""
        for process in list(self.executor._processes.values()):  # `kill_workers` comes with Python 3.14
            process.kill()
            process.join()
        self.executor.shutdown(wait=False)

    def close(self) -> None:
        """Has the workers hand back what they have, and waits for them to end."""
        self._cancelled.value = True
        self.executor.shutdown()


def _start_worker(cancelled: Flag) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    CancelToken.of_this_process = cancelled
    with suppress(RuntimeError):  # it can work without
        threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
