"""Checks on the plain arguments of public calls.

A `name` is a parameter's name or, for what has none, a Reason or Message that describes it, as those of Subject do.
"""

import operator
from collections.abc import Sequence

from ddz_core.base.errors import ArgumentError, ArgumentReason, DdzError, Message, Reason, Subject, Wanted, type_error
from ddz_core.base.errors import quoted as quoted


def _about(name: str | Message) -> dict[str, object]:
    """The value `subject`, and `argument` if that is a parameter."""
    if isinstance(name, Reason):
        name = name()
    elif isinstance(name, str):
        name = Subject.ARGUMENT(argument=name)
    return {"subject": name, **name.values}


def wrong_type(name: str | Message, wanted: str | Message, value: object) -> TypeError:
    return type_error(ArgumentReason.WRONG_TYPE(**_about(name), wanted=wanted, given=type(value).__name__))


def integer(value: object, name: str | Message, low: int, high: int, error: type[DdzError] = ArgumentError) -> int:
    """`value` as an int from `low` to `high`."""
    # Before NumPy 2.3 its `bool_` has an `__index__`, which warns.
    if type(value).__name__ in ("bool", "bool_") or not hasattr(value, "__index__"):
        raise wrong_type(name, Wanted.INTEGER, value)
    number = operator.index(value)
    if not low <= number <= high:
        given = number if number.bit_length() <= 64 else ArgumentReason.HUGE_NUMBER()
        raise error(ArgumentReason.OUT_OF_RANGE(**_about(name), low=low, high=high, given=given))
    return number


def flag(value: object, name: str | Message) -> bool:
    if not isinstance(value, bool):
        raise wrong_type(name, Wanted.BOOL, value)
    return value


def choice(value: object, name: str | Message, choices: Sequence[str]) -> int:
    """Where `value` stands among `choices`."""
    if not isinstance(value, str):
        raise wrong_type(name, Wanted.STRING, value)
    if value not in choices:
        raise ArgumentError(ArgumentReason.NOT_A_CHOICE(**_about(name), choices=tuple(choices), given=str(value)))
    return choices.index(value)
