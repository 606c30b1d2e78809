# What each of the bot's networks is to learn: the slope of its loss at each output. Each returns the loss.

from libc.math cimport exp2f, log2f
from libc.string cimport memset

from ddz_core.base.cards cimport MAX_HAND, RANK_COUNT, count_of, size_of
from ddz_core.bots.critic cimport MOST_DOUBLINGS
from ddz_core.bots.deal_weights cimport DealWeights, Factors, Share, held_count, weigh_deals
from ddz_core.bots.mlp cimport HEAD_OUTPUTS, ONE
from ddz_core.bots.policy cimport WHOLE_GAME
from ddz_core.game.game_state cimport KITTY
from examples cimport MAX_RATED, Example, Truth

ctypedef float Outputs[HEAD_OUTPUTS]


cdef inline float clamped(float value, float limit) noexcept nogil:
    return min(max(value, -limit), limit)


cdef inline float policy_loss(Outputs* slopes, const Outputs* outputs, const Example* example) noexcept nogil:
    """The squared error of the differences between moves, with most weight on those that it takes for good.

    The weights depend on the seat's view alone, so the least loss is at the true expected differences.
    """
    cdef float weights[MAX_RATED]
    cdef float errors[MAX_RATED]
    cdef float scale = WHOLE_GAME // ONE, best = outputs[0][0], total = 0, mean = 0, tilt = 0, loss = 0
    cdef int at
    for at in range(example.items):
        best = max(best, outputs[at][0])
    for at in range(example.items):
        weights[at] = <float>0.02 + exp2f(max((outputs[at][0] - best) / (<float>0.03 * scale), -30))
        errors[at] = outputs[at][0] / scale - example.targets.values[at]
        total += weights[at]
        mean += weights[at] * errors[at]
    for at in range(example.items):
        errors[at] = clamped(errors[at] - mean / total, 1.5)
        tilt += weights[at] * errors[at]
        loss += weights[at] / total * errors[at] * errors[at]
    # Nothing else fixes the outputs' common level, which must stay in the integers' range.
    for at in range(example.items):
        slopes[at][0] = 10 * weights[at] / total * (errors[at] - tilt / total + <float>0.01 * outputs[at][0] / scale)
    return loss


cdef inline float critic_loss(Outputs* slopes, const Outputs* outputs, const Example* example) noexcept nogil:
    """Cross-entropy for the chance, and for each factor the relative error of its expectation."""
    cdef const float* targets = example.targets.values
    cdef float error = 1 / (1 + exp2f(-clamped(outputs[0][0], 30))) - targets[0], factor
    cdef int lost
    slopes[0][0] = 4 * error
    for lost in range(2):
        factor = exp2f(clamped(outputs[0][1 + lost], MOST_DOUBLINGS))
        slopes[0][1 + lost] = clamped((1 - targets[0] if lost else targets[0]) - targets[1 + lost] / factor, 3)
    return error * error


cdef inline float belief_loss(Outputs* slopes, const Outputs* outputs, const Example* example) noexcept nogil:
    """The surprisal of the true deal. An output is the binary logarithm of a factor: by hand, then by count from 1."""
    cdef const Truth* truth = &example.targets.truth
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
                factors[rank][other][count] = exp2f(clamped(outputs[item][4 * other + count - 1], 20))
        item += count_of(deals.pool, rank) > 0
    weigh_deals(&deals, factors, NULL)

    memset(reach, 0, sizeof(reach))
    reach[0][deals.kitty][deals.next] = 1 / deals.totals[0][deals.kitty][deals.next]
    item = 0
    for rank in range(RANK_COUNT):
        if not count_of(deals.pool, rank):
            continue
        memset(reach[1 - item % 2], 0, sizeof(reach[0]))
        memset(slopes[item], 0, sizeof(Outputs))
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
