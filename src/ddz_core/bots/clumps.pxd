# How much likelier an unshuffled deck makes a deal than a shuffled one does.
#
# Each group, which is a rank or the two jokers, has a home: the hand or the kitty where it lay before the swaps. Each
# of its cards is some times likelier to be there than elsewhere. The constants match the deal's bombs and rockets.

from ddz_core.base.cards cimport BLACK_JOKER, JOKERS, Cards, count_of, size_of
from ddz_core.game.game_state cimport NO_SEAT, SEATS, GameRules, GameState, surely_played

# Percentages.
cdef enum:
    HAND_ODDS = 560  # of a card for its home, if that is a hand
    KITTY_ODDS = 1000
    KITTY_HOMES = 18  # groups whose home is the kitty, against those of one hand

# Where the cards were dealt, but for what the other two seats hold now.
cdef struct Clumps:
    Cards dealt[SEATS]  # from the viewer on
    Cards kitty  # none while it is face down, or if it isn't known
    int landlord  # from the viewer


cdef inline void find_clumps(Clumps* clumps, const GameState* infoset, int seat, const GameRules* rules) noexcept nogil:
    cdef int step
    for step in range(SEATS):
        clumps.dealt[step] = surely_played(infoset, (seat + step) % SEATS, rules)
    clumps.dealt[0] += infoset.state.hands[seat]
    clumps.kitty = infoset.kitty
    clumps.landlord = NO_SEAT if infoset.state.landlord == NO_SEAT else (infoset.state.landlord + SEATS - seat) % SEATS


cdef inline double odds_of(int percent, int cards) noexcept nogil:
    cdef double odds = 1
    cdef int _card
    for _card in range(cards):
        odds *= percent / 100.0
    return odds


cdef inline int group_count(Cards cards, int rank) noexcept nogil:
    return size_of(cards & JOKERS) if rank >= BLACK_JOKER else count_of(cards, rank)


cdef inline double clump_weight(const Clumps* clumps, int rank, int next, int previous, int face_down) noexcept nogil:
    """Of a rank's group, if the next seat and the previous one now hold so many of it, and the kitty hides so many."""
    cdef int[SEATS] held = [0, next, previous]
    cdef int step, count, kitty = group_count(clumps.kitty, rank)
    cdef double weight = KITTY_HOMES / 100.0 * odds_of(KITTY_ODDS, kitty + face_down)
    for step in range(SEATS):
        count = held[step] + group_count(clumps.dealt[step], rank) - kitty * (step == clumps.landlord)
        weight += odds_of(HAND_ODDS, count)
    return weight


cdef inline double jokers_chance(const Clumps* clumps, Cards next, Cards previous, Cards face_down) noexcept nogil:
    """Their weight in a whole deal, over the most that it can be."""
    cdef double most = odds_of(HAND_ODDS, 2) + SEATS
    return clump_weight(
        clumps, BLACK_JOKER, size_of(next & JOKERS), size_of(previous & JOKERS), size_of(face_down & JOKERS)
    ) / most
