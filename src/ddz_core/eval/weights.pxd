cimport cython

from ddz_core.eval.network cimport Network
from ddz_core.game.position cimport Position


@cython.final
cdef class Weights:
    cdef void* block
    cdef const Network* network  # in `block`, at the start of a cache line


# Raises if a hand is empty.
cdef int check_unfinished(Position position) except -1
