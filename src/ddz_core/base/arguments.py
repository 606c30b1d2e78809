"""Checks on the plain arguments of public calls."""

import operator
from collections.abc import Sequence

from ddz_core.base.errors import ArgumentError, DdzError
from ddz_core.base.errors import quoted as quoted


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def integer(value: object, name: str, low: int, high: int, error: type[DdzError] = ArgumentError) -> int:
    """`value` as an int from `low` to `high`."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise wrong_type(name, "an integer", value)
    number = operator.index(value)
    if not low <= number <= high:
        shown = number if number.bit_length() <= 64 else "a huge number"
        raise error(f"{name} must be from {low} to {high}, not {shown}")
    return number


def flag(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise wrong_type(name, "True or False", value)
    return value


def choice(value: object, name: str, choices: Sequence[str]) -> int:
    """Where `value` stands among `choices`."""
    if not isinstance(value, str):
        raise wrong_type(name, "a string", value)
    if value not in choices:
        raise ArgumentError(f"{name} must be one of {', '.join(choices)}; not {quoted(value)}")
    return choices.index(value)
