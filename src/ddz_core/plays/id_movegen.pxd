# The generator's moves as action ids.
#
# Most moves differ from their neighbours in one rank, and have ids in a row by that rank: singles, pairs, and a
# triple's kickers. Those are written here eight at a time, since across a batch of games each loop over ranks
# ends in a misprediction. All others go through the generator and `id_of`. The tests compare the two ways.

from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memcpy

from ddz_core.base.branchless cimport pick
from ddz_core.base.cards cimport JOKERS, Cards, Ranks, at_least, count_ranks, lowest_of, lowest_rank
from ddz_core.plays.action_ids cimport Actions, id_of
from ddz_core.plays.movegen cimport add_long_plays, generate_with_pass, higher_bodies, kicker_pool
from ddz_core.plays.moves cimport (
    NO_BODY, PAIR, SINGLE, TRIPLE, TRIPLE_PAIR, TRIPLE_SINGLE, Body, Move, PlayRules, allows, kind_of, make_body,
)

cdef extern from *:
    const Ranks NOT_PLAIN "(~0ULL)"


cdef inline uint16_t* add_ranks(uint16_t* out, int first, Ranks ranks, const Actions* actions) noexcept nogil:
    """`first` plus each of `ranks`. It scribbles on up to 16 entries."""
    cdef uint64_t bits = (ranks | ranks >> 3) & 0x0303030303030303ULL
    cdef uint64_t[4] ids  # four to a word
    cdef int at
    bits = (bits | bits >> 6) & 0x000F000F000F000FULL
    bits |= bits >> 12
    memcpy(&ids[0], actions.set_bits[bits & 255], 16)
    memcpy(&ids[2], actions.set_bits[bits >> 32 & 255], 16)
    for at in range(4):
        ids[at] += (first + 8 * (at // 2)) * 0x0001000100010001ULL
    memcpy(out, &ids[0], 16)
    memcpy(out + count_ranks(ranks & 0xFFFFFFFFULL), &ids[2], 16)
    return out + count_ranks(ranks)


cdef inline uint16_t* add_bare_ids(uint16_t* out, int kind, Ranks ranks, const Actions* actions) noexcept nogil:
    return add_ranks(out, actions.first_ids[make_body(kind, 1, 0)], ranks, actions)


cdef inline uint16_t* add_triple_ids(
    uint16_t* out, Cards hand, int kind, Ranks triples, const PlayRules* rules, const Actions* actions
) noexcept nogil:
    """Each of `triples` with each kicker. The ids leave out the triple's own rank."""
    cdef Ranks kickers, lower
    while triples:
        lower = lowest_of(triples) - 1
        kickers = at_least(kicker_pool(hand, kind, lowest_of(triples), rules), 1)
        kickers = kickers & lower | (kickers & ~lower) >> 4
        out = add_ranks(out, actions.first_ids[make_body(kind, 1, lowest_rank(triples))], kickers, actions)
        triples &= triples - 1
    return out


cdef inline Ranks plain_replies(Cards hand, Body last) noexcept nogil:
    """The ranks that beat a single, a pair or a triple; NOT_PLAIN for any other `last`, and for a hand with a bomb."""
    cdef bint is_plain = (kind_of(last) <= TRIPLE) & (at_least(hand, 4) == 0) & (hand & JOKERS != JOKERS)
    return higher_bodies(hand, pick(is_plain, last, make_body(SINGLE, 1, 0))) | (<Ranks>is_plain - 1)


cdef inline uint16_t* add_plain_replies(uint16_t* out, Body last, Ranks ranks, const Actions* actions) noexcept nogil:
    """The ids of those ranks, and the pass."""
    out = add_bare_ids(out, kind_of(last), ranks, actions)
    out[0] = actions.pass_id
    return out + 1


cdef inline uint16_t* generate_ids(
    uint16_t* out, Move* scratch, Cards hand, Body last, const PlayRules* rules, const Actions* actions
) noexcept nogil:
    """As `generate_with_pass`, but as ids. Both buffers need room for MAX_MOVES."""
    cdef Ranks triples = at_least(hand, 3)
    cdef const Move* end
    if last == NO_BODY:
        out = add_bare_ids(out, SINGLE, at_least(hand, 1), actions)
        out = add_bare_ids(out, PAIR, at_least(hand, 2) * allows(rules, PAIR), actions)
        if triples:
            out = add_bare_ids(out, TRIPLE, triples * allows(rules, TRIPLE), actions)
            out = add_triple_ids(out, hand, TRIPLE_SINGLE, triples * allows(rules, TRIPLE_SINGLE), rules, actions)
            out = add_triple_ids(out, hand, TRIPLE_PAIR, triples * allows(rules, TRIPLE_PAIR), rules, actions)
        end = add_long_plays(scratch, hand, rules)
    else:
        end = generate_with_pass(scratch, hand, last, rules)
    while scratch != end:
        out[0] = id_of(actions, scratch.cards, scratch.body)
        out += 1
        scratch += 1
    return out
