"""All that is particular to Dask, most of it to get round its faults. Only `connect` imports it."""

import logging
from concurrent.futures import Executor
from typing import Any


def connect(address: str, seconds: float) -> Any:
    """A Client that isn't the default one, for the caller to close."""
    from distributed import Client

    class ClosedByHand(Client):
        def __del__(self) -> None:
            """Client's own hangs, and prints a traceback, if the constructor refused the address."""

    return ClosedByHand(address, timeout=seconds, set_as_default=False)  # type: ignore[no-untyped-call]


def silence_logs() -> None:
    """Dask logs tracebacks of what it then raises. This is for the whole process, so only a front end calls it."""
    for handler in logging.getLogger("distributed").handlers:
        handler.setLevel(logging.CRITICAL)


def thread_count(executor: Executor | None) -> int | None:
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
