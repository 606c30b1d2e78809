cimport cython

from ddz_core.cards cimport Cards
from ddz_core.rules cimport Rules
from ddz_core.state cimport State


@cython.final
cdef class Position:
    cdef State state
    cdef Rules _rules
    cdef Cards table  # the cards of the play to beat; none at a lead


# Of a state that is known to be sound.
cdef Position position_of(State state, Cards table, Rules rules)
