# A play as the kernels see it, the rules that shape plays, and which play beats which.

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from ddz_core.base.cards cimport Cards

# The kinds, in action-id order.
cdef enum:
    SINGLE
    PAIR
    TRIPLE
    TRIPLE_SINGLE
    TRIPLE_PAIR
    STRAIGHT
    PAIR_CHAIN
    PLANE
    PLANE_SINGLES
    PLANE_PAIRS
    FOUR_SINGLES
    FOUR_PAIRS
    BOMB
    ROCKET
    PASS

# The fewest ranks of each chain.
cdef enum:
    MIN_STRAIGHT = 5
    MIN_PAIR_CHAIN = 3
    MIN_PLANE = 2

# All that comparison needs of a play: kind << 8 | length << 4 | rank. Bodies sort in action-id order.
ctypedef uint16_t Body

cdef enum:
    NO_BODY = PASS << 8  # the pass's body, and what is on the table at a lead
    BODY_LIMIT = NO_BODY + 1  # the size of a table with an entry for each body

cdef struct Move:
    Cards cards
    Body body

cdef struct PlayRules:
    uint16_t banned  # a bit for each kind
    uint8_t kicker_each  # a plane takes one kicker a triple, not two in all
    uint8_t max_equal_kickers
    uint8_t adjacent_kickers
    uint8_t joker_kickers
    uint8_t quad_as_pairs


cdef inline Body make_body(int kind, int length, int rank) noexcept nogil:
    return kind << 8 | length << 4 | rank


cdef inline int kind_of(Body body) noexcept nogil:
    return body >> 8


cdef inline int length_of(Body body) noexcept nogil:
    return (body >> 4) & 15


cdef inline int rank_of(Body body) noexcept nogil:
    return body & 15


cdef inline int shape_of(Body body) noexcept nogil:
    """Kind and length as one number: plays of one shape compare by rank."""
    return body >> 4


cdef inline uint64_t hash_of(Cards cards, Body body) noexcept nogil:
    """A hash whose high bits are the good ones."""
    cdef uint64_t mixed = (cards + body) * 0x9E3779B97F4A7C15ULL
    return (mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15ULL


cdef inline bint allows(const PlayRules* rules, int kind) noexcept nogil:
    return not (rules.banned >> kind) & 1


cdef inline bint is_bomb(Body body) noexcept nogil:
    """Or the rocket."""
    return <unsigned int>(kind_of(body) - BOMB) <= <unsigned int>(ROCKET - BOMB)


cdef inline bint beats(Body play, Body other) noexcept nogil:
    """Whether one play beats another. A pass neither beats nor is beaten."""
    return (play > other) & ((shape_of(play) == shape_of(other)) | is_bomb(play))
