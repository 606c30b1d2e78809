# What every bot starts from: the legal moves of a view, and random numbers that depend on nothing else but a seed.

from libc.stdint cimport uint16_t, uint64_t

from ddz_core.base.rng cimport Rng, next_word, seeded
from ddz_core.game.game cimport View
from ddz_core.game.game_state cimport GameState
from ddz_core.plays.movegen cimport MAX_MOVES

cdef struct RootMoves:
    int count
    uint16_t ids[MAX_MOVES]  # in rising order
    int values[MAX_MOVES]


# Raises unless the argument is a View whose seat is to move.
cdef View read_view(object view)

cdef void list_root_moves(RootMoves* root_moves, View view) noexcept

# {move: value / unit}, best first, and in id order among equals.
cdef dict ranked(const RootMoves* root_moves, View view, double unit)


cdef inline Rng rng_of(const GameState* infoset, uint64_t seed) noexcept nogil:
    cdef Rng rng = seeded(seed, infoset.state.hands[infoset.state.turn])
    cdef int at
    for at in range(infoset.bid_count):
        rng.state = next_word(&rng) + infoset.bids[at]
    if infoset.double_count:
        rng.state = next_word(&rng) + (infoset.double_count << 8 | infoset.doubled)
    for at in range(infoset.move_count):
        rng.state = next_word(&rng) + infoset.moves[at]
    return rng
