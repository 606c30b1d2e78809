"""Runs library calls on threads, within the limits, and stops each when its client leaves.

No request waits in a queue. Each starts at once, and most end within milliseconds. One that goes on for longer needs
one of a few places for long searches, and is refused if none is free. So hard deals never hold up easy ones.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import BoundedSemaphore

from fastapi import Request, Response
from fastapi.responses import StreamingResponse

from ddz._service.context import Answer, Context
from ddz._service.errors import ServiceReason
from ddz._solver.solutions import Progress
from ddz.web import limits
from ddz.web.answers import answer, as_json, language_of, refusal, refusal_fields
from ddz.web.limits import Limits
from ddz.web.errors import WebReason
from ddz_core.base.errors import DdzError

STREAM = "application/x-ndjson"

Call = Callable[[Context], Answer]
Event = Progress | Answer | Exception  # any number of the first, and then one of the others


class Searches:
    def __init__(self, allowed: Limits) -> None:
        self.limits = allowed
        self.is_stopping = False
        self.running = 0
        self.long_places = BoundedSemaphore(allowed.searches)
        self._threads = ThreadPoolExecutor(limits.REQUESTS, "ddz-request")

    async def run(self, request: Request, call: Call, time_limit: float | None = None) -> Response:
        """If the client accepts a stream, and the call is slow, its progress comes first."""
        most = self.limits.time_limit
        if time_limit is not None and time_limit > most:
            raise DdzError(WebReason.LONG_TIME_LIMIT(most=most, given=time_limit))
        if self.running >= limits.REQUESTS:
            raise DdzError(WebReason.BUSY())
        search = _Search(self, request, self.limits.default_time_limit if time_limit is None else time_limit)
        watch = asyncio.create_task(search.watch_client())

        def finish(done: "asyncio.Future[Answer | Exception]") -> None:
            self.running -= 1
            watch.cancel()
            search.events.put_nowait(done.result())

        self.running += 1
        asyncio.get_running_loop().run_in_executor(self._threads, search.work, call).add_done_callback(finish)
        while isinstance(event := await search.events.get(), Progress):
            if STREAM in request.headers.get("accept", ""):
                return StreamingResponse(search.lines(event), media_type=STREAM, headers={"X-Accel-Buffering": "no"})
        return refusal(request, event) if isinstance(event, Exception) else answer(event)


class _Search:
    def __init__(self, searches: Searches, request: Request, time_limit: float) -> None:
        self._searches, self._request, self._time_limit = searches, request, time_limit
        self._loop = asyncio.get_running_loop()
        self._deadline = time.monotonic() + time_limit + limits.SPARE_SECONDS
        self._is_wanted, self._is_long = True, False
        self._held = ExitStack()
        self.events: asyncio.Queue[Event] = asyncio.Queue()

    async def watch_client(self) -> None:
        while (await self._request.receive())["type"] != "http.disconnect":
            pass
        self._is_wanted = False

    def work(self, call: Call) -> Answer | Exception:
        self._long_from = time.thread_time() + limits.LONG_SECONDS
        language, memory_mb = language_of(self._request), self._searches.limits.memory_mb
        try:
            with self._held:
                return call(Context(language, self._time_limit, memory_mb, self._report))
        except DdzError as error:
            return DdzError(error.message)  # without the traceback, which holds the search's table
        except Exception as error:
            return error

    def _report(self, progress: Progress) -> None:
        searches = self._searches
        if searches.is_stopping or not self._is_wanted:
            raise DdzError(WebReason.STOPPED())
        if time.monotonic() > self._deadline:
            raise DdzError(ServiceReason.OUT_OF_TIME(seconds=self._time_limit))
        if not self._is_long and time.thread_time() > self._long_from:
            if not searches.long_places.acquire(blocking=False):
                raise DdzError(WebReason.BUSY())
            self._is_long = True
            self._held.callback(searches.long_places.release)
        if self._is_long:
            self._loop.call_soon_threadsafe(self.events.put_nowait, progress)

    async def lines(self, event: Event) -> AsyncIterator[str]:
        try:
            while isinstance(event, Progress):
                yield as_json({"progress": vars(event)}) + "\n"
                event = await self.events.get()
            if isinstance(event, Exception):
                yield as_json({"refusal": refusal_fields(self._request, event)}) + "\n"
            else:
                yield as_json({"answer": event}) + "\n"
        finally:
            self._is_wanted = False
