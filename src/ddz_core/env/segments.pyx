"""One entry out of each row of a ragged array, for `ddz.batch.argmax` and `ddz.batch.sample`."""

from libc.math cimport exp, isfinite, isnan
from libc.stdint cimport int32_t, int64_t

import numpy as np

from ddz_core.base.errors import ArgumentError
from ddz_core.env.errors import EnvReason

ctypedef fused Real:
    float
    double


cdef object own_offsets(offsets, Py_ssize_t total):
    """A copy, which no other thread can change once it is checked."""
    result = np.array(offsets, np.int64)
    cdef const int64_t[::1] starts = result
    cdef Py_ssize_t row, rows = starts.shape[0] - 1
    cdef bint is_sound = rows >= 0 and starts[0] == 0 and starts[rows] == total
    for row in range(rows):
        is_sound &= starts[row] < starts[row + 1]
    if not is_sound:
        raise ArgumentError(EnvReason.BAD_OFFSETS(argument="offsets", total=total))
    return result


cdef inline int64_t first_best(const Real* values, int64_t first, int64_t end) noexcept nogil:
    """-1 if there is a NaN."""
    cdef int64_t at, best = first
    cdef bint has_nan = False
    for at in range(first, end):
        has_nan |= isnan(values[at]) != 0
        best = at if values[at] > values[best] else best
    return -1 if has_nan else best


cdef inline int64_t drawn(const Real* logits, int64_t first, int64_t end, double draw) noexcept nogil:
    """By the softmax, with a draw from [0, 1). -1 if that gives no chances."""
    cdef int64_t at, best = first_best(logits, first, end)
    cdef double left = 0
    if best < 0 or not isfinite(logits[best]):
        return -1
    for at in range(first, end):
        left += exp(<double>logits[at] - logits[best])
    left *= draw
    for at in range(first, end):
        left -= exp(<double>logits[at] - logits[best])
        if left < 0:
            return at
    return best  # by rounding


cdef object choose_among(const Real[::1] values, offsets, const double[::1] draws):
    cdef const int64_t[::1] starts = own_offsets(offsets, values.shape[0])
    cdef Py_ssize_t row = 0, rows = starts.shape[0] - 1
    cdef bint is_drawn = draws is not None
    if is_drawn and draws.shape[0] != rows:
        raise ValueError("the arrays don't fit each other")
    result = np.empty(rows, np.int64)
    cdef int64_t[::1] chosen = result
    with nogil:
        while row < rows:
            if is_drawn:
                chosen[row] = drawn(&values[0], starts[row], starts[row + 1], draws[row])
            else:
                chosen[row] = first_best(&values[0], starts[row], starts[row + 1])
            if chosen[row] < 0:
                break
            row += 1
    if row < rows and is_drawn:
        raise ArgumentError(EnvReason.NO_CHANCES(argument="logits", row=row))
    if row < rows:
        raise ArgumentError(EnvReason.NO_BEST(argument="values", row=row))
    return result


def choose(values, offsets, const double[::1] draws):
    """Each row's first best entry; or with a draw for each row, one by the softmax."""
    if values.dtype == np.float32:
        return choose_among[float](values, offsets, draws)
    return choose_among[double](values, offsets, draws)


def places_of(const int32_t[::1] actions not None, const int32_t[::1] moves not None, offsets):
    """Where each row's action stands in `moves`."""
    cdef const int64_t[::1] starts = own_offsets(offsets, moves.shape[0])
    cdef Py_ssize_t row
    if starts.shape[0] != actions.shape[0] + 1:
        raise ValueError("the arrays don't fit each other")
    result = np.empty(actions.shape[0], np.int64)
    cdef int64_t[::1] places = result
    for row in range(actions.shape[0]):
        places[row] = starts[row]
        while places[row] + 1 < starts[row + 1] and moves[places[row]] != actions[row]:
            places[row] += 1
    return result
