"""The socket, and Uvicorn on it."""

import ipaddress
import socket
from collections.abc import Sequence
from types import FrameType

import ifaddr
import uvicorn

from ddz.web import limits
from ddz.web.app import make_app
from ddz.web.guard import Hosts
from ddz.web.limits import Limits
from ddz.web.errors import WebReason
from ddz.web.searches import Searches
from ddz_core.base.errors import ArgumentError

_HOME_NETWORK = ipaddress.ip_network("192.168.0.0/16")


class Server(uvicorn.Server):
    """It listens from the start, and answers once `serve_forever` is called. `names` are others that it answers to."""

    def __init__(self, host: str, port: int, allowed: Limits, names: Sequence[str] = ()) -> None:
        self._socket = _listening(host, port)
        self._address = ipaddress.ip_address(self._socket.getsockname()[0])
        self.is_local = self._address.is_loopback
        own_names = () if self.is_local else (socket.gethostname(), f"{socket.gethostname()}.local")
        self.searches = Searches(allowed)
        super().__init__(
            uvicorn.Config(
                make_app(self.searches, Hosts([host, *own_names, *names], any_address=not self.is_local)),
                interface="asgi3",
                lifespan="off",
                ws="none",
                log_level="error",
                access_log=False,
                server_header=False,
                proxy_headers=False,
                limit_concurrency=limits.CONNECTIONS,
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
        self.run([self._socket])

    def stop(self) -> None:
        self.searches.is_stopping = self.should_exit = True

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.searches.is_stopping = True
        super().handle_exit(sig, frame)


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, with those of a home network first."""
    found = [ipaddress.ip_address(ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)]
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    return [str(address) for address in sorted(usable, key=lambda address: address not in _HOME_NETWORK)]


def _listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, TypeError, ValueError) as error:
        why = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise ArgumentError(WebReason.CANT_LISTEN(host=host, port=str(port), system_error=why)) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a body waits 40 ms behind its headers
    return listener
