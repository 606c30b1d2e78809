# The rule of thumb for bidding: points for the cards that take tricks.

from ddz_core.base.cards cimport (
    ACE, BLACK_JOKER, JOKERS, RED_JOKER, TWO, Cards, at_least, count_of, count_ranks, ranks_from,
)
from ddz_core.eval.chains cimport loose_ranks

cdef enum:
    RED_POINTS = 18
    BLACK_POINTS = 10
    ROCKET_POINTS = 3  # on top of its jokers'
    TWO_POINTS = 6
    ACE_POINTS = 2
    FOUR_POINTS = 10
    LOOSE_POINTS = -1  # for each rank under the queen that is a single or a pair, in no chain
    FIRST_BID_POINTS = 15  # what a bid of 1 needs
    BID_STEP = 4  # and each higher bid, more

cdef enum:
    QUEEN = 9


cdef inline int points_of(Cards hand) noexcept nogil:
    return (
        RED_POINTS * count_of(hand, RED_JOKER) + BLACK_POINTS * count_of(hand, BLACK_JOKER)
        + ROCKET_POINTS * (hand & JOKERS == JOKERS) + TWO_POINTS * count_of(hand, TWO)
        + ACE_POINTS * count_of(hand, ACE) + FOUR_POINTS * count_ranks(at_least(hand, 4))
        + LOOSE_POINTS * count_ranks(loose_ranks(hand) & ~at_least(hand, 3) & ~ranks_from(QUEEN))
    )


cdef inline int points_for(int bid) noexcept nogil:
    return FIRST_BID_POINTS + BID_STEP * (bid - 1)


cdef inline int score_bid(Cards hand, int bid) noexcept nogil:
    """Highest for the highest bid that the hand has the points for. A pass scores 0, and a rash bid less."""
    cdef int spare = points_of(hand) - points_for(bid)
    return 0 if not bid else bid if spare >= 0 else spare
