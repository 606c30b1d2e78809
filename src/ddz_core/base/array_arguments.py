"""Checks on the NumPy arguments of public calls."""

from functools import cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ddz_core.base.errors import ArgumentError, ArgumentReason, ArrayReason, Message, Subject, type_error

_Integer = TypeVar("_Integer", bound=np.integer[Any])


def converted(values: ArrayLike, name: str, dtype: type[_Integer]) -> NDArray[_Integer]:
    """`values` as a contiguous array of `dtype`, with every value intact."""
    array = _as_array(values, name)
    if not array.size:  # it may have any type, as [] has float64
        return np.empty(array.shape, dtype)
    # NumPy keeps Python's ints as objects when one is too large for 64 bits.
    if array.dtype.kind not in "iu" and not (array.dtype == object and all(type(x) is int for x in array.flat)):
        raise type_error(ArrayReason.NOT_INTEGERS(argument=name, dtype=str(array.dtype)))
    if (most := _limit_to_check(array.dtype, np.dtype(dtype))) is not None:
        check_range(array, name, most)
    return array.astype(dtype, order="C", copy=not array.flags.aligned)


def real_array(values: ArrayLike, name: str) -> NDArray[Any]:
    """`values` as a contiguous array of their own type, which must be of bools, integers or floats."""
    array = _as_array(values, name)
    if array.dtype.kind not in "biuf":
        raise type_error(ArrayReason.NOT_NUMBERS(argument=name, dtype=str(array.dtype)))
    return array.astype(array.dtype.newbyteorder("="), order="C", copy=not array.flags.aligned)


def _as_array(values: ArrayLike, name: str) -> NDArray[Any]:
    try:
        return np.asarray(values)
    except ValueError as error:
        raise ArgumentError(ArrayReason.RAGGED(argument=name, detail=str(error))) from None


@cache
def _limit_to_check(given: np.dtype[Any], wanted: np.dtype[Any]) -> int | None:
    """The wanted type's largest value, or None if it holds all of the given one's."""
    return None if np.can_cast(given, wanted) else int(np.iinfo(wanted).max)


def check_range(array: NDArray[Any], name: str, most: int) -> None:
    if int(array.min()) < 0 or int(array.max()) > most:
        index = tuple(np.argwhere(np.atleast_1d((array < 0) | (array > most)))[0].tolist())
        reason = ArrayReason.NEGATIVE if np.atleast_1d(array)[index] < 0 else ArrayReason.TOO_LARGE
        subject = Subject.ITEM(argument=name, index=index) if array.ndim else Subject.ARGUMENT(argument=name)
        raise ArgumentError(reason(subject=subject, **subject.values))


def wrong_shape(array: NDArray[Any], name: str, wanted: str | Message) -> ArgumentError:
    return ArgumentError(ArgumentReason.WRONG_SHAPE(argument=name, wanted=wanted, shape=array.shape))
