"""The socket, and Uvicorn on it."""

import asyncio
import ipaddress
import socket
from collections.abc import Sequence
from types import FrameType

import ifaddr
import uvicorn

from ddz._service.context import Limits
from ddz.web.app import App
from ddz.web.calls import Calls
from ddz.web.connections import MOST_CONNECTIONS, accept_forever
from ddz.web.errors import WebReason
from ddz.web.hosts import Hosts
from ddz_core.base.errors import ArgumentError

_HOME_NETWORK = ipaddress.ip_network("192.168.0.0/16")
_OUTSIDE = ("198.51.100.1", 9)  # an address that is reserved for documentation, so only the default route leads to it


class Server(uvicorn.Server):
    """It listens from the start, and answers once `serve_forever` is called. `names` are others that it answers to."""

    def __init__(self, host: str, port: int, limits: Limits, names: Sequence[str] = ()) -> None:
        self._socket = _listening(host, port)
        self._address = ipaddress.ip_address(self._socket.getsockname()[0])
        self.is_local = self._address.is_loopback
        own_names = () if self.is_local else (socket.gethostname(), f"{socket.gethostname()}.local")
        try:
            hosts = Hosts(names, [host, *own_names], any_address=not self.is_local)
        except ArgumentError:
            self._socket.close()
            raise
        self.calls = Calls(limits)
        super().__init__(
            uvicorn.Config(
                App(self.calls, hosts),
                interface="asgi3",
                lifespan="off",
                loop="asyncio",
                http="h11",
                ws="none",
                log_level="error",
                access_log=False,
                server_header=False,
                proxy_headers=False,
                timeout_graceful_shutdown=3,
            )
        )

    @property
    def urls(self) -> list[str]:
        """The first is the likeliest to work from a phone."""
        addresses = network_addresses() if self._address.is_unspecified else [str(self._address)]
        port = self._socket.getsockname()[1]
        return [f"http://{f'[{each}]' if ':' in each else each}:{port}/" for each in addresses or ["127.0.0.1"]]

    def serve_forever(self) -> None:
        self.run([])  # Uvicorn gets no socket of its own, since `main_loop` accepts for it

    async def main_loop(self) -> None:
        with self._socket:
            accepting = asyncio.create_task(accept_forever(self._socket, self.config, self.server_state))
            try:
                await super().main_loop()
            finally:
                accepting.cancel()
                await asyncio.wait([accepting])

    def stop(self) -> None:
        self.calls.is_stopping = self.should_exit = True

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.calls.is_stopping = True
        super().handle_exit(sig, frame)


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses: first that of the default route, and then those of a home network."""
    found = [ipaddress.ip_address(ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)]
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    default = default_route_address()
    usable.sort(key=lambda address: (str(address) != default, address not in _HOME_NETWORK))
    return list(map(str, usable))


def default_route_address() -> str | None:
    """To connect a UDP socket sends nothing: the system only picks the address that it would send from."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
        try:
            unused.connect(_OUTSIDE)
        except OSError:  # there is no default route
            return None
        return str(unused.getsockname()[0])


def _listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=MOST_CONNECTIONS, dualstack_ipv6=host == "::"
        )
    except (OSError, TypeError, ValueError) as error:
        why = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise ArgumentError(WebReason.CANT_LISTEN(host=host, port=str(port), system_error=why)) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a body waits 40 ms behind its headers
    return listener
