"""Where work runs: on an executor of the caller's, or on a pool that lasts for one call."""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing.connection import Connection, wait

from ddz._parallel.chunks import PROCESS_STOP
from ddz_core.base.arguments import integer, wrong_type

MOST_JOBS = 4096
_MOST_PROCESSES = 61 if sys.platform == "win32" else MOST_JOBS


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _dask_client(executor: Executor | None) -> object:
    """None for any other executor."""
    return getattr(executor, "_client", None)


def worker_count(jobs: int | None, executor: Executor | None, threads: int = 1) -> int:
    """How many workers there are to keep busy, if each runs `threads` threads. It checks `jobs` and `executor`."""
    if executor is not None and not isinstance(executor, Executor):
        raise wrong_type("executor", "a concurrent.futures.Executor, such as Dask's client.get_executor()", executor)
    if jobs is not None:
        return integer(jobs, "jobs", 1, MOST_JOBS)
    # Executor has no public size. These are the standard pools' and Dask's, whose cluster may yet grow.
    if dask_client := _dask_client(executor):
        return min(max(sum(getattr(dask_client, "nthreads", dict)().values()), core_count()), MOST_JOBS)
    return min(getattr(executor, "_max_workers", None) or max(core_count() // threads, 1), MOST_JOBS)


def is_cut_off(executor: Executor | None) -> bool:
    """Whether it is Dask's and has lost its scheduler, which can leave its futures pending for good."""
    return getattr(_dask_client(executor), "status", None) in ("connecting", "closing", "closed")


def may_be_a_lost_result(executor: Executor | None, error: BaseException | None) -> bool:
    """If a worker dies just after it gave a result, Dask's executor tries to unpack that as an exception, and fails."""
    return _dask_client(executor) is not None and type(error) is ValueError


class Pool:
    """Processes that leave Ctrl-C to their parent and don't outlive it; for one worker, a thread."""

    def __init__(self, workers: int) -> None:
        self._pipe = multiprocessing.Pipe(duplex=False)
        self.executor: Executor
        if workers == 1:
            self.executor = ThreadPoolExecutor(1)
        else:
            processes = min(workers, _MOST_PROCESSES)
            self.executor = ProcessPoolExecutor(processes, initializer=_start_worker, initargs=self._pipe[:1])
            self.executor.submit(int)  # any fork happens now, before the caller starts threads

    def close(self) -> None:
        """Has the workers hand back what they have, and waits for them to end."""
        if not self._pipe[1].closed:
            self._pipe[1].send_bytes(b"")
            self.executor.shutdown()
            for end in self._pipe:
                end.close()


def _start_worker(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_watch_parent, args=(pipe,), daemon=True).start()


def _watch_parent(pipe: Connection) -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    wait([pipe, parent.sentinel])
    PROCESS_STOP.is_set = True
    parent.join()
    os._exit(1)
