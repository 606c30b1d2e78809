# Which ranks of a hand belong together.

from ddz_core.base.cards cimport BLACK_JOKER, JOKERS, Cards, Ranks, at_least, card, run_starts
from ddz_core.plays.moves cimport MIN_PAIR_CHAIN, MIN_PLANE, MIN_STRAIGHT


cdef inline Ranks links_of(Cards hand) noexcept nogil:
    """The ranks that share a chain, or the rocket, with the next rank up."""
    cdef Ranks straights = run_starts(at_least(hand, 1), MIN_STRAIGHT)
    cdef Ranks pairs = run_starts(at_least(hand, 2), MIN_PAIR_CHAIN)
    straights |= straights << 4
    return (
        straights | straights << 8 | pairs | pairs << 4 | run_starts(at_least(hand, 3), MIN_PLANE)
        | (card(BLACK_JOKER) if hand & JOKERS == JOKERS else 0)
    )


cdef inline Ranks loose_ranks(Cards hand) noexcept nogil:
    """The ranks that are in no chain of the hand, nor in its rocket."""
    cdef Ranks links = links_of(hand)
    return at_least(hand, 1) & ~(links | links << 4)


cdef inline Ranks exactly(Cards hand, int count) noexcept nogil:
    return at_least(hand, count) & ~at_least(hand, count + 1)
