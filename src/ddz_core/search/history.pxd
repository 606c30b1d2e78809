# What a long search learns about its own deal, as chess engines do. It only steers, so its hashes are short.
#
# Correction history: the network's proof sizes know nothing of this search's table, which makes some hands much
# cheaper than others. So each hand, and each pair of hands, has a running correction towards what proofs really took.
#
# Killers: the move that last won from the same hand on the same trick, whatever the other hands were.

from libc.stdint cimport int16_t, uint16_t, uint64_t

from ddz_core.base.cards cimport highest_bit
from ddz_core.base.system cimport prefetch
from ddz_core.eval.network cimport UNIT
from ddz_core.game.state cimport State
from ddz_core.plays.moves cimport Body, Move, hash_of

cdef enum:
    CORRECTION_BITS = 16
    KILLER_BITS = 15
    VIEWS = 6  # of a position: each hand, and each two
    LEARNING_SHIFT = 4  # each view takes a sixteenth of an error
    MAX_CORRECTION = 12 * UNIT
    NODE_SIZE = 2 * UNIT  # the network counts a proof's moves, about four for each node

cdef struct History:
    int16_t corrections[1 << CORRECTION_BITS][2]  # by side, in the network's units
    uint16_t killers[1 << KILLER_BITS]


cdef inline void find_slots(int* slots, const State* state) noexcept nogil:
    cdef uint64_t seats = 3 * state.turn + state.last_by
    cdef uint64_t hashes[3]
    cdef int seat
    for seat in range(3):
        hashes[seat] = hash_of(state.hands[seat], 16 * seat + seats)
    for seat in range(3):
        slots[seat] = hashes[seat] >> (64 - CORRECTION_BITS)
        slots[3 + seat] = (hashes[seat] ^ hashes[(seat + 1) % 3]) >> (64 - CORRECTION_BITS)


cdef inline void prefetch_corrections(const History* history, int* slots, const State* state) noexcept nogil:
    cdef int view
    find_slots(slots, state)
    for view in range(VIEWS):
        prefetch(history.corrections[slots[view]])


cdef inline void correct(const History* history, const int* slots, int* proofs) noexcept nogil:
    """Adds the corrections to the two sides' proof sizes."""
    cdef int view
    for view in range(VIEWS):
        proofs[0] += history.corrections[slots[view]][0]
        proofs[1] += history.corrections[slots[view]][1]


cdef inline int logarithm(uint64_t number) noexcept nogil:
    """UNIT times the binary one, to within 0.09, for 1 to 2 ** 55."""
    cdef int exponent = highest_bit(number)
    return UNIT * (exponent - 1) + (number * UNIT >> exponent)


cdef inline void learn(History* history, const State* state, int winner, int predicted, uint64_t nodes) noexcept nogil:
    """That a proof took so many nodes, where the network alone had predicted that size."""
    cdef int slots[VIEWS]
    cdef int view, error = logarithm(max(nodes, <uint64_t>1)) + NODE_SIZE - predicted
    cdef int16_t* correction
    find_slots(slots, state)
    for view in range(VIEWS):
        error -= history.corrections[slots[view]][winner]
    for view in range(VIEWS):
        correction = &history.corrections[slots[view]][winner]
        correction[0] = min(max(correction[0] + error // (1 << LEARNING_SHIFT), -MAX_CORRECTION), MAX_CORRECTION)


cdef inline uint16_t* killer_slot(History* history, const State* state) noexcept nogil:
    cdef Body trick = 16 * state.last + 3 * state.turn + state.last_by
    return &history.killers[hash_of(state.hands[state.turn], trick) >> (64 - KILLER_BITS)]


cdef inline uint16_t fingerprint(Move move) noexcept nogil:
    return hash_of(move.cards, move.body) >> 48
