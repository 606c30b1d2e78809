"""`--jobs` and `--scheduler`: mapping a command's work over cores or a Dask cluster."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

import ddz
from ddz._parallel.chunks import Item, Result, Work
from ddz._parallel.errors import WorkersError
from ddz._parallel.ordered_map import OrderedMap
from ddz._parallel.pools import connect_to_dask, silence_dask_logs, worker_count
from ddz._parallel.sandbox import Sandboxed
from ddz.cli import INTERRUPTED
from ddz.cli.errors import WorkersReason
from ddz.cli.messages import as_error, as_note, say

if TYPE_CHECKING:
    from concurrent.futures import Executor

CONNECT_SECONDS = 10
_SHOW_CURSOR = b"\x1b[?25h\n"


@contextmanager
def ordered_map(
    work: Work[Item, Result] | Sandboxed[Item, Result], jobs: int | None, scheduler: str | None, threads: int = 1
) -> Iterator[OrderedMap[Item, Result]]:
    """A first Ctrl-C stops the OrderedMap, which gives out what is finished, and is raised after the block.

    A second one ends the process, without waiting for work that is slow to stop.
    """
    with ExitStack() as stack:
        executor = None if scheduler is None else stack.enter_context(_dask(scheduler))
        workers = OrderedMap(work, jobs=worker_count(jobs, executor, threads), executor=executor)
        interrupted = False

        def interrupt(*_: object) -> None:
            nonlocal interrupted
            if interrupted:
                if os.isatty(2):
                    os.write(2, _SHOW_CURSOR)  # a progress bar hides it
                os._exit(INTERRUPTED)
            interrupted = True
            workers.stop()

        if threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, interrupt))
        try:
            yield stack.enter_context(workers)
        except WorkersError as error:
            sys.exit(as_error(error.message))
        except (ddz.DdzError, OSError, MemoryError):
            raise
        except Exception as error:
            if not interrupted:
                sys.exit(as_error(say("the workers failed: {why}", why=f"{type(error).__name__}: {error}")))
    if interrupted:
        raise KeyboardInterrupt


@contextmanager
def _dask(address: str) -> Iterator[Executor]:
    try:
        import distributed  # noqa: F401
    except ImportError:
        raise ddz.ArgumentError(WorkersReason.NEEDS_DASK()) from None
    silence_dask_logs()
    if not address:  # for which Client would start a cluster
        raise ddz.ArgumentError(WorkersReason.NO_ADDRESS())
    try:
        client = connect_to_dask(address, CONNECT_SECONDS)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise ddz.ArgumentError(WorkersReason.NO_ANSWER(address=address, detail=str(error))) from None
    with client:
        if not client.nthreads():
            print(as_note(say("waiting for a worker to join {address}", address=address)), file=sys.stderr)
        yield client.get_executor(pure=False)
