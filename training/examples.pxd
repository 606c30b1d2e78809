# What self-play hands to a learner: one input of a network, with its items and their targets.

from libc.stdint cimport uint8_t, uint16_t

from ddz_core.base.cards cimport RANK_COUNT, Cards
from ddz_core.bots.clumps cimport Clumps

cdef enum:
    MAX_ITEMS = RANK_COUNT
    MAX_TARGETS = 6

# For the belief network: the pool of `DealWeights`, and the hands that were in fact held.
cdef struct Truth:
    Cards pool
    Cards known[2]
    Cards hidden[2]
    Clumps clumps
    int kitty
    bint is_clumped

cdef union Targets:
    float values[MAX_TARGETS]
    Truth truth

# Its rows follow it.
cdef struct Example:
    Targets targets
    uint8_t head
    uint8_t items
    uint16_t ends[MAX_ITEMS + 1]  # of the shared rows, and then of each item's

# The examples of one array, which has room for as many rows after each.
cdef struct Examples:
    uint8_t* first
    Py_ssize_t stride
    Py_ssize_t count


cdef inline Example* example_at(const Examples* examples, Py_ssize_t at) noexcept nogil:
    return <Example*>(examples.first + at * examples.stride)


cdef inline uint16_t* rows_of(const Example* example) noexcept nogil:
    return <uint16_t*>(example + 1)


cdef inline Examples examples_in(uint8_t[:, ::1] array, int most_rows) except *:
    if array.shape[1] < <Py_ssize_t>sizeof(Example) + 2 * most_rows or not array.shape[0]:
        raise ValueError("the array has no room for such examples")
    return Examples(&array[0, 0], array.shape[1], array.shape[0])
