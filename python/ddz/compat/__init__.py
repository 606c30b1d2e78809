"""Drop-ins for the interfaces of `douzero`, `rlcard`, `pettingzoo` and `gymnasium`. Each loads on first use."""

from importlib import import_module as _import_module
from types import ModuleType as _ModuleType


def __getattr__(name: str) -> _ModuleType:
    if name not in ("douzero", "gymnasium", "pettingzoo", "rlcard"):
        raise AttributeError(f"module 'ddz.compat' has no attribute {name!r}")
    return _import_module(f"ddz.compat.{name}")
