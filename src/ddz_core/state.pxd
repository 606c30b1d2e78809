# A position with open hands, and how a move changes it.

from libc.stdint cimport uint8_t

from ddz_core.cards cimport Cards
from ddz_core.moves cimport NO_BODY, Body

cdef struct State:
    Cards hands[3]  # in playing order; the third is empty with two players
    Body last  # the play to beat, or NO_BODY at a lead
    uint8_t players
    uint8_t landlord
    uint8_t turn
    uint8_t last_by  # equal to `turn` at a lead


cdef inline int next_seat(const State* state, int seat) noexcept nogil:
    return 0 if seat + 1 == state.players else seat + 1


cdef inline bint same_side(const State* state, int seat, int other) noexcept nogil:
    return (seat == state.landlord) == (other == state.landlord)


cdef inline void advance(State* state, Cards cards, Body body) noexcept nogil:
    """Make a legal move for the seat to move. A pass is no cards and NO_BODY."""
    if cards:
        state.hands[state.turn] -= cards
        state.last = body
        state.last_by = state.turn
    state.turn = next_seat(state, state.turn)
    if state.turn == state.last_by:
        state.last = NO_BODY
