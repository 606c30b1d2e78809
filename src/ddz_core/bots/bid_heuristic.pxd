# The rule of thumb for bidding and doubling: points for the cards that take tricks.

from ddz_core.base.cards cimport (
    ACE, BLACK_JOKER, JOKERS, RED_JOKER, TWO, Cards, at_least, count_of, count_ranks, ranks_from,
)
from ddz_core.eval.chains cimport loose_ranks
from ddz_core.game.game_state cimport CALL, DOUBLE, ROB, SUPER_DOUBLE, GameState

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
    CALL_POINTS = 17
    ROB_POINTS = 21  # for the first rob
    ROB_STEP = 3  # and each later one, more
    PEASANT_DOUBLE_POINTS = 28  # where the greedy bot wins about half its games
    LANDLORD_DOUBLE_POINTS = 27  # with the kitty
    SUPER_DOUBLE_STEP = 6

cdef enum:
    QUEEN = 9


cdef inline int points_of(Cards hand) noexcept nogil:
    return (
        RED_POINTS * count_of(hand, RED_JOKER) + BLACK_POINTS * count_of(hand, BLACK_JOKER)
        + ROCKET_POINTS * (hand & JOKERS == JOKERS) + TWO_POINTS * count_of(hand, TWO)
        + ACE_POINTS * count_of(hand, ACE) + FOUR_POINTS * count_ranks(at_least(hand, 4))
        + LOOSE_POINTS * count_ranks(loose_ranks(hand) & ~at_least(hand, 3) & ~ranks_from(QUEEN))
    )


cdef inline int points_for(int bid, int highest, bint is_landlord) noexcept nogil:
    """What a hand needs to say `bid`, when the game is played for `highest` so far."""
    if bid >= DOUBLE:
        return (LANDLORD_DOUBLE_POINTS if is_landlord else PEASANT_DOUBLE_POINTS) + SUPER_DOUBLE_STEP * (
            bid == SUPER_DOUBLE
        )
    if bid == ROB:
        return ROB_POINTS + ROB_STEP * (highest // 2)
    return CALL_POINTS if bid == CALL else FIRST_BID_POINTS + BID_STEP * (bid - 1)


cdef inline int score_bid(const GameState* game, int bid) noexcept nogil:
    """Highest for the highest bid that the seat to move has the points for. A pass scores 0, and a rash bid less."""
    cdef int seat = game.state.turn
    cdef int spare = points_of(game.state.hands[seat]) - points_for(bid, game.bid, seat == game.state.landlord)
    return 0 if not bid else bid if spare >= 0 else spare
