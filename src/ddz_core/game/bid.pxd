cimport cython


@cython.final
cdef class Bid:
    cdef readonly int value


# The Bid of 1 to 3, or ddz.PASS for 0.
cdef object bid_of(int value)

# The value of a Bid or of its text; 0 for all else.
cdef int read_bid(object move) except -1
