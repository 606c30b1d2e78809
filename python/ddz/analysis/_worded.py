"""The base of the values that hold messages."""

from dataclasses import fields
from typing import Any

from ddz._storage.values import Value
from ddz_core.base.errors import Message


class WordedValue(Value):
    """Its `repr` rebuilds its messages too."""

    def __repr__(self: Any) -> str:
        shown = ", ".join(f"{each.name}={_source(getattr(self, each.name))}" for each in fields(self))
        return f"{type(self).__module__}.{type(self).__name__}({shown})"


def _source(value: object) -> str:
    """As `repr`, but a message, which has no public constructor, is written as a pickle would rebuild it."""
    if isinstance(value, Message):
        values = ", ".join(f"{name!r}: {_source(each)}" for name, each in value.values.items())
        return f"ddz._restore(1, 'Message', {value.reason.value!r}, {{{values}}}, {str(value)!r})"
    if isinstance(value, tuple):
        return f"({''.join(f'{_source(each)}, ' for each in value).rstrip()})"
    return repr(value)
