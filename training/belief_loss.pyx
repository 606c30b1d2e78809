"""How surprised the belief network is by the true deal, which is a sum over all deals, and the slopes of that."""

from libc.math cimport exp2f, log2f
from libc.stdint cimport int64_t
from libc.string cimport memset

from ddz_core.base.cards cimport MAX_HAND, RANK_COUNT, count_of, size_of
from ddz_core.bots.deal_weights cimport DealWeights, Factors, Share, held_count, weigh_deals
from ddz_core.bots.mlp cimport HEAD_OUTPUTS
from ddz_core.game.game_state cimport KITTY
from examples cimport Example, Examples, Truth, example_at, examples_in

ctypedef float Outputs[HEAD_OUTPUTS]


def surprisal_slopes(float[:, ::1] slopes, const float[:, ::1] outputs, array, const int64_t[::1] picks):
    """Adds to the slopes of the picked examples' items, and returns the sum of their surprisals."""
    cdef Examples examples = examples_in(array, 0)
    cdef const Example* example
    cdef Py_ssize_t at, first = 0
    cdef double bits = 0
    with nogil:
        for at in range(picks.shape[0]):
            example = example_at(&examples, picks[at])
            bits += surprisal_of(<Outputs*>&slopes[first, 0], <Outputs*>&outputs[first, 0], &example.targets.truth)
            first += example.items
    return bits


cdef float surprisal_of(Outputs* slopes, const Outputs* outputs, const Truth* truth) noexcept nogil:
    """An output is the binary logarithm of a factor: by hand, then by count from 1."""
    cdef DealWeights deals
    cdef Factors factors[RANK_COUNT]
    cdef double reach[2][KITTY + 1][MAX_HAND + 1]  # the chance of each remainder, before and after a rank
    cdef const Share* share
    cdef int rank, item = 0, other, count, at, kitty, size
    cdef double chance, step
    cdef float loss = 0
    deals.pool, deals.kitty, deals.next = truth.pool, truth.kitty, size_of(truth.hidden[0] - truth.known[0])
    deals.known[0], deals.known[1] = truth.known[0], truth.known[1]
    for rank in range(RANK_COUNT):
        for other in range(2 if count_of(deals.pool, rank) else 0):
            factors[rank][other][0] = 1
            for count in range(1, 5):
                factors[rank][other][count] = exp2f(min(max(outputs[item][4 * other + count - 1], -20), 20))
        item += count_of(deals.pool, rank) > 0
    weigh_deals(&deals, factors, &truth.clumps if truth.is_clumped else NULL)

    memset(reach, 0, sizeof(reach))
    reach[0][deals.kitty][deals.next] = 1 / deals.totals[0][deals.kitty][deals.next]
    item = 0
    for rank in range(RANK_COUNT):
        if not count_of(deals.pool, rank):
            continue
        memset(reach[1 - item % 2], 0, sizeof(reach[0]))
        for at in range(deals.counts[rank]):
            share, chance = &deals.shares[rank][at], 0
            for kitty in range(share.kitty, deals.kitty + 1):
                for size in range(share.next, deals.next + 1):
                    step = reach[item % 2][kitty][size] * share.weight
                    reach[1 - item % 2][kitty - share.kitty][size - share.next] += step
                    chance += step * deals.totals[rank + 1][kitty - share.kitty][size - share.next]
            if (
                held_count(&deals, rank, share, 0) == count_of(truth.hidden[0], rank)
                and held_count(&deals, rank, share, 1) == count_of(truth.hidden[1], rank)
            ):
                loss -= log2f(chance)
                chance -= 1
            for other in range(2):
                count = held_count(&deals, rank, share, other)
                if count:
                    slopes[item][4 * other + count - 1] += chance
        item += 1
    return loss
