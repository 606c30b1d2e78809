# A distribution over the deals of the unseen cards, from which deals are drawn exactly and independently.
#
# A deal weighs as much as the ways in which a shuffle gives it, times a factor for each rank and hidden hand that
# depends on how many of that rank the hand has. With all factors 1, every shuffle is as likely. Summing the ranks from
# the top gives the weight of all that is left after each choice, so a draw takes one step a rank.

from libc.string cimport memset

from ddz_core.base.cards cimport (
    BLACK_JOKER, MAX_HAND, RANK_COUNT, Cards, at_least, card, count_of, count_ranks, size_of,
)
from ddz_core.base.rng cimport Rng, next_word
from ddz_core.bots.clumps cimport Clumps, clump_weight
from ddz_core.game.game_state cimport KITTY, NO_SEAT, SEATS, GameState, cards_left

cdef enum:
    MAX_SHARES = 14  # the ways to share four cards among two hands and a kitty of three

# How many cards of a rank go to the next seat, and to a kitty that is face down. The previous seat gets the others.
cdef struct Share:
    double weight
    int next
    int kitty

cdef struct DealWeights:
    Cards pool  # the cards to share out
    Cards known[2]  # what the next and the previous seat have besides
    int next  # how many of the pool go to the next seat
    int kitty
    int counts[RANK_COUNT]
    Share shares[RANK_COUNT][MAX_SHARES]
    double totals[RANK_COUNT + 1][KITTY + 1][MAX_HAND + 1]  # of the ranks from one up, by the cards still to be given

ctypedef double Factors[2][5]  # of a rank: by hidden hand, and by its count


cdef inline void set_pool(
    DealWeights* deals, const GameState* infoset, int seat, Cards unseen, Cards next, Cards previous
) noexcept nogil:
    """`next` and `previous` are the unseen cards that must be those seats'."""
    deals.known[0], deals.known[1] = next, previous
    deals.pool = unseen - next - previous
    deals.next = cards_left(infoset, (seat + 1) % SEATS) - size_of(deals.known[0])
    deals.kitty = KITTY * (infoset.state.landlord == NO_SEAT)


cdef inline int held_count(const DealWeights* deals, int rank, const Share* share, int other) noexcept nogil:
    """How many of the rank the next seat (0) or the previous one (1) holds after that share."""
    cdef int dealt = count_of(deals.pool, rank) - share.next - share.kitty if other else share.next
    return dealt + count_of(deals.known[other], rank)


cdef inline int factorial(int count) noexcept nogil:
    return 1 if count < 2 else 2 if count == 2 else 6 if count == 3 else 24


cdef inline void weigh_deals(DealWeights* deals, const Factors* factors, const Clumps* clumps) noexcept nogil:
    """After `set_pool`, with positive factors for each rank of the pool.

    `clumps` is NULL for a shuffled deck. It doesn't bear on the jokers here, which are two ranks but one group.
    """
    cdef int rank, cards, count, to_next, to_kitty, kitty, size
    cdef Share* share
    memset(deals.totals, 0, sizeof(deals.totals))
    deals.totals[RANK_COUNT][0][0] = 1
    for rank in range(RANK_COUNT - 1, -1, -1):
        cards, count = count_of(deals.pool, rank), 0
        for to_kitty in range(min(cards, deals.kitty) + 1):
            for to_next in range(cards - to_kitty + 1):
                share = &deals.shares[rank][count]
                count += 1
                share[0] = Share(1, to_next, to_kitty)
                if cards:
                    share.weight = (
                        factors[rank][0][held_count(deals, rank, share, 0)]
                        * factors[rank][1][held_count(deals, rank, share, 1)]
                        / (factorial(to_next) * factorial(to_kitty) * factorial(cards - to_next - to_kitty))
                    )
                if clumps != NULL and cards and rank < BLACK_JOKER:
                    share.weight *= clump_weight(
                        clumps, rank, held_count(deals, rank, share, 0), held_count(deals, rank, share, 1), to_kitty
                    )
                for kitty in range(to_kitty, deals.kitty + 1):
                    for size in range(to_next, deals.next + 1):
                        deals.totals[rank][kitty][size] += (
                            share.weight * deals.totals[rank + 1][kitty - to_kitty][size - to_next]
                        )
        deals.counts[rank] = count


cdef inline double fraction(Rng* rng) noexcept nogil:
    """From 0 up to 1."""
    return <double>(next_word(rng) >> 11) / <double>(1ULL << 53)


cdef inline void draw_deal(Cards* hidden, const DealWeights* deals, Rng* rng) noexcept nogil:
    """Writes the hands of the next seat and of the previous one."""
    cdef int rank, at, size = deals.next, kitty = deals.kitty
    cdef const Share* share
    cdef const Share* chosen = NULL
    cdef double left, weight
    hidden[0], hidden[1] = deals.known[0], deals.known[1] + deals.pool
    for rank in range(RANK_COUNT):
        if deals.counts[rank] == 1:
            continue
        left = deals.totals[rank][kitty][size] * fraction(rng)
        for at in range(deals.counts[rank]):
            share = &deals.shares[rank][at]
            if share.next > size or share.kitty > kitty:
                continue
            weight = share.weight * deals.totals[rank + 1][kitty - share.kitty][size - share.next]
            if weight > 0:  # so the last possible share takes whatever rounding has left over
                chosen = share
                left -= weight
                if left < 0:
                    break
        size -= chosen.next
        kitty -= chosen.kitty
        hidden[0] += chosen.next * card(rank)
        hidden[1] -= (chosen.next + chosen.kitty) * card(rank)


cdef inline bint is_certain(const DealWeights* deals) noexcept nogil:
    """Whether only one deal is possible."""
    return not deals.kitty and (
        deals.next == 0 or deals.next == size_of(deals.pool) or count_ranks(at_least(deals.pool, 1)) == 1
    )
