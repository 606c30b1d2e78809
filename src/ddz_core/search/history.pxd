# What a long search learns about its own deal, as chess engines do. It only steers, so its hashes are short.
#
# Correction history: the network knows nothing of this search's table, which makes some hands much cheaper than
# others, and it misjudges a hand in the same way wherever it meets it. So each hand has a running correction of the
# proof numbers, towards the nodes that its positions really took and the numbers that they were left with.
#
# Killers: the move that last won from the same hand on the same trick, whatever the other hands were.

from libc.stdint cimport int16_t, uint16_t, uint64_t

from ddz_core.base.system cimport prefetch
from ddz_core.eval.network cimport UNIT
from ddz_core.game.position_state cimport State
from ddz_core.plays.moves cimport Body, Move, hash_of
from ddz_core.search.proof_numbers cimport ProofNumber, log_of

cdef enum:
    CORRECTION_BITS = 17
    KILLER_BITS = 15
    VIEWS = 9  # of a position: each hand, each hand with the trick, and each two hands
    SLOWNESS = 22  # each view takes this part of an error
    MAX_CORRECTION = 4 * UNIT

cdef struct History:
    int16_t corrections[1 << CORRECTION_BITS][2]  # by side, in the network's units
    uint16_t killers[1 << KILLER_BITS]


cdef inline void find_slots(int* slots, const State* state) noexcept nogil:
    cdef uint64_t seats = 3 * state.turn + state.last_by, trick = hash_of(0, state.last + 1)
    cdef uint64_t hashes[3]
    cdef int seat
    for seat in range(3):
        hashes[seat] = hash_of(state.hands[seat], 16 * seat + seats)
    for seat in range(3):
        slots[seat] = hashes[seat] >> (64 - CORRECTION_BITS)
        slots[3 + seat] = (hashes[seat] ^ trick) >> (64 - CORRECTION_BITS)
        slots[6 + seat] = (hashes[seat] ^ hashes[(seat + 1) % 3]) >> (64 - CORRECTION_BITS)


cdef inline void prefetch_corrections(const History* history, int* slots, const State* state) noexcept nogil:
    cdef int view
    find_slots(slots, state)
    for view in range(VIEWS):
        prefetch(history.corrections[slots[view]])


cdef inline void correct(const History* history, const int* slots, int* logs) noexcept nogil:
    """Adds the corrections to the two sides' log numbers."""
    cdef int view
    for view in range(VIEWS):
        logs[0] += history.corrections[slots[view]][0]
        logs[1] += history.corrections[slots[view]][1]


cdef inline void learn(
    History* history, const State* state, const int16_t* predicted, const ProofNumber* found
) noexcept nogil:
    """From the network's own log numbers for a position, and what its search found; 0 for a side that has lost."""
    cdef int slots[VIEWS]
    cdef int logs[2]
    cdef int view, side, step
    cdef int16_t* correction
    logs[0], logs[1] = predicted[0], predicted[1]
    find_slots(slots, state)
    correct(history, slots, logs)
    for side in range(2):
        if not found[side]:
            continue
        step = (log_of(found[side]) - logs[side]) // SLOWNESS
        for view in range(VIEWS):
            correction = &history.corrections[slots[view]][side]
            correction[0] = min(max(correction[0] + step, -MAX_CORRECTION), MAX_CORRECTION)


cdef inline uint16_t* killer_slot(History* history, const State* state) noexcept nogil:
    cdef Body trick = 16 * state.last + 3 * state.turn + state.last_by
    return &history.killers[hash_of(state.hands[state.turn], trick) >> (64 - KILLER_BITS)]


cdef inline uint16_t fingerprint(Move move) noexcept nogil:
    return hash_of(move.cards, move.body) >> 48
