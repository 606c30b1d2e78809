cimport cython


@cython.final
cdef class Bid:
    cdef int number  # its action id, less the pass's


# The Bid of that number, or ddz.PASS for 0.
cdef object bid_of(int number)

# The number of a Bid or of its text; 0 for all else.
cdef int read_bid(object move) except -1
