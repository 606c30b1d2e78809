# SHIM
from collections.abc import Callable
from typing import TypeVar

from ddz._pickles import LOADERS as LOADERS

_Load = TypeVar("_Load")


def loader(name: str, version: int = 1) -> Callable[[_Load], _Load]:
    """It does nothing: `ddz._pickles` has every loader."""
    return lambda load: load
