"""A network's first layer, which sums some rows of a table, on examples as self-play writes them.

PyTorch's own EmbeddingBag sorts the rows of every batch for its gradient, which takes longer than all the rest.
"""

from libc.math cimport fmaxf
from libc.stdint cimport int64_t, uint16_t

from ddz_core.base.system cimport prefetch
from examples cimport MAX_TARGETS, Example, Examples, example_at, examples_in, rows_of

import numpy as np

cdef enum:
    BLOCK = 64  # as many floats as stay in registers; a table's width is a multiple of it


def empty_examples(Py_ssize_t count, int most_rows):
    """A row of bytes for each example."""
    return np.zeros((count, -(-(<Py_ssize_t>sizeof(Example) + 2 * most_rows) // 64) * 64 + 64), np.uint8)


def fields_of(array):
    """Views of the examples' heads, their numbers of items, and their targets."""
    cdef Example example
    head = <char*>&example.head - <char*>&example
    return array[:, head], array[:, head + 1], array[:, :4 * MAX_TARGETS].view(np.float32)


cdef inline void gather(
    float* out, const float* start, const float* table, Py_ssize_t width, const uint16_t* row, const uint16_t* end,
    float floor,
) noexcept nogil:
    cdef float total[BLOCK]
    cdef int at
    for at in range(BLOCK):
        total[at] = start[at]
    while row != end:
        for at in range(BLOCK):
            total[at] += table[width * row[0] + at]
        row += 1
    for at in range(BLOCK):
        out[at] = fmaxf(total[at], floor)


cdef inline void scatter(
    float* table, Py_ssize_t width, const uint16_t* row, const uint16_t* end, const float* slopes
) noexcept nogil:
    cdef float step[BLOCK]
    cdef int at
    for at in range(BLOCK):
        step[at] = slopes[at]
    while row != end:
        for at in range(BLOCK):
            table[width * row[0] + at] += step[at]
        row += 1


cdef inline const Example* picked(const Examples* examples, const int64_t[::1] picks, Py_ssize_t at) noexcept nogil:
    cdef int line
    for line in range(0, 512, 64):
        prefetch(<char*>example_at(examples, picks[min(at + 2, picks.shape[0] - 1)]) + line)
    return example_at(examples, picks[at])


def forward(float[:, ::1] sums, const float[:, ::1] table, const float[:, ::1] biases, array, const int64_t[::1] picks):
    """Writes the rectified sum of each item of the picked examples. There is a row of `biases` for each head."""
    cdef Examples examples = examples_in(array, 0)
    cdef Py_ssize_t width = table.shape[1], at, block, column, first = 0
    cdef const Example* example
    cdef const uint16_t* rows
    cdef float shared[BLOCK]
    cdef int item
    with nogil:
        for at in range(picks.shape[0]):
            example = picked(&examples, picks, at)
            rows = rows_of(example)
            for block in range(width // BLOCK):
                column = BLOCK * block
                gather(
                    shared, &biases[example.head, column], &table[0, column], width, rows, rows + example.ends[0], -1e30
                )
                for item in range(example.items):
                    gather(
                        &sums[first + item, column], shared, &table[0, column], width, rows + example.ends[item],
                        rows + example.ends[item + 1], 0,
                    )
            first += example.items


def backward(
    float[:, ::1] table_slopes, float[:, ::1] bias_slopes, const float[:, ::1] sums, const float[:, ::1] slopes, array,
    const int64_t[::1] picks,
):
    """Adds to the gradients of the table and the biases, from that of what `forward` wrote."""
    cdef Examples examples = examples_in(array, 0)
    cdef Py_ssize_t width = table_slopes.shape[1], at, block, column, first = 0
    cdef const Example* example
    cdef const uint16_t* rows
    cdef float shared[BLOCK]
    cdef float own[BLOCK]
    cdef int item, unit
    with nogil:
        for at in range(picks.shape[0]):
            example = picked(&examples, picks, at)
            rows = rows_of(example)
            for block in range(width // BLOCK):
                column = BLOCK * block
                for unit in range(BLOCK):
                    shared[unit] = 0
                for item in range(example.items):
                    for unit in range(BLOCK):
                        own[unit] = slopes[first + item, column + unit] * <float>(sums[first + item, column + unit] > 0)
                        shared[unit] += own[unit]
                    scatter(
                        &table_slopes[0, column], width, rows + example.ends[item], rows + example.ends[item + 1], own
                    )
                scatter(&table_slopes[0, column], width, rows, rows + example.ends[0], shared)
                for unit in range(BLOCK):
                    bias_slopes[example.head, column + unit] += shared[unit]
            first += example.items
