"""How a JSON shape is declared, and how one is written.

A shape is a dataclass made by `@shape`. Its fields are its keys, in order. A field's type may be a JSON scalar, a
Literal or an enum, a Sequence, a dict, another shape, a union, or a value of ours that is written as text, such as a
Hand. `Annotated` adds a description as a string, and limits as a `Within`, a `Length`, a `Pattern` or a `OneOf`.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import MISSING, dataclass, field, is_dataclass
from enum import Enum
from typing import Any, TypeVar, dataclass_transform

_Class = TypeVar("_Class")


class Absent(Enum):
    """The value of a field whose key is left out, where null would mean something else."""

    ABSENT = "absent"


ABSENT = Absent.ABSENT


def inline(*, default_factory: Any = MISSING) -> Any:
    """A field that is a shape whose keys stand among those of the shape that has it."""
    return field(default_factory=default_factory, metadata={"inline": True})


def for_page(*, default: Any = MISSING) -> Any:
    """A field that a page needs in order to draw, and that the command line leaves out."""
    return field(default=default, metadata={"for_page": True})


@dataclass_transform(kw_only_default=True, eq_default=False, field_specifiers=(inline, for_page))
def shape(cls: type[_Class]) -> type[_Class]:
    """A dataclass with only a constructor. Each further method would cost every command's start 0.1 ms a shape."""
    return dataclass(cls, kw_only=True, eq=False, repr=False)


class Within:
    """The least and the greatest number."""

    def __init__(self, low: int, high: int | None = None) -> None:
        self.low, self.high = low, high


class Length:
    """The most and the fewest items of a list."""

    def __init__(self, most: int, least: int = 0) -> None:
        self.most, self.least = most, least


class Pattern:
    """A regular expression that all of a string matches."""

    def __init__(self, expression: str) -> None:
        self.expression = expression


class OneOf:
    """The strings that a field may be, where they are listed elsewhere and so can't be a Literal."""

    def __init__(self, choices: Sequence[str]) -> None:
        self.choices = tuple(choices)


class PrintedAsText:
    """The base of a shape that the command line prints as its `str`."""


def copied(cls: type[_Class], source: object, /, **given: object) -> _Class:
    """A shape with the `given` fields. Each of its others is the attribute of `source` that has the same name."""
    declared = vars(cls)["__dataclass_fields__"]
    return cls(**{name: getattr(source, name) for name in declared if name not in given}, **given)


def fields_of(value: Any, *, for_page: bool = False) -> dict[str, object]:
    """The keys of a shape, with their values, among which may be other shapes."""
    found: dict[str, object] = {}
    for name, declared in value.__dataclass_fields__.items():
        item = getattr(value, name)
        if item is ABSENT:
            continue
        if "inline" in declared.metadata:
            found |= fields_of(item, for_page=for_page)
        elif for_page or "for_page" not in declared.metadata:
            found[name] = item
    return found


def _for_the_command_line(value: object) -> object:
    return fields_of(value) if is_dataclass(value) and not isinstance(value, PrintedAsText) else str(value)


def _for_a_page(value: object) -> object:
    return fields_of(value, for_page=True) if is_dataclass(value) else str(value)


# Each takes a shape, or any list or dict with shapes in it, and gives JSON: the first as the command line prints it,
# and the second as the service gives it.
printed: Callable[[object], str] = json.JSONEncoder(default=_for_the_command_line).encode
served: Callable[[object], str] = json.JSONEncoder(default=_for_a_page, separators=(",", ":")).encode
