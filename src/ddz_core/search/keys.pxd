# A position as the table sees it: a bucket, which two positions must share to be compared at all, and the
# landlord's standing within that bucket. Together they fix the game; nothing is hashed away.
#
# Relative ranks: a game depends only on each hand's counts in rank order, on which neighbours share a chain,
# and on how the ranks of different hands compare. So the bucket drops the ranks that nobody holds.
#
# Dominance: the bucket leaves open where the landlord's ranks stand among those of the others. If each stands no
# lower, the landlord keeps every reply and the others gain none, so a won game stays won; likewise a lost one
# if each stands no higher. The peasants' order among themselves is part of the bucket, since a higher card can
# hurt a partner that wants to overtake.
#
# Both arguments pair each game with one of as many plays, so they also hold where a side's plays are limited.
# A higher limit is never worse for that side, and no limit is the best.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t

from ddz_core.base.cards cimport ALL_RANKS, GUARDS, Ranks, at_least, count_ranks, ranks_from
from ddz_core.base.simd cimport pext_ranks
from ddz_core.eval.chains cimport links_of
from ddz_core.eval.node cimport Node
from ddz_core.eval.shortcuts cimport RELATIVE_RANKS
from ddz_core.game.state cimport State
from ddz_core.plays.moves cimport NO_BODY, rank_of, shape_of

# Where a field starts in its word.
cdef enum:
    LINK_BIT = 2  # of a rank of the landlord's
    SHARED_BIT = 3
    OTHERS_LINK_BIT = 3
    TOP_SHIFT = 60  # the four bits above the fifteen ranks
    SHAPE_SHIFT = 4  # in `trick`
    TURN_SHIFT = 2

# The words have four bits for each rank, lowest first. The last two fields are the table's own.
cdef struct Key:
    uint64_t landlord  # by its ranks: count - 1, 4 if linked, 8 if another has the rank; on top, how many ranks
    uint64_t others[2]  # by their joint ranks: count, 8 if linked; on top, a partner's ranks above the trick
    uint64_t standing  # by the landlord's ranks: how many of the joint ranks are lower; on top, the trick's part
    uint16_t trick  # the shape, the mover and the trick's owner
    int8_t leeway  # the landlord's plays left, less the others'
    uint8_t result
    uint32_t next


cdef inline void make_key(Key* key, const Node* node, int shortcuts) noexcept nogil:
    cdef const State* state = &node.state
    cdef Ranks own = at_least(state.hands[0], 1), above
    cdef Ranks joint = at_least(state.hands[1] + state.hands[2], 1) if shortcuts & RELATIVE_RANKS else ALL_RANKS
    key.landlord = pext_ranks(
        state.hands[0] - own | links_of(state.hands[0]) << LINK_BIT | (own & joint) << SHARED_BIT, own
    )
    key.landlord |= <uint64_t>count_ranks(own) << TOP_SHIFT
    key.others[0] = pext_ranks(state.hands[1] | links_of(state.hands[1]) << OTHERS_LINK_BIT, joint)
    key.others[1] = pext_ranks(state.hands[2] | links_of(state.hands[2]) << OTHERS_LINK_BIT, joint)
    key.standing = pext_ranks(joint * ALL_RANKS << 4, own)
    key.trick = shape_of(state.last) << SHAPE_SHIFT | state.turn << TURN_SHIFT | state.last_by
    key.leeway = node.plays_left[0] - node.plays_left[1]
    if state.last == NO_BODY:
        return
    # The landlord stands higher if it has more ranks above the others' trick, or they fewer above its own.
    above = ranks_from(rank_of(state.last) + 1)
    if state.last_by == 0:
        key.standing |= <uint64_t>count_ranks(joint & ~above) << TOP_SHIFT
        return
    if state.turn == 0 or state.last_by == 1:  # the landlord is still to reply
        key.standing |= <uint64_t>count_ranks(own & above) << TOP_SHIFT
    if state.turn == 2 or state.last_by == 2:  # the partner is
        key.others[0] |= <uint64_t>count_ranks(at_least(state.hands[3 - state.last_by], 1) & above) << TOP_SHIFT


cdef inline uint64_t mix(uint64_t hashed, uint64_t word) noexcept nogil:
    return ((hashed ^ hashed >> 32) + word) * 0x9E3779B97F4A7C15ULL


cdef inline uint64_t bucket_hash(const Key* key) noexcept nogil:
    return mix(mix(mix(mix(0, key.trick), key.landlord & ~GUARDS), key.others[0]), key.others[1])


cdef inline uint64_t position_hash(const Key* key, uint64_t bucket) noexcept nogil:
    return mix(mix(bucket, key.standing), (key.landlord & GUARDS) + (<uint8_t>key.leeway << 4))


cdef inline bint same_bucket(const Key* a, const Key* b) noexcept nogil:
    return not (
        (a.landlord ^ b.landlord) & ~GUARDS | a.others[0] ^ b.others[0] | a.others[1] ^ b.others[1] | a.trick ^ b.trick
    )


cdef inline bint nowhere_less(uint64_t a, uint64_t b) noexcept nogil:
    """Compares 16 numbers of four bits: none is less if the subtraction never borrows."""
    return a >= b and not (a ^ b ^ (a - b)) & ALL_RANKS << 4


cdef inline bint stands_no_lower(const Key* a, const Key* b) noexcept nogil:
    """For keys of one bucket: whether `a` is at least as good for the landlord as `b`."""
    return (
        a.leeway >= b.leeway and nowhere_less(a.standing, b.standing)
        and nowhere_less(
            a.standing + (a.landlord >> SHARED_BIT & ALL_RANKS), b.standing + (b.landlord >> SHARED_BIT & ALL_RANKS)
        )
    )
