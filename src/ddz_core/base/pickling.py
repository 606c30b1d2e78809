"""How our values pickle: as a call of `ddz._restore`, so that no pickle names a private module or field."""

from collections.abc import Callable
from functools import cache


def reduced(name: str, *fields: object, version: int = 1) -> tuple[Callable[..., object], tuple[object, ...]]:
    """What `__reduce__` returns for the public type `name`."""
    return _restore_function(), (version, name, *fields)


@cache
def _restore_function() -> Callable[..., object]:
    """The stored format names it, and `pickle` takes only the very object. The core never calls it."""
    from ddz import _restore

    return _restore
