# The move generator, which defines what a play is. It writes plays into the caller's buffer, each once and in
# action-id order, and every function returns the end of what it wrote. Only the last of them adds the pass.
#
# id_movegen.pxd is a second generator, for the callers that need only action ids. It says why.

from libc.stdint cimport uint64_t

from ddz_core.base.cards cimport (
    BLACK_JOKER, CHAIN_RANKS, JOKERS, MAX_HAND, Cards, Ranks, at_least, lowest_of, lowest_rank, only, ranks_from,
    run_of, run_starts, without,
)
from ddz_core.base.checks cimport check
from ddz_core.plays.moves cimport (
    BOMB, FOUR_PAIRS, FOUR_SINGLES, MIN_PAIR_CHAIN, MIN_PLANE, MIN_STRAIGHT, NO_BODY, PAIR, PAIR_CHAIN, PLANE,
    PLANE_PAIRS, PLANE_SINGLES, ROCKET, SINGLE, STRAIGHT, TRIPLE, TRIPLE_PAIR, TRIPLE_SINGLE, Body, Move, PlayRules,
    allows, kind_of, length_of, make_body, rank_of,
)

cdef enum:
    MAX_MOVES = 1024  # room for the plays of any hand of up to MAX_HAND cards (521 at most), and the pass
    MAX_DECK_MOVES = 34153  # the same for any cards at all


cdef inline uint64_t entry(int kind, uint64_t value) noexcept nogil:
    """A part of a table that has four bits for each kind. Such a table folds into one constant, and needs no load."""
    return value << (4 * kind)


cdef inline int body_width(int kind) noexcept nogil:
    """How many cards of each rank a body of this kind has."""
    cdef uint64_t table = (
        entry(SINGLE, 1) | entry(STRAIGHT, 1) | entry(ROCKET, 1)
        | entry(PAIR, 2) | entry(PAIR_CHAIN, 2)
        | entry(TRIPLE, 3) | entry(TRIPLE_SINGLE, 3) | entry(TRIPLE_PAIR, 3)
        | entry(PLANE, 3) | entry(PLANE_SINGLES, 3) | entry(PLANE_PAIRS, 3)
        | entry(FOUR_SINGLES, 4) | entry(FOUR_PAIRS, 4) | entry(BOMB, 4)
    )
    return (table >> (4 * kind)) & 15


cdef inline int kicker_width(int kind) noexcept nogil:
    """1 if the kind takes single cards, 2 if it takes pairs, else 0."""
    cdef uint64_t table = (
        entry(TRIPLE_SINGLE, 1) | entry(PLANE_SINGLES, 1) | entry(FOUR_SINGLES, 1)
        | entry(TRIPLE_PAIR, 2) | entry(PLANE_PAIRS, 2) | entry(FOUR_PAIRS, 2)
    )
    return (table >> (4 * kind)) & 15


cdef inline int kicker_count(int kind, int length, const PlayRules* rules) noexcept nogil:
    if not kicker_width(kind):
        return 0
    if kind <= TRIPLE_PAIR or (kind <= PLANE_PAIRS and rules.kicker_each):
        return length
    return 2


cdef inline Cards capped(Cards cards, int most) noexcept nogil:
    cdef Ranks over = at_least(cards, most + 1)
    return without(cards, over) + over * most


cdef inline Cards kicker_pool(Cards hand, int kind, Ranks ranks, const PlayRules* rules) noexcept nogil:
    """How many kickers each rank of `hand` may give to a body on `ranks`."""
    cdef Cards pool = without(hand, ranks)
    cdef Ranks ends
    if kicker_width(kind) == 2:
        return at_least(pool, 2) + (at_least(pool, 4) if rules.quad_as_pairs else 0)
    pool = capped(pool, rules.max_equal_kickers)
    if kind == PLANE_SINGLES and not rules.adjacent_kickers:
        ends = (ranks << 4 | ranks >> 4) & CHAIN_RANKS
        pool = without(pool, ends) + capped(only(pool, ends), 2)
    return pool


cdef inline Move* add_kickers(
    Move* out, Cards cards, Body body, Cards pool, int count, int width, const PlayRules* rules
) noexcept nogil:
    """`cards` with each choice of `count` kickers from `pool`, lowest choices first."""
    cdef Ranks ranks = at_least(pool, 1)
    cdef Ranks kicker
    check(count >= 1)
    if count == 1:
        if cards & JOKERS and not rules.joker_kickers:
            ranks &= ~JOKERS
        while ranks:
            out.cards = cards + lowest_of(ranks) * width
            out.body = body
            out += 1
            ranks &= ranks - 1
        return out
    while ranks:
        kicker = lowest_of(ranks)
        out = add_kickers(out, cards + kicker * width, body, only(pool, ranks) - kicker, count - 1, width, rules)
        ranks &= ranks - 1
    return out


cdef inline Move* add_bare(Move* out, int kind, int length, Ranks starts) noexcept nogil:
    """A play without kickers at each of `starts`."""
    cdef Cards lowest = run_of(0, length) * body_width(kind)
    cdef Body shape = make_body(kind, length, 0)
    while starts:
        out.cards = lowest * lowest_of(starts)
        out.body = shape + lowest_rank(starts)
        out += 1
        starts &= starts - 1
    return out


cdef inline Move* add_shape(
    Move* out, Cards hand, int kind, int length, Ranks starts, const PlayRules* rules
) noexcept nogil:
    """Every play of one shape whose body begins at one of `starts`; `hand` must hold those bodies."""
    cdef int count = kicker_count(kind, length, rules)
    cdef int rank
    cdef Ranks ranks
    if not allows(rules, kind):
        return out
    if not count:
        return add_bare(out, kind, length, starts)
    if length * body_width(kind) + count * kicker_width(kind) > MAX_HAND:
        return out
    while starts:
        rank = lowest_rank(starts)
        ranks = run_of(rank, length)
        out = add_kickers(
            out, ranks * body_width(kind), make_body(kind, length, rank),
            kicker_pool(hand, kind, ranks, rules), count, kicker_width(kind), rules,
        )
        starts &= starts - 1
    return out


cdef inline Move* add_chains(Move* out, Cards hand, int kind, int length, const PlayRules* rules) noexcept nogil:
    """Every chain of one kind, from `length` ranks up."""
    cdef Ranks starts = run_starts(at_least(hand, body_width(kind)), length)
    while starts and length * body_width(kind) <= MAX_HAND:
        out = add_shape(out, hand, kind, length, starts, rules)
        starts &= starts >> 4
        length += 1
    return out


cdef inline Move* add_rocket(Move* out, Cards hand, const PlayRules* rules) noexcept nogil:
    if hand & JOKERS != JOKERS or not allows(rules, ROCKET):
        return out
    out.cards = JOKERS
    out.body = make_body(ROCKET, 1, BLACK_JOKER)
    return out + 1


cdef inline Move* add_long_plays(Move* out, Cards hand, const PlayRules* rules) noexcept nogil:
    """The leads from the straights on."""
    cdef Ranks fours = at_least(hand, 4)
    out = add_chains(out, hand, STRAIGHT, MIN_STRAIGHT, rules)
    out = add_chains(out, hand, PAIR_CHAIN, MIN_PAIR_CHAIN, rules)
    if run_starts(at_least(hand, 3), MIN_PLANE):
        out = add_chains(out, hand, PLANE, MIN_PLANE, rules)
        out = add_chains(out, hand, PLANE_SINGLES, MIN_PLANE, rules)
        out = add_chains(out, hand, PLANE_PAIRS, MIN_PLANE, rules)
    if fours:
        out = add_shape(out, hand, FOUR_SINGLES, 1, fours, rules)
        out = add_shape(out, hand, FOUR_PAIRS, 1, fours, rules)
        out = add_shape(out, hand, BOMB, 1, fours, rules)
    return add_rocket(out, hand, rules)


cdef inline Move* generate_leads(Move* out, Cards hand, const PlayRules* rules) noexcept nogil:
    cdef Ranks triples = at_least(hand, 3)
    out = add_bare(out, SINGLE, 1, at_least(hand, 1))
    out = add_shape(out, hand, PAIR, 1, at_least(hand, 2), rules)
    if triples:
        out = add_shape(out, hand, TRIPLE, 1, triples, rules)
        out = add_shape(out, hand, TRIPLE_SINGLE, 1, triples, rules)
        out = add_shape(out, hand, TRIPLE_PAIR, 1, triples, rules)
    return add_long_plays(out, hand, rules)


cdef inline Ranks higher_bodies(Cards hand, Body last) noexcept nogil:
    """Where `hand` holds a higher body of `last`'s shape. It may still lack the kickers."""
    cdef Ranks starts = at_least(hand, body_width(kind_of(last)))
    if length_of(last) > 1:
        starts = run_starts(starts, length_of(last))
    return starts & ranks_from(rank_of(last) + 1)


cdef inline Move* generate_replies(Move* out, Cards hand, Body last, const PlayRules* rules) noexcept nogil:
    cdef int kind = kind_of(last)
    cdef Ranks fours = at_least(hand, 4)
    check(last != NO_BODY)
    if kind == ROCKET:
        return out
    out = add_shape(out, hand, kind, length_of(last), higher_bodies(hand, last), rules)
    if fours and kind != BOMB:
        out = add_shape(out, hand, BOMB, 1, fours, rules)
    return add_rocket(out, hand, rules)


cdef inline Move* generate(Move* out, Cards hand, Body last, const PlayRules* rules) noexcept nogil:
    """The plays of `hand` that beat `last`, or all of them if `last` is NO_BODY."""
    if last == NO_BODY:
        return generate_leads(out, hand, rules)
    return generate_replies(out, hand, last, rules)


cdef inline Move* generate_with_pass(Move* out, Cards hand, Body last, const PlayRules* rules) noexcept nogil:
    """As `generate`, and then the pass if this is a reply."""
    out = generate(out, hand, last, rules)
    if last == NO_BODY:
        return out
    out.cards = 0
    out.body = NO_BODY
    return out + 1
