# A second move generator, which writes action ids. It exists only for speed: a batch of games wants nothing but ids,
# and through movegen.pxd each move would be built as cards and then looked up with `id_of`.
#
# Most moves differ from their neighbours in one rank, and have ids in a row by that rank: plays without
# kickers, and a play's last kicker. Those are written here eight at a time, since across a batch of games each loop
# over ranks ends in a misprediction. Planes with three kickers or more go through movegen.pxd and `id_of`.
#
# The shapes and the pools of kickers come from movegen.pxd, and the tests compare the two generators.

from libc.stdint cimport uint16_t
from libc.string cimport memcpy

from ddz_core.base.cards cimport (
    BLACK_JOKER, CHAIN_RANKS, DECK, JOKERS, MAX_HAND, Cards, Ranks, at_least, card, count_ranks, lowest_bit,
    lowest_rank, run_of, run_starts,
)
from ddz_core.plays.action_ids cimport Actions, id_of
from ddz_core.plays.movegen cimport (
    add_shape, body_width, generate_replies, higher_bodies, kicker_count, kicker_pool, kicker_width,
)
from ddz_core.plays.moves cimport (
    BOMB, FOUR_PAIRS, FOUR_SINGLES, MIN_PAIR_CHAIN, MIN_PLANE, MIN_STRAIGHT, NO_BODY, PAIR, PAIR_CHAIN, PLANE,
    PLANE_PAIRS, PLANE_SINGLES, ROCKET, SINGLE, STRAIGHT, TRIPLE, TRIPLE_PAIR, TRIPLE_SINGLE, Body, Move, PlayRules,
    allows, kind_of, make_body, rank_of,
)

ctypedef unsigned int Mask  # a set of ranks, a bit each

cdef enum:
    SCRIBBLED = 8  # how many entries past the last id may be overwritten

cdef extern from *:
    const Ranks NOT_PLAIN "(~0ULL)"


cdef inline Mask mask_of(Ranks ranks) noexcept nogil:
    ranks = (ranks | ranks >> 3) & 0x0303030303030303ULL
    ranks = (ranks | ranks >> 6) & 0x000F000F000F000FULL
    return ranks * 0x0001001001001000ULL >> 48


cdef inline uint16_t* add_byte(uint16_t* out, uint16_t first, Mask byte, const Actions* actions) noexcept nogil:
    cdef uint16_t[8] ids
    cdef int at
    memcpy(ids, actions.set_bits[byte], sizeof(ids))  # or GCC may add them one by one
    for at in range(8):
        ids[at] += first
    memcpy(out, ids, sizeof(ids))
    return out + actions.bit_counts[byte]


cdef inline uint16_t* add_mask(uint16_t* out, int first, Mask mask, const Actions* actions) noexcept nogil:
    """`first` plus each rank of `mask`."""
    return add_byte(add_byte(out, first, mask & 255, actions), first + 8, mask >> 8, actions)


cdef inline uint16_t* add_bare_ids(uint16_t* out, int kind, Mask mask, const Actions* actions) noexcept nogil:
    return add_mask(out, actions.first_ids[make_body(kind, 1, 0)], mask, actions)


cdef inline uint16_t* add_triple_ids(
    uint16_t* out, int kind, Mask triples, Mask kickers, const Actions* actions
) noexcept nogil:
    """Each of `triples` with each of `kickers`. The ids leave out the triple's own rank."""
    cdef Mask lower
    while triples:
        lower = (triples - 1) & ~triples
        out = add_mask(
            out, actions.first_ids[make_body(kind, 1, lowest_bit(triples))], kickers & lower | kickers >> 1 & ~lower,
            actions,
        )
        triples &= triples - 1
    return out


cdef inline Cards closed_up(Cards cards, int rank, int length) noexcept nogil:
    """With the ranks above a body moved down into its place."""
    cdef Cards lower = card(rank) - 1
    return cards & lower | (cards >> 4 * length) & ~lower


cdef inline uint16_t* add_two_kicker_ids(
    uint16_t* out, Cards hand, int kind, int length, Ranks starts, const PlayRules* rules, const Actions* actions
) noexcept nogil:
    """Each body with each two kickers. Once the body's ranks are closed up, the deck's choices make a triangle.

    It has a line for each lower kicker, which holds that rank if the deck gives it twice, and then all higher ones.
    """
    cdef Cards pool, deck
    cdef Ranks lows, twice
    cdef Ranks barred = 0 if rules.joker_kickers else card(BLACK_JOKER - length)  # its line is the two jokers
    cdef Mask held, held_twice
    cdef int rank, low, size, first
    while starts:
        rank = lowest_rank(starts)
        pool = closed_up(kicker_pool(hand, kind, run_of(rank, length), rules), rank, length)
        deck = closed_up(kicker_pool(DECK, kind, run_of(rank, length), rules), rank, length)
        twice, size = at_least(deck, 2), count_ranks(at_least(deck, 1))
        first = actions.first_ids[make_body(kind, length, rank)]
        lows = at_least(pool, 1) & ~barred
        held, held_twice = mask_of(at_least(pool, 1)), mask_of(at_least(pool, 2))
        while lows:
            low = lowest_rank(lows)
            out = add_mask(
                out, first + low * (2 * size - low - 3) // 2 - 1 + count_ranks(twice & (lows ^ lows - 1)),
                (held >> low & ~1U | held_twice >> low & 1U) << low, actions,
            )
            lows &= lows - 1
        starts &= starts - 1
    return out


cdef inline uint16_t* add_ids_of(
    uint16_t* out, const Move* move, const Move* end, const Actions* actions
) noexcept nogil:
    while move != end:
        out[0] = id_of(actions, move.cards, move.body)
        out += 1
        move += 1
    return out


cdef inline uint16_t* add_chain_ids(
    uint16_t* out, int kind, int length, int at_once, Mask ranks, const Actions* actions
) noexcept nogil:
    """Every chain of a kind without kickers, from `length` ranks up. It tests for the end after `at_once` lengths."""
    cdef Mask starts = ranks & mask_of(CHAIN_RANKS)
    cdef int _step, first
    for _step in range(length - 1):
        starts &= starts >> 1
    while starts and length * body_width(kind) <= MAX_HAND:
        for _step in range(at_once):
            first = actions.first_ids[make_body(kind, length, 0)]
            # A straight starts at one of the lowest eight ranks.
            out = add_byte(out, first, starts, actions) if kind == STRAIGHT else add_mask(out, first, starts, actions)
            starts &= starts >> 1
            length += 1
    return out


cdef inline uint16_t* add_plane_ids(
    uint16_t* out, Move* scratch, Cards hand, int kind, const PlayRules* rules, const Actions* actions
) noexcept nogil:
    """As `add_chains`, for planes with kickers."""
    cdef Ranks starts = run_starts(at_least(hand, 3), MIN_PLANE) * allows(rules, kind)
    cdef int length = MIN_PLANE
    while starts and 3 * length + 2 * kicker_width(kind) <= MAX_HAND:
        if kicker_count(kind, length, rules) == 2:
            out = add_two_kicker_ids(out, hand, kind, length, starts, rules, actions)
        else:
            out = add_ids_of(out, scratch, add_shape(scratch, hand, kind, length, starts, rules), actions)
        starts &= starts >> 4
        length += 1
    return out


cdef inline uint16_t* add_lead_ids(
    uint16_t* out, Move* scratch, Cards hand, const PlayRules* rules, const Actions* actions
) noexcept nogil:
    cdef Mask singles = mask_of(at_least(hand, 1)), pairs = mask_of(at_least(hand, 2))
    cdef Mask triples = mask_of(at_least(hand, 3))
    cdef Ranks fours = at_least(hand, 4)
    out = add_bare_ids(out, SINGLE, singles, actions)
    out = add_bare_ids(out, PAIR, pairs * allows(rules, PAIR), actions)
    if triples:
        out = add_bare_ids(out, TRIPLE, triples * allows(rules, TRIPLE), actions)
        out = add_triple_ids(out, TRIPLE_SINGLE, triples * allows(rules, TRIPLE_SINGLE), singles, actions)
        out = add_triple_ids(out, TRIPLE_PAIR, triples * allows(rules, TRIPLE_PAIR), pairs, actions)
    out = add_chain_ids(out, STRAIGHT, MIN_STRAIGHT, 8, singles * allows(rules, STRAIGHT), actions)
    out = add_chain_ids(out, PAIR_CHAIN, MIN_PAIR_CHAIN, 2, pairs * allows(rules, PAIR_CHAIN), actions)
    if triples & triples >> 1:
        out = add_chain_ids(out, PLANE, MIN_PLANE, 1, triples * allows(rules, PLANE), actions)
        out = add_plane_ids(out, scratch, hand, PLANE_SINGLES, rules, actions)
        out = add_plane_ids(out, scratch, hand, PLANE_PAIRS, rules, actions)
    if fours:
        out = add_two_kicker_ids(out, hand, FOUR_SINGLES, 1, fours * allows(rules, FOUR_SINGLES), rules, actions)
        out = add_two_kicker_ids(out, hand, FOUR_PAIRS, 1, fours * allows(rules, FOUR_PAIRS), rules, actions)
        out = add_bare_ids(out, BOMB, mask_of(fours) * allows(rules, BOMB), actions)
    out[0] = actions.pass_id - 1  # the rocket's
    return out + ((hand & JOKERS == JOKERS) & allows(rules, ROCKET))


cdef inline Ranks plain_replies(Cards hand, Body last) noexcept nogil:
    """The ranks that beat a single, a pair or a triple; NOT_PLAIN for any other `last`, and for a hand with a bomb."""
    cdef bint is_plain = (kind_of(last) <= TRIPLE) & (at_least(hand, 4) == 0) & (hand & JOKERS != JOKERS)
    return higher_bodies(hand, make_body(kind_of(last), 1, rank_of(last))) | (<Ranks>is_plain - 1)


cdef inline uint16_t* add_plain_replies(uint16_t* out, Body last, Ranks ranks, const Actions* actions) noexcept nogil:
    """The ids of those ranks, and the pass."""
    out = add_bare_ids(out, kind_of(last), mask_of(ranks), actions)
    out[0] = actions.pass_id
    return out + 1


cdef inline uint16_t* generate_ids(
    uint16_t* out, Move* scratch, Cards hand, Body last, const PlayRules* rules, const Actions* actions
) noexcept nogil:
    """As `generate_with_pass`, but as ids. Both buffers need room for the moves, and `out` for SCRIBBLED more."""
    if last == NO_BODY:
        return add_lead_ids(out, scratch, hand, rules, actions)
    out = add_ids_of(out, scratch, generate_replies(scratch, hand, last, rules), actions)
    out[0] = actions.pass_id
    return out + 1
