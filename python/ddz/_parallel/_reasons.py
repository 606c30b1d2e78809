"""Why work could not be handed to workers."""

from ddz_core.base.errors import Reason


class ParallelReason(Reason):
    WANTED_EXECUTOR = "wanted_executor", "a concurrent.futures.Executor, such as Dask's client.get_executor()"
    CANT_START_WORKERS = "cant_start_workers", "can't start the workers ({detail}); try fewer jobs"
