# Action ids: a play's place among all that the generator makes of the whole deck, with nothing banned.

from libc.stdint cimport uint8_t, uint16_t

from ddz_core.base.cards cimport Cards
from ddz_core.base.checks cimport check
from ddz_core.plays.movegen cimport MAX_DECK_MOVES
from ddz_core.plays.moves cimport BODY_LIMIT, Body, Move, PlayRules, hash_of

cdef enum:
    HAS_KICKERS = 0xFFFF

cdef struct Actions:
    int pass_id  # the last id
    Move moves[MAX_DECK_MOVES]  # by id
    uint16_t bare_ids[BODY_LIMIT]  # by body: the id of its one play, or HAS_KICKERS
    uint16_t first_ids[BODY_LIMIT]  # by body: the id of its first play
    uint16_t set_bits[256][8]  # by byte: the places of its ones, for writing ids that are in a row
    uint8_t bit_counts[256]  # by byte: how many ones it has
    uint16_t kicker_ids[1 << 16]  # open addressing; 0, which is a single's id, marks a free slot


# The ids of these rules' kicker switches. Built on first use, then never changed or freed.
cdef const Actions* actions_of(const PlayRules* rules) except NULL


cdef inline uint16_t kicker_slot(const Actions* actions, Cards cards, Body body) noexcept nogil:
    """The slot that holds this play's id, or else the free one that it would take."""
    cdef uint16_t slot = hash_of(cards, body) >> 48
    cdef const Move* move
    while actions.kicker_ids[slot]:
        move = &actions.moves[actions.kicker_ids[slot]]
        if move.cards == cards and move.body == body:
            break
        slot += 1
    return slot


cdef inline int id_of(const Actions* actions, Cards cards, Body body) noexcept nogil:
    """The id of the pass, or of a play that is legal under the switches of `actions`."""
    if actions.bare_ids[body] == HAS_KICKERS:
        check(actions.kicker_ids[kicker_slot(actions, cards, body)] != 0)
        return actions.kicker_ids[kicker_slot(actions, cards, body)]
    check(actions.moves[actions.bare_ids[body]].cards == cards)
    return actions.bare_ids[body]
