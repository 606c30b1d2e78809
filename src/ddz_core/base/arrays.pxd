# NumPy's side of the border: cards as a row of 15 counts, and the memory of a new array.

from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport uint8_t

from ddz_core.base.cards cimport RANK_COUNT, Cards, count_of


cdef inline Cards pack(const uint8_t* counts) noexcept nogil:
    """A row as one word, which `holds(DECK, ...)` refuses if a count is too large."""
    cdef Cards cards = 0
    cdef int rank
    for rank in range(RANK_COUNT):
        cards |= <Cards>min(counts[rank], 7) << (4 * rank)
    return cards


cdef inline void unpack(uint8_t* counts, Cards cards) noexcept nogil:
    cdef int rank
    for rank in range(RANK_COUNT):
        counts[rank] = count_of(cards, rank)


cdef inline void* data_of(object array) except? NULL:
    """The first byte of a contiguous array that the caller made and keeps. Cheaper than a memoryview."""
    cdef Py_buffer buffer
    PyObject_GetBuffer(array, &buffer, PyBUF_WRITABLE)
    cdef void* data = buffer.buf
    PyBuffer_Release(&buffer)
    return data
