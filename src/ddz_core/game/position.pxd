cimport cython

from ddz_core.base.cards cimport Cards
from ddz_core.game.position_state cimport State
from ddz_core.plays.rules cimport Rules


@cython.final
cdef class Position:
    cdef State state
    cdef Rules _rules
    cdef Cards table  # the cards of the play to beat; none at a lead


# Of a state that is known to be sound.
cdef Position position_of(State state, Cards table, Rules rules)
