# Quick floors for the plays that empty a hand. They hold under any rules.

from ddz_core.base.cards cimport (
    JOKERS, MAX_HAND, Cards, Ranks, at_least, card, count_ranks, lowest_of, run_of, run_starts, size_of,
)
from ddz_core.base.checks cimport check
from ddz_core.plays.moves cimport MIN_PAIR_CHAIN, MIN_PLANE, MIN_STRAIGHT


cdef inline int most_kickers(Cards hand) noexcept nogil:
    """A triple carries one at most, in a plane too, and a four two."""
    return count_ranks(at_least(hand, 3)) + count_ranks(at_least(hand, 4))


cdef inline int plays_without_chains(Cards hand) noexcept nogil:
    """A floor for the splits that have no straight and no pair chain.

    Each rank takes a play, unless a plane or the rocket joins it to the next, or it goes as kickers. A triple or a four
    that goes as kickers takes two places or more, and gives up its own. Worked: 333 777 9 J K needs three plays.
    """
    cdef Ranks triples = at_least(hand, 3)
    cdef int ranks = count_ranks(at_least(hand, 1)), places = most_kickers(hand)
    cdef int carried = min(ranks - count_ranks(triples), places)
    cdef int links = count_ranks(run_starts(triples, MIN_PLANE)) + (hand & JOKERS == JOKERS)
    return max(ranks - links - carried - (places - carried) // 3, min(ranks, 1))


cdef inline bint may_fit_from(Cards hand, int plays, Ranks first_rank) noexcept nogil:
    """Chains are taken out from the bottom: none starts under `first_rank`."""
    cdef Ranks starts, left
    cdef int width, length
    if plays_without_chains(hand) <= plays:
        return True
    for width in range(1, 3 if plays > 0 else 1):
        length = MIN_STRAIGHT if width == 1 else MIN_PAIR_CHAIN
        starts = run_starts(at_least(hand, width), length)
        while starts >= first_rank:
            left = starts & ~(first_rank - 1)
            while left:
                if may_fit_from(hand - lowest_of(left) * run_of(0, length) * width, plays - 1, lowest_of(left)):
                    return True
                left &= left - 1
            starts &= starts >> 4
            length += 1
    return False


cdef inline bint may_fit(Cards hand, int plays) noexcept nogil:
    """False only if the hand needs more plays. It tries every way to take out chains, which is quick up to 20 cards."""
    check(size_of(hand) <= MAX_HAND)
    return may_fit_from(hand, plays, card(0))
