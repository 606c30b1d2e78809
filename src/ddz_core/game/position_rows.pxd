cimport cython

from ddz_core.game.position_state cimport State
from ddz_core.plays.rules cimport Rules


@cython.final
cdef class PositionRows:
    cdef State* states  # checked, unfinished, and never changed
    cdef readonly Py_ssize_t count
    cdef readonly Rules rules


# Refuses a slice that is not within the rows.
cdef int check_slice(PositionRows rows, Py_ssize_t first, Py_ssize_t end) except -1
