"""Why work could not be handed to workers."""

from collections.abc import Iterator
from contextlib import contextmanager

from ddz_core.base.errors import Reason


class ParallelReason(Reason):
    WANTED_EXECUTOR = "wanted_executor", "a concurrent.futures.Executor, such as Dask's client.get_executor()"
    CANT_START_WORKERS = "cant_start_workers", "can't start the workers ({detail}); try fewer jobs"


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
