# A position with open hands, and how a move changes it.

from libc.stdint cimport uint8_t

from ddz_core.base.branchless cimport pick
from ddz_core.base.cards cimport Cards
from ddz_core.base.checks cimport check
from ddz_core.plays.moves cimport NO_BODY, Body

cdef struct State:
    Cards hands[3]  # in playing order; the third is empty with two players
    Body last  # the play to beat, or NO_BODY at a lead
    uint8_t players
    uint8_t landlord
    uint8_t turn
    uint8_t last_by  # equal to `turn` at a lead


cdef inline int next_seat(const State* state, int seat) noexcept nogil:
    return pick(seat + 1 == state.players, 0, seat + 1)


cdef inline bint same_side(const State* state, int seat, int other) noexcept nogil:
    return (seat == state.landlord) == (other == state.landlord)


cdef inline void advance(State* state, Cards cards, Body body) noexcept nogil:
    """Makes a legal move for the seat to move. A pass is no cards and NO_BODY."""
    cdef int seat = state.turn, turn = next_seat(state, seat)
    cdef int last_by = pick(cards != 0, seat, state.last_by)
    check(seat < state.players)
    state.last = pick(turn == last_by, NO_BODY, pick(cards != 0, body, state.last))
    state.hands[seat] -= cards
    state.last_by = last_by
    state.turn = turn
