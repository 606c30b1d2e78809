"""Where work runs: on an executor of the caller's, such as Dask's, or on a pool that lasts for one call."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack
from copy import copy
from functools import partial
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any

from ddz._parallel.chunks import CancelToken, Flag, Result
from ddz._parallel.errors import ParallelReason, starting_workers
from ddz._parallel.processes import Reaper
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
    if (size := dask_thread_count(executor)) is not None:
        return min(max(size, core_count()), MOST_JOBS)  # its cluster may yet grow
    if executor is None and is_daemonic():
        return 1  # the pool that this process belongs to has the cores
    return min(max(core_count() // threads, 1), MOST_JOBS)


class ThreadPool(ThreadPoolExecutor):
    """For one worker, for workers that only wait for a process each, and where there can be no ProcessPool."""

    def submit(self, function: Callable[..., Result], /, *arguments: Any, **options: Any) -> Future[Result]:
        with starting_workers():
            return super().submit(function, *arguments, **options)

    def close(self) -> None:
        self.shutdown()


class ProcessPool(ProcessPoolExecutor):
    """Processes that leave Ctrl-C to their parent and don't outlive it."""

    def __init__(self, workers: int) -> None:
        self._made: list[BaseProcess] = []
        self._watched: set[int] = set()
        with starting_workers(), ExitStack() as undo:
            self._reaper = Reaper()
            undo.callback(self._reaper.close)
            self._cancelled = multiprocessing.RawValue("b")  # in memory that all of them share
            context: Any = copy(multiprocessing.get_context())
            context.Process = partial(self._make_process, context.Process)
            super().__init__(min(workers, _MOST_PROCESSES), context, _start_worker, (self._cancelled,))
            undo.callback(self._kill)
            self._start()
            undo.pop_all()

    def submit(self, function: Callable[..., Result], /, *arguments: Any, **options: Any) -> Future[Result]:
        try:
            return super().submit(function, *arguments, **options)
        finally:
            self._watch_started()

    def close(self) -> None:
        """Has the workers hand back what they have, and waits for them to end."""
        self._cancelled.value = True
        self.shutdown()
        self._dismiss_reaper()

    def _make_process(self, process_class: type[BaseProcess], **options: Any) -> BaseProcess:
        """An executor doesn't say which processes it has, but it takes them from its context."""
        self._watch_started()
        self._made.append(process_class(**options))
        return self._made[-1]

    def _watch_started(self) -> None:
        for process in self._made[len(self._watched) :]:
            if process.pid is not None:
                self._reaper.watch(process.pid)
                self._watched.add(process.pid)

    def _start(self) -> None:
        """Any fork happens now, before the caller starts threads.

        Under Python 3.11 the executor's thread dies if it can't start its queue's thread, and no task is ever answered.
        """
        ending: SimpleQueue[BaseException | None] = SimpleQueue()

        def catch(failure: threading.ExceptHookArgs) -> None:
            if failure.exc_type is RuntimeError and failure.thread not in older_threads:
                ending.put(failure.exc_value)
            else:
                older_hook(failure)

        older_threads, older_hook = set(threading.enumerate()), threading.excepthook
        threading.excepthook = catch
        try:
            self.submit(int).add_done_callback(lambda future: ending.put(future.exception()))
            if error := ending.get():
                raise error
        finally:
            if threading.excepthook is catch:  # and not the hook of a pool that another thread is starting
                threading.excepthook = older_hook

    def _kill(self) -> None:
        """A pool that is only half started never tells its processes to end, and Python waits for them at its exit."""
        for process in self._made:
            if process.pid is not None:
                process.kill()
                process.join()
        self.shutdown(wait=False)
        self._dismiss_reaper()

    def _dismiss_reaper(self) -> None:
        for pid in self._watched:
            self._reaper.forget(pid)
        self._reaper.close()


def _start_worker(cancelled: Flag) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    CancelToken.of_this_process = cancelled


# What is particular to Dask, most of it to get round its faults. Only `connect_to_dask` imports it.


def connect_to_dask(address: str, seconds: float) -> Any:
    """A Client that isn't the default one, for the caller to close."""
    from distributed import Client

    class ClosedByHand(Client):
        def __del__(self) -> None:
            """Client's own hangs, and prints a traceback, if the constructor refused the address."""

    return ClosedByHand(address, timeout=seconds, set_as_default=False)  # type: ignore[no-untyped-call]


def silence_dask_logs() -> None:
    """Dask logs tracebacks of what it then raises. This is for the whole process, so only a front end calls it."""
    for handler in logging.getLogger("distributed").handlers:
        handler.setLevel(logging.CRITICAL)


def dask_thread_count(executor: Executor | None) -> int | None:
    """Of its cluster, now. None if the executor isn't Dask's."""
    client = _client_of(executor)
    return None if client is None else sum(getattr(client, "nthreads", dict)().values())


def is_cut_off(executor: Executor | None) -> bool:
    """Whether it is Dask's and has lost its scheduler, which can leave its futures pending for good."""
    return getattr(_client_of(executor), "status", None) in ("connecting", "closing", "closed")


def may_be_a_lost_result(executor: Executor | None, error: BaseException | None) -> bool:
    """If a worker dies just after it gave a result, Dask's executor tries to unpack that as an exception, and fails."""
    return _client_of(executor) is not None and type(error) is ValueError


def _client_of(executor: Executor | None) -> object:
    return getattr(executor, "_client", None)
