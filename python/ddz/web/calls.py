"""Runs the service's calls on threads, within the limits, and stops each when its client leaves.

No request waits in a queue. Each starts at once, and most end within milliseconds. One that goes on for longer needs
one of a few places for long searches, and is refused if none is free. So hard deals never hold up easy ones.
"""

import asyncio
import time
from collections.abc import AsyncGenerator
from threading import BoundedSemaphore

from anyio import CapacityLimiter, to_thread
from starlette.requests import Request
from starlette.types import Receive

from ddz._service.context import Limits
from ddz._service.entry import Reply, call, refusal
from ddz.web.connections import Connection
from ddz.web.errors import STATUSES, WebReason
from ddz_core.base.errors import DdzError

LONG_SECONDS = 0.1  # of CPU time, after which a call is a long search


def language_of(request: Request) -> str:
    return request.headers.get("accept-language", "")


def refused(error: DdzError, language: str) -> Reply:
    reply = refusal(error, language)
    return reply._replace(status=STATUSES.get(error.reason, reply.status))


class Calls:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.is_stopping = False
        self.running = 0
        self.long_places = BoundedSemaphore(limits.searches)
        self._threads = CapacityLimiter(limits.requests)

    async def run(self, name: str, body: str, request: Request) -> AsyncGenerator[str | Reply, None]:
        """Yields the JSON of each report of a long search's progress, and then the reply."""
        if self.running >= self.limits.requests:
            raise DdzError(WebReason.BUSY())
        work = _Work(self)
        watch = asyncio.create_task(work.watch_client(request.receive))
        connection: Connection = request.state.connection

        def finish(done: "asyncio.Future[Reply]") -> None:
            self.running -= 1
            connection.start_idling()
            if not done.cancelled():
                work.events.put_nowait(done.result())

        self.running += 1
        connection.stop_idling()
        # AnyIO takes the thread that was used last. An executor takes each in turn, and each keeps memory of its own.
        answering = to_thread.run_sync(work.answer, name, body, language_of(request), limiter=self._threads)
        asyncio.create_task(answering).add_done_callback(finish)
        try:
            while isinstance(event := await work.events.get(), str):
                yield event
            yield event
        finally:
            work.is_wanted = False
            watch.cancel()


class _Work:
    """One call. It is made on the loop's thread, and `answer` runs on another."""

    def __init__(self, calls: Calls) -> None:
        self._calls, self._loop = calls, asyncio.get_running_loop()
        self._is_long = False
        self._stopped_as: WebReason | None = None
        self.is_wanted = True
        self.events: asyncio.Queue[str | Reply] = asyncio.Queue()

    async def watch_client(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self.is_wanted = False

    def answer(self, name: str, body: str, language: str) -> Reply:
        self._long_from = time.thread_time() + LONG_SECONDS
        try:
            reply = call(name, body, language, self._report, self._must_stop, self._calls.limits)
        finally:
            if self._is_long:
                self._calls.long_places.release()
        return reply if self._stopped_as is None else refused(DdzError(self._stopped_as()), language)

    def _must_stop(self) -> bool:
        if self._calls.is_stopping or not self.is_wanted:
            self._stopped_as = WebReason.STOPPED
        elif not self._is_long and time.thread_time() >= self._long_from:
            self._is_long = self._calls.long_places.acquire(blocking=False)
            self._stopped_as = None if self._is_long else WebReason.BUSY
        return self._stopped_as is not None

    def _report(self, progress: str) -> None:
        if self._is_long:
            self._loop.call_soon_threadsafe(self.events.put_nowait, progress)
