"""Finds every public name, for the tests that must leave none out."""

import enum
import importlib
import inspect
import pkgutil
import warnings
from collections.abc import Iterator
from types import ModuleType
from typing import Any, NamedTuple

import ddz
import ddz.compat

# With a stand-in for each one's signature, which compiled ones lack.
OPERATORS = {
    **{f"__{name}__": lambda value, /: None for name in ["add", "radd", "sub", "rsub", "contains", "eq"]},
    **{f"__{name}__": lambda: None for name in ["hash", "iter", "len"]},
}


class Member(NamedTuple):
    name: str  # in full
    value: Any  # None for a field
    owner: type | None = None  # of a method or a field


def _adapter(name: str) -> ModuleType | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if error.name in ("gymnasium", "pettingzoo", "rlcard"):
            return None
        raise


# None where the extra isn't installed.
ADAPTERS = {
    name: _adapter(name) for _, name, _ in pkgutil.iter_modules(ddz.compat.__path__, "ddz.compat.") if "._" not in name
}


def is_ours(kind: type) -> bool:
    return kind.__module__.startswith("ddz")


def is_plain_class(value: object) -> bool:
    return inspect.isclass(value) and not issubclass(value, Exception | enum.Enum)


def _members(name: str, value: Any) -> Iterator[Member]:
    if inspect.ismodule(value):
        for member in sorted(value.__all__):
            yield from _members(f"{name}.{member}", getattr(value, member))
        return
    yield Member(name, value)
    # Not an error's or an enum's attributes. `DdzError.within` and `.message`, and `Reason.template` and `.__call__`,
    # are for ddz's own layers; tests/contract/test_errors.py pins what is promised.
    if is_plain_class(value):
        # What a peer's base class adds is the peer's to change.
        ours = filter(is_ours, value.__mro__)
        for member in sorted({each for base in ours for each in [*vars(base), *inspect.get_annotations(base)]}):
            attribute = getattr(value, member, None)
            if not member.startswith("_") or (member in OPERATORS and attribute):
                yield Member(f"{name}.{member}", attribute if callable(attribute) else None, value)


MEMBERS = [member for name, module in ({"ddz": ddz} | ADAPTERS).items() if module for member in _members(name, module)]


def parameters_of(member: Member) -> list[inspect.Parameter]:
    function = OPERATORS.get(member.name.rpartition(".")[2], member.value)
    return [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
