"""The ASGI application: the service's routes under /api/, the page's files, and the headers of every response."""

import asyncio
import json
import os
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ddz._service.context import NoRequest
from ddz._service.entry import Reply, call
from ddz._service.errors import ServiceReason
from ddz._service.routes import FILES, JSON, ROUTES
from ddz._service.schemas import openapi
from ddz.web.calls import Calls, language_of, refused
from ddz.web.errors import WebReason
from ddz.web.hosts import Hosts
from ddz_core.base.errors import DdzError

BODY_SECONDS = 10  # for a body to arrive
PAGE = Path(__file__).with_name("page")
STREAM = "application/x-ndjson"

# `mimetypes` would ask the Windows registry, which may say anything, and a browser refuses a file of the wrong type.
MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": JSON,
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]


class _PageFiles(StaticFiles):
    def get_path(self, scope: Scope) -> str:
        return os.path.normpath(scope["path"].removeprefix("/page").lstrip("/") or "index.html")

    async def get_response(self, path: str, scope: Scope) -> Response:
        try:
            response = await super().get_response(path, scope)
        except (HTTPException, OSError, ValueError):  # the last two are for a name that no file can have
            raise DdzError(ServiceReason.NOT_FOUND(path=scope["path"])) from None
        response.headers["content-type"] = MEDIA_TYPES.get(Path(path).suffix, "application/octet-stream")
        return response


class App:
    def __init__(self, calls: Calls, hosts: Hosts) -> None:
        self._calls, self._hosts = calls, hosts
        self._page = GZipMiddleware(_PageFiles(directory=PAGE))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        request = Request(scope, receive)
        request.state.connection.start_idling()
        try:
            self._hosts.check(request.headers.get("host", ""), request.headers.get("origin"))
            with suppress(ClientDisconnect):
                await self._respond(request, send_with_headers)
        except DdzError as error:
            response = _response(refused(error, language_of(request)))
            if error.reason == WebReason.WRONG_METHOD:
                response.headers["allow"] = error.allowed
            await response(scope, receive, send_with_headers)

    async def _respond(self, request: Request, send: Send) -> None:
        path: str = request.scope["path"]
        route = ROUTES.get(path.removeprefix("/api/"))
        if route is None or route.request is NoRequest:
            resource = self._resource(path, language_of(request))
            _check_method(request, "GET", "HEAD")
            return await resource(request.scope, request.receive, send)
        _check_method(request, "POST")
        body = await _body_of(request, route.most_bytes(self._calls.limits))
        async with aclosing(self._calls.run(route.name, body, request)) as events:
            response = await _response_to(events, wants_progress=STREAM in request.headers.get("accept", ""))
            await response(request.scope, request.receive, send)

    def _resource(self, path: str, language: str) -> ASGIApp:
        """What a GET of the path gives."""
        if path == "/" or path.startswith("/page/"):
            return self._page
        if path == "/openapi.json":
            return Response(_openapi(), media_type=JSON)
        if (name := path.removeprefix("/api/")) in ROUTES or (name := path.removeprefix("/")) in FILES:
            return GZipMiddleware(_response(call(name, language=language, limits=self._calls.limits)))
        raise DdzError(ServiceReason.NOT_FOUND(path=path))


@cache
def _openapi() -> str:
    return json.dumps(openapi(version("ddz")))


def _check_method(request: Request, *allowed: str) -> None:
    if request.method not in allowed:
        path, method = request.scope["path"], request.method
        raise DdzError(WebReason.WRONG_METHOD(path=path, method=method, allowed=", ".join(allowed)))


async def _body_of(request: Request, most_bytes: int) -> str:
    """Whatever its Content-Type, since `curl -d` calls JSON a form."""
    too_large = ServiceReason.LARGE_BODY(most=most_bytes)
    if int(request.headers.get("content-length", 0)) > most_bytes:
        raise DdzError(too_large)
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS), aclosing(request.stream()) as chunks:
            async for chunk in chunks:
                body += chunk
                if len(body) > most_bytes:
                    raise DdzError(too_large)
        return body.decode("utf-8-sig")
    except TimeoutError:
        raise DdzError(WebReason.SLOW_BODY(seconds=BODY_SECONDS)) from None
    except UnicodeDecodeError:
        raise DdzError(WebReason.NOT_UTF8()) from None


def _response(reply: Reply) -> Response:
    return Response(reply.text, reply.status, {"Retry-After": "1"} if reply.status == 429 else None, reply.media_type)


async def _response_to(events: AsyncGenerator[str | Reply, None], *, wants_progress: bool) -> Response:
    """A quick answer is plain JSON even for a client that takes a stream."""
    while isinstance(event := await anext(events), str):
        if wants_progress:
            return StreamingResponse(_lines(event, events), media_type=STREAM, headers={"X-Accel-Buffering": "no"})
    return _response(event)


async def _lines(event: str | Reply, later: AsyncIterator[str | Reply]) -> AsyncIterator[str]:
    while isinstance(event, str):
        yield f'{{"progress":{event}}}\n'
        event = await anext(later)
    yield f'{{"{"answer" if event.status == 200 else "refusal"}":{event.text}}}\n'
