# What makes a position sound, and the seats that go without saying. `Position` puts a fault into words, and a batch
# only needs to know that there is one.

from ddz_core.base.cards cimport DECK, MAX_HAND, Cards, holds, size_of
from ddz_core.game.position_state cimport State, next_seat
from ddz_core.plays.moves cimport NO_BODY

cdef enum:
    NOT_GIVEN = -1  # in place of a seat

cdef enum Fault:
    SOUND
    EMPTY_HAND
    HAND_TOO_LARGE
    NOT_IN_THE_DECK
    LANDLORD_NEEDED
    LAST_BY_NEEDED
    LAST_BY_WITHOUT_LAST
    LAST_BY_MOVER


cdef inline Fault check_hands(const State* state, Cards table, int* at_fault) noexcept nogil:
    """Beside the cards on the table. `at_fault` gets the seat of the first hand that has a fault."""
    cdef Cards hand, unseen = DECK - table
    cdef int seat
    for seat in range(state.players):
        hand, at_fault[0] = state.hands[seat], seat
        if not hand:
            return EMPTY_HAND
        if size_of(hand) > MAX_HAND:
            return HAND_TOO_LARGE
        if not holds(unseen, hand):
            return NOT_IN_THE_DECK
        unseen -= hand
    return SOUND


cdef inline Fault set_landlord(State* state, int landlord) noexcept nogil:
    """To a seat. If that is NOT_GIVEN, it is the first of two players."""
    if landlord == NOT_GIVEN and state.players == 3:
        return LANDLORD_NEEDED
    state.landlord = 0 if landlord == NOT_GIVEN else landlord
    return SOUND


cdef inline Fault set_last_by(State* state, int last_by) noexcept nogil:
    """To a seat, once `last` and `turn` are set. If that is NOT_GIVEN, it is the other of two players."""
    if state.last == NO_BODY:
        state.last_by = state.turn
        return SOUND if last_by == NOT_GIVEN else LAST_BY_WITHOUT_LAST
    if last_by == NOT_GIVEN and state.players == 3:
        return LAST_BY_NEEDED
    state.last_by = next_seat(state, state.turn) if last_by == NOT_GIVEN else last_by
    return LAST_BY_MOVER if state.last_by == state.turn else SOUND
