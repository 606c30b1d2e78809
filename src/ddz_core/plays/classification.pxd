# Classification: which plays some cards are. The rules for kickers are the generator's own.

from ddz_core.base.cards cimport (
    BLACK_JOKER, CHAIN_RANKS, JOKERS, MAX_HAND, RANK_COUNT, Cards, Ranks, at_least, card, count_of, count_ranks,
    highest_rank, holds, lowest_rank, run_of, run_starts, size_of,
)
from ddz_core.base.checks cimport check
from ddz_core.plays.movegen cimport body_width, kicker_count, kicker_pool, kicker_width
from ddz_core.plays.moves cimport (
    BOMB, FOUR_PAIRS, FOUR_SINGLES, MIN_PAIR_CHAIN, MIN_PLANE, MIN_STRAIGHT, NO_BODY, PAIR_CHAIN, PLANE_PAIRS,
    PLANE_SINGLES, ROCKET, SINGLE, STRAIGHT, TRIPLE_PAIR, TRIPLE_SINGLE, Body, PlayRules, allows, beats, kind_of,
    length_of, make_body, rank_of,
)

cdef enum:
    MAX_READINGS = 3  # as 333444555666 has

# Cards offered as a play, and what is said about their reading.
cdef struct Offer:
    Cards cards
    Cards part  # the cards before a `+`, or none
    Body body  # the one reading that is meant, or NO_BODY


cdef inline bint is_chain(int kind) noexcept nogil:
    return STRAIGHT <= kind <= PLANE_PAIRS


cdef inline int min_length(int kind) noexcept nogil:
    if not is_chain(kind):
        return 1
    return MIN_STRAIGHT if kind == STRAIGHT else MIN_PAIR_CHAIN if kind == PAIR_CHAIN else MIN_PLANE


cdef inline Cards body_cards(Body body) noexcept nogil:
    if kind_of(body) == ROCKET:
        return JOKERS
    return run_of(rank_of(body), length_of(body)) * body_width(kind_of(body))


cdef inline int play_size(int kind, int length, const PlayRules* rules) noexcept nogil:
    """How many cards a play of this shape has. Not for the rocket."""
    return length * body_width(kind) + kicker_count(kind, length, rules) * kicker_width(kind)


cdef inline bint is_body(Body body, const PlayRules* rules) noexcept nogil:
    """Whether the rules have this kind, with this length, at this rank."""
    cdef int kind = kind_of(body), length = length_of(body), rank = rank_of(body)
    if kind > ROCKET or not allows(rules, kind):
        return False
    if not is_chain(kind):
        return length == 1 and (rank == BLACK_JOKER if kind == ROCKET else rank < RANK_COUNT)
    return length >= min_length(kind) and rank + length <= count_ranks(CHAIN_RANKS) and (
        play_size(kind, length, rules) <= MAX_HAND
    )


cdef inline bint is_play(Cards cards, Body body, const PlayRules* rules) noexcept nogil:
    """Whether the generator would give these cards this body."""
    cdef int kind = kind_of(body), width = kicker_width(kind)
    cdef Cards kickers
    if not is_body(body, rules):
        return False
    if not width:
        return cards == body_cards(body)
    if size_of(cards) != play_size(kind, length_of(body), rules) or not holds(cards, body_cards(body)):
        return False
    kickers = cards - body_cards(body)
    if kickers & JOKERS == JOKERS and not rules.joker_kickers:
        return False
    return holds(kicker_pool(cards, kind, run_of(rank_of(body), length_of(body)), rules) * width, kickers)


cdef inline Body bare_body(Cards cards) noexcept nogil:
    """The only body that could be all of `cards`, which must be at least one."""
    cdef int rank = lowest_rank(cards), width = count_of(cards, rank)
    cdef int length = count_ranks(at_least(cards, 1))
    if cards == JOKERS:
        return make_body(ROCKET, 1, BLACK_JOKER)
    if width == 4:
        return make_body(BOMB, length, rank)
    return make_body((SINGLE if length == 1 else STRAIGHT) + width - 1, length, rank)


cdef inline int add_readings(
    Body* out, int found, Cards cards, int kind, int length, const PlayRules* rules
) noexcept nogil:
    """Adds the readings of one shape with kickers, highest first."""
    cdef Ranks starts = at_least(cards, body_width(kind))
    cdef Body body
    if size_of(cards) != play_size(kind, length, rules):
        return found
    if is_chain(kind):
        starts = run_starts(starts, length)
    while starts:
        body = make_body(kind, length, highest_rank(starts))
        if is_play(cards, body, rules):
            check(found < MAX_READINGS)
            out[found] = body
            found += 1
        starts -= card(rank_of(body))
    return found


cdef inline int find_readings(Body* out, Cards cards, const PlayRules* rules) noexcept nogil:
    """Writes the readings of `cards`, the default first, and returns how many. No cards are the pass.

    Readings with kickers always share one shape, so within a shape is the only order to keep.
    """
    cdef Ranks triples = at_least(cards, 3)
    cdef int found, length
    if not cards:
        out[0] = NO_BODY
        return 1
    out[0] = bare_body(cards)
    found = is_play(cards, out[0], rules)
    if not triples:
        return found
    found = add_readings(out, found, cards, TRIPLE_SINGLE, 1, rules)
    found = add_readings(out, found, cards, TRIPLE_PAIR, 1, rules)
    found = add_readings(out, found, cards, FOUR_SINGLES, 1, rules)
    found = add_readings(out, found, cards, FOUR_PAIRS, 1, rules)
    for length in range(MIN_PLANE, count_ranks(triples) + 1):
        found = add_readings(out, found, cards, PLANE_SINGLES, length, rules)
        found = add_readings(out, found, cards, PLANE_PAIRS, length, rules)
    return found


cdef inline int offer_readings(Body* out, const Offer* offer, const PlayRules* rules) noexcept nogil:
    """As `find_readings`, but only those that the offer allows."""
    cdef int found, side, at
    cdef Cards meant
    if offer.body != NO_BODY:
        out[0] = offer.body
        return is_play(offer.cards, offer.body, rules)
    found = find_readings(out, offer.cards, rules)
    if not offer.part:
        return found
    for side in range(2):
        meant = offer.cards - offer.part if side else offer.part
        for at in range(found):
            if body_cards(out[at]) == meant:
                out[0] = out[at]
                return 1
    return 0


cdef inline int first_to_beat(const Body* bodies, int count, Body last) noexcept nogil:
    """The index of the first reading that may follow `last`, or -1. The pass may follow anything."""
    cdef int at
    for at in range(count):
        if last == NO_BODY or bodies[at] == NO_BODY or beats(bodies[at], last):
            return at
    return -1
