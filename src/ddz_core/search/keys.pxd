# A position as the table sees it: a bucket, which two positions must share to be compared at all, and the
# landlord's standing within that bucket. Together they fix the game; nothing is hashed away.
#
# Relative ranks: a game depends only on each hand's counts, on which neighbours share a chain, and on how the ranks
# of different hands compare. So the key drops the ranks that nobody holds. A player never has to beat its own play,
# so the key also drops the order among the landlord's loose ranks of different counts: it lists its loose singles,
# then its loose pairs, its loose triples, and the rest.
#
# Dominance: the bucket leaves open where the landlord's ranks stand among those of the others. If each stands no
# lower, the landlord keeps every reply and the others gain none, so a won game stays won; likewise a lost one
# if each stands no higher. The peasants' order among themselves is part of the bucket, since a higher card can
# hurt a partner that wants to overtake. Worked: against 8 T Q, the landlord's 55 9 K stands no lower than 3 55 9.
#
# Both arguments pair each game with one of the same kinds of play, so they also hold where a side has a goal.
# A harder goal is never better for that side, and none is the best.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t

from ddz_core.base.cards cimport ALL_RANKS, GUARDS, RANK_COUNT, Cards, Ranks, at_least, count_ranks
from ddz_core.base.checks cimport check
from ddz_core.base.simd cimport pext_ranks
from ddz_core.eval.chains cimport exactly, links_of
from ddz_core.eval.node cimport Node
from ddz_core.eval.shortcuts cimport RELATIVE_RANKS
from ddz_core.game.position_state cimport State
from ddz_core.plays.movegen cimport higher_bodies
from ddz_core.plays.moves cimport NO_BODY, shape_of

# Where a field starts in its word.
cdef enum:
    LINK_BIT = 2  # of a rank of the landlord's
    SHARED_BIT = 3
    OTHERS_LINK_BIT = 3
    TOP_SHIFT = 60  # the four bits above the fifteen ranks
    SHAPE_SHIFT = 4  # in `trick`
    TURN_SHIFT = 2

# The words have four bits for each rank.
cdef struct Key:
    uint64_t landlord  # by its ranks: count - 1, 4 if linked, 8 if another has the rank; on top, how many ranks
    uint64_t others[2]  # by their joint ranks: count, 8 if linked; on top, a partner's replies to the trick
    uint64_t standing  # by the landlord's ranks: how many joint ranks are lower; on top, how few replies it faces
    uint32_t replies  # a bit for each of the landlord's ranks at which a reply to the others' trick starts
    uint16_t trick  # the shape, the mover and the trick's owner
    int8_t leeway  # the landlord's plays left, less the others'
    int8_t ease  # how hard the others' due doublings are, less the landlord's
    uint8_t result  # the table's own, as is `next`
    uint32_t next


cdef inline void add_landlord(Key* key, Cards hand, Ranks joint, Ranks replies) noexcept nogil:
    cdef Ranks own = at_least(hand, 1), links = links_of(hand), loose = own & ~(links | links << 4), ranks
    cdef uint64_t fields = hand - own | links << LINK_BIT | (own & joint) << SHARED_BIT, listed = 0
    cdef int count, shift = 0
    key.landlord = <uint64_t>count_ranks(own) << TOP_SHIFT
    key.standing = 0
    for count in range(1, 5):
        ranks = loose & exactly(hand, count) if count < 4 else own
        own -= ranks
        key.landlord |= pext_ranks(fields, ranks) << shift
        key.standing |= pext_ranks(joint * ALL_RANKS << 4, ranks) << shift
        listed |= pext_ranks(replies, ranks) << shift
        shift += 4 * count_ranks(ranks)
    check(shift <= TOP_SHIFT)
    key.replies = listed | listed >> 31  # the upper half's bits fall between the lower half's


cdef inline int hardness(const Node* node, int side) noexcept nogil:
    """A chance of a spring makes the doublings easier, but by less than one fewer would."""
    return 3 * node.due[side] - node.spring if node.due[side] else 0


cdef inline void make_key(Key* key, const Node* node, int shortcuts) noexcept nogil:
    cdef const State* state = &node.state
    cdef Ranks joint = at_least(state.hands[1] + state.hands[2], 1) if shortcuts & RELATIVE_RANKS else ALL_RANKS
    cdef bint may_reply = state.last != NO_BODY and state.last_by != 0 and (state.turn == 0 or state.last_by == 1)
    cdef Ranks replies
    check(state.landlord == 0 and not (node.due[0] and node.due[1]))
    add_landlord(key, state.hands[0], joint, higher_bodies(state.hands[0], state.last) if may_reply else 0)
    key.others[0] = pext_ranks(state.hands[1] | links_of(state.hands[1]) << OTHERS_LINK_BIT, joint)
    key.others[1] = pext_ranks(state.hands[2] | links_of(state.hands[2]) << OTHERS_LINK_BIT, joint)
    key.trick = shape_of(state.last) << SHAPE_SHIFT | state.turn << TURN_SHIFT | state.last_by
    key.leeway = node.plays_left[0] - node.plays_left[1]
    key.ease = hardness(node, 1) - hardness(node, 0)
    if state.last == NO_BODY:
        return
    # Within a bucket, the number of the others' replies fixes which they are.
    if state.last_by == 0:
        replies = higher_bodies(state.hands[2], state.last)
        if state.turn == 1:
            replies |= higher_bodies(state.hands[1], state.last)
        key.standing |= <uint64_t>(RANK_COUNT - count_ranks(replies)) << TOP_SHIFT
    elif state.turn == 2 or state.last_by == 2:  # the partner is still to reply
        replies = higher_bodies(state.hands[3 - state.last_by], state.last)
        key.others[0] |= <uint64_t>count_ranks(replies) << TOP_SHIFT


cdef inline uint64_t mix(uint64_t hashed, uint64_t word) noexcept nogil:
    return ((hashed ^ hashed >> 32) + word) * 0x9E3779B97F4A7C15ULL


cdef inline uint64_t bucket_hash(const Key* key) noexcept nogil:
    return mix(mix(mix(mix(0, key.trick), key.landlord & ~GUARDS), key.others[0]), key.others[1])


cdef inline uint64_t position_hash(const Key* key, uint64_t bucket) noexcept nogil:
    cdef uint64_t goals = <uint8_t>key.leeway << 8 | <uint8_t>key.ease
    return mix(mix(bucket + goals, key.standing), (key.landlord & GUARDS) + key.replies)


cdef inline bint same_bucket(const Key* a, const Key* b) noexcept nogil:
    return not (
        (a.landlord ^ b.landlord) & ~GUARDS | a.others[0] ^ b.others[0] | a.others[1] ^ b.others[1] | a.trick ^ b.trick
    )


cdef inline bint nowhere_less(uint64_t a, uint64_t b) noexcept nogil:
    """Compares 16 numbers of four bits: none is less if the subtraction never borrows."""
    return (a >= b) & ((a ^ b ^ (a - b)) & ALL_RANKS << 4 == 0)


cdef inline bint stands_no_lower(const Key* a, const Key* b) noexcept nogil:
    """For keys of one bucket: whether `a` is at least as good for the landlord as `b`."""
    return (
        (a.leeway >= b.leeway) & (a.ease >= b.ease) & (b.replies & ~a.replies == 0)
        & nowhere_less(a.standing, b.standing)
        & nowhere_less(
            a.standing + (a.landlord >> SHARED_BIT & ALL_RANKS), b.standing + (b.landlord >> SHARED_BIT & ALL_RANKS)
        )
    )
