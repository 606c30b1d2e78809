"""Who may ask: the values of `Host` and `Origin` that a server answers to."""

import ipaddress
import re
from collections.abc import Iterable
from typing import NamedTuple

from ddz.web.errors import WebReason
from ddz_core.base.errors import ArgumentError, DdzError

_AUTHORITY = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+?)\.?)(?::([0-9]{1,5}))?")
_DEFAULT_PORTS = {"http": 80, "https": 443}


class _Authority(NamedTuple):
    name: str
    port: int | None


def _authority(text: str) -> _Authority | None:
    found = _AUTHORITY.fullmatch(text.lower())
    return found and _Authority(found[1] or found[2], int(found[3]) if found[3] else None)


def _allowed(name: str) -> _Authority:
    """A browser sends an IPv6 address in brackets, and a name in ASCII."""
    host, colon, port = (f"[{name}]", "", "") if name.count(":") > 1 and "[" not in name else name.partition(":")
    try:
        found = _authority(host.encode("idna").decode() + colon + port)
    except UnicodeError:
        found = None
    if found is None:
        raise ArgumentError(WebReason.BAD_NAME(name=name))
    return found


class Hosts:
    """`own` are the machine's names. `allowed` are those by which a proxy is reached, on any port unless they have one.

    A site elsewhere can point a name of its own at this machine, and so reach it from a visitor's browser. It can't do
    that with a bare address, so a server that is open to the network takes any address, but only the names it is told.
    """

    def __init__(self, allowed: Iterable[str] = (), own: Iterable[str] = (), *, any_address: bool = False) -> None:
        self._allowed = set(map(_allowed, allowed))
        self._names = {"localhost", *(name.lower() for name in own), *(each.name for each in self._allowed)}
        self._any_address = any_address

    def check(self, host: str, origin: str | None) -> None:
        if not self._answers_to(host):
            raise DdzError(WebReason.UNKNOWN_HOST(host=host))
        if origin is not None and not self._is_own_origin(origin, host):
            raise DdzError(WebReason.OTHER_ORIGIN(origin=origin))

    def _answers_to(self, host: str) -> bool:
        found = _authority(host)
        if found is None:
            return False
        try:
            return found.name in self._names or ipaddress.ip_address(found.name).is_loopback or self._any_address
        except ValueError:
            return False

    def _is_own_origin(self, origin: str, host: str) -> bool:
        """A proxy may send on a Host without the browser's port, or another Host altogether."""
        scheme, _, authority = origin.partition("://")
        found = _authority(authority)
        if found is None:
            return False
        ports = None, found.port or _DEFAULT_PORTS.get(scheme)
        return found == _authority(host) or any((found.name, port) in self._allowed for port in ports)
