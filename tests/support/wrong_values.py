"""What callers pass by mistake: a fixed list, and Hypothesis strategies that spoil a good value."""

import copy
from fractions import Fraction
from typing import Any

import numpy as np
from hypothesis import strategies as st

import ddz
from ddz.compat.douzero import InfoSet

# Around the ends of seats, ranks, cards, house's action ids and C's types. None is a size that would take long.
INTEGERS = [-1, 0, 1, 2, 3, 5, 15, 54, 255, 256, 6737, 6741, 2**31 - 1, 2**31, 2**32, -(2**63), 2**63, 2**64, 10**5000]
DTYPES = ["i1", "u1", "i2", ">i4", "u4", "i8", "u8", "f4", "f8", "c8", "?", "O", "U2", "S2", "m8[s]"]

_FINISHED = ddz.Position("3", "4").after("3")
WRONG = [
    *INTEGERS,
    *[None, True, False, 1.0, 1.5, float("nan"), float("inf"), 1j, Fraction(1, 2), object(), int, len],
    *["", " ", "pass", "33333", "3+", "bid 4", "\0", "\ud800", "8\n" * 400, "x" * 100_000, b"8", bytearray(15)],
    *[[], [None], [[]], [-1], [1.5], ["8"], [0] * 15, [[5] * 15], [[1], [1, 2]], [2**70], (1, 2), range(15)],
    *[{}, {1}, {"seed": "x"}, dict.fromkeys(range(15), 0), memoryview(bytes(15))],
    *[np.int8(-1), np.uint64(1), np.uint64(2**64 - 1), np.float32(1), np.True_, np.str_("8"), np.array(1)],
    *[np.zeros(shape, "u1") for shape in [0, 2, 15, (0, 15), (2, 0), (2, 14), (2, 15), (1, 2, 15), (1, 3, 15)]],
    *[np.zeros(shape, complex) for shape in [(0, 15), (0, 3, 15)]],
    *[ddz.PASS, ddz.Hand(), ddz.Hand.from_ids(range(54)), ddz.classify("333444555+666", rules="loose"), ddz.Bid(3)],
    *[ddz.Rank.RED_JOKER, ddz.Kind.PASS, ddz.Rules().without("pair"), _FINISHED, ddz.Game(seed=0).view(1)],
    InfoSet("landlord"),
]

_anything = st.sampled_from(range(len(WRONG))).map(WRONG.__getitem__)  # by index, since some have no repr
_integers = st.integers(-3, 70) | st.sampled_from(INTEGERS[:-1])

_LAYOUTS = [
    np.asfortranarray,
    lambda array: array[::-1].copy()[::-1],
    lambda array: np.repeat(array, 2, axis=-1)[..., ::2],
    lambda array: np.broadcast_to(array[:1], array.shape),  # read-only too
    lambda array: np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape),  # not aligned
    *[np.transpose, np.ravel, lambda array: array[None], lambda array: array[1:], lambda array: array[..., 1:]],
]


@st.composite
def _spoiled_array(draw: st.DrawFn, good: np.ndarray) -> np.ndarray:
    array = good.astype(np.int64)
    if draw(st.booleans()):
        array.flat[draw(st.integers(0, array.size - 1))] = draw(_integers.filter(lambda number: number < 2**63))
    return draw(st.sampled_from(_LAYOUTS))(array).astype(
        draw(st.just(good.dtype) | st.sampled_from(DTYPES)), copy=False
    )


@st.composite
def _spoiled_part(draw: st.DrawFn, good: Any) -> Any:
    """A list, a dict or an InfoSet with one item spoiled or left out."""
    whole = list(good) if isinstance(good, tuple) else copy.copy(good)
    items = vars(whole) if isinstance(whole, InfoSet) else whole
    key = draw(st.sampled_from(list(items) if isinstance(items, dict) else range(len(items))))
    if draw(st.integers(0, 3)):
        items[key] = draw(spoiled(items[key]))
    else:
        del items[key]
    return whole


@st.composite
def _spoiled_text(draw: st.DrawFn, good: str) -> str:
    start = draw(st.integers(0, len(good)))
    return good[:start] + draw(st.text('3458TJ2BR+ ,"[]-10王', max_size=4)) + good[start + draw(st.integers(0, 2)) :]


def spoiled(good: Any) -> st.SearchStrategy[Any]:
    """Mostly values that are nearly `good`, since those get past the first check."""
    if isinstance(good, np.ndarray):
        return _spoiled_array(good)
    if isinstance(good, list | tuple | dict | InfoSet) and good:
        near = _spoiled_part(good)
    elif isinstance(good, str):
        near = _spoiled_text(good)
    else:
        near = _integers
    return st.integers(0, 3).flatmap(lambda choice: _anything if choice == 3 else near)
