"""Accepts connections, and keeps idle ones from shutting others out.

A connection is idle unless the service is working on its request. One that stays idle is closed, whether it sends
nothing, half a request, or doesn't read its answer. When there is no room for a new one, the longest idle makes way.
"""

import asyncio
import socket
import sys
from functools import partial

from uvicorn import Config
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

if sys.platform != "win32":
    import resource

IDLE_SECONDS = 12.0
MOST_CONNECTIONS = 1000
_SPARE_DESCRIPTORS = 64  # for the page's files, the bots' weights and imports
_PAUSE_SECONDS = 0.05  # before another try, when nothing can be accepted


def room_for_connections() -> int:
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    descriptors, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if descriptors == resource.RLIM_INFINITY:
        return MOST_CONNECTIONS
    return min(MOST_CONNECTIONS, max(descriptors - _SPARE_DESCRIPTORS, descriptors // 2))


class Connection(H11Protocol):
    """Each of its requests has it as `request.state.connection`."""

    def __init__(self, config: Config, state: ServerState, idle: "dict[Connection, asyncio.TimerHandle]") -> None:
        super().__init__(config, state, {"connection": self})
        self._idle = idle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.start_idling()

    def connection_lost(self, exc: Exception | None) -> None:
        self.stop_idling()
        super().connection_lost(exc)

    def start_idling(self) -> None:
        """Its time starts again from now."""
        self.stop_idling()
        if self in self.connections:
            self._idle[self] = self.loop.call_later(IDLE_SECONDS, self.drop)

    def stop_idling(self) -> None:
        if timer := self._idle.pop(self, None):
            timer.cancel()

    def drop(self) -> None:
        self.stop_idling()
        self.transport.abort()


async def accept_forever(listener: socket.socket, config: Config, state: ServerState) -> None:
    """asyncio's own server accepts until the descriptors run out, and then logs a traceback for each further try."""
    loop, room = asyncio.get_running_loop(), room_for_connections()
    idle: dict[Connection, asyncio.TimerHandle] = {}  # the longest idle is the first
    listener.setblocking(False)
    while True:
        while len(state.connections) >= room and not idle:
            await asyncio.sleep(_PAUSE_SECONDS)
        try:
            accepted, _ = await loop.sock_accept(listener)
            if len(state.connections) >= room and idle:
                next(iter(idle)).drop()
            await loop.connect_accepted_socket(partial(Connection, config, state, idle), accepted)
        except OSError:  # the client has left already, or the system has no descriptor to give
            await asyncio.sleep(_PAUSE_SECONDS)
