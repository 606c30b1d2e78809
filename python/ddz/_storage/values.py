"""The base of the frozen dataclasses that public calls take and return."""

from dataclasses import fields
from typing import Any

from ddz._storage.migrations import Stored


class Value(Stored):
    """Give a subclass `repr=False`, and its public package as `__module__`."""

    def __repr__(self: Any) -> str:
        """With the name of its package, so that it needs only `import ddz` to be rebuilt."""
        shown = ", ".join(f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
        return f"{type(self).__module__}.{type(self).__name__}({shown})"
