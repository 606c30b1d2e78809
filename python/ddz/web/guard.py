"""What every request passes first: who may ask, and how much. It also gives every response its headers."""

import asyncio
import ipaddress
import re
from collections.abc import Iterable
from contextlib import aclosing

from fastapi import Request
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ddz._service.reading import json_object
from ddz.web import limits
from ddz.web.answers import as_json, refusal
from ddz.web.errors import WebReason
from ddz_core.base.errors import DdzError

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+?)\.?)(?::[0-9]{1,5})?")


class Hosts:
    """The values of `Host` that a server answers to.

    A site elsewhere can point a name of its own at this machine, and so reach it from a visitor's browser. It can't do
    that with a bare address, so a server that is open to the network takes any address, but only the names it is told.
    """

    def __init__(self, names: Iterable[str] = (), *, any_address: bool = False) -> None:
        self._names = {"localhost", *(name.lower() for name in names)}
        self._any_address = any_address

    def __contains__(self, host: str) -> bool:
        found = _HOST.fullmatch(host.lower())
        if found is None or (name := found[1] or found[2]) in self._names:
            return found is not None
        try:
            return ipaddress.ip_address(name).is_loopback or self._any_address
        except ValueError:
            return False

    def is_own_origin(self, origin: str, host: str) -> bool:
        """A proxy may send on another Host than the browser's, which is then one of the names."""
        authority = origin.partition("://")[2].lower()
        return authority == host.lower() or authority in self._names - {"localhost"}


class Guard:
    """The routes get a POST's body only as a JSON object that the library's reader has taken."""

    def __init__(self, app: ASGIApp, hosts: Hosts) -> None:
        self._app, self._hosts = app, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        async def receive_body_first() -> Message:
            return {"type": "http.request", "body": bodies.pop()} if bodies else await receive()

        request, bodies = Request(scope, receive), []
        try:
            self._check_sender(request)
            if request.method == "POST":
                bodies.append(_checked(await _body_of(request)))
                others = [header for header in scope["headers"] if header[0] != b"content-type"]
                scope["headers"] = [*others, (b"content-type", b"application/json")]  # `curl -d` calls it a form
        except DdzError as error:
            await refusal(request, error)(scope, receive, send_with_headers)
        except ClientDisconnect:
            return
        else:
            await self._app(scope, receive_body_first, send_with_headers)

    def _check_sender(self, request: Request) -> None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if host not in self._hosts:
            raise DdzError(WebReason.UNKNOWN_HOST(host=host))
        if origin is not None and not self._hosts.is_own_origin(origin, host):
            raise DdzError(WebReason.OTHER_ORIGIN(origin=origin))


async def _body_of(request: Request) -> bytes:
    too_large = DdzError(WebReason.LARGE_BODY(most=limits.BODY_BYTES))
    if int(request.headers.get("content-length", 0)) > limits.BODY_BYTES:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(limits.BODY_SECONDS), aclosing(request.stream()) as chunks:
            async for chunk in chunks:
                body += chunk
                if len(body) > limits.BODY_BYTES:
                    raise too_large
    except TimeoutError:
        raise DdzError(WebReason.SLOW_BODY(seconds=limits.BODY_SECONDS)) from None
    return bytes(body)


def _checked(body: bytes) -> bytes:
    try:
        return as_json(json_object(body)).encode()
    except DdzError as error:
        raise error.within(WebReason.BAD_BODY) from None
