# Proof numbers: for each side, the expected cost of proving that it wins, and which move to search next.

from libc.stdint cimport uint64_t

from ddz_core.base.cards cimport highest_bit
from ddz_core.plays.moves cimport Move
from ddz_core.eval.static_eval cimport ANY_PLAYS, Glance, Scene
from ddz_core.eval.network cimport UNIT, Guess, abs_of, power_of_two

ctypedef uint64_t Cost

cdef extern from *:
    const Cost MAX_COST "(1ULL << 52)"  # the costs of all moves of a position still sum within a word
    const Cost NO_LIMIT "(1ULL << 62)"

cdef enum:
    MAX_LOG_COST = 44 * UNIT

# A move whose result is still open, and the position after it.
cdef struct Child:
    Move move
    Scene scene
    uint64_t name  # a hash of the position
    Cost costs[2]  # by side

cdef struct Choice:
    int child  # -1 if the position's costs have reached their limits
    Cost costs[2]  # of the position
    Cost limits[2]  # for the child


cdef inline int surprise(int odds) noexcept nogil:
    """About -log2 of the chance that has these log odds."""
    cdef int near_even = max(9 * UNIT // 2 - abs_of(odds), 0)
    return max(-odds, 0) + near_even * near_even // (81 * UNIT // 4)


cdef inline int log_cost(int proof, int odds) noexcept nogil:
    """The proof's size, over the square of the chance that there is one."""
    return min(max(proof, 0) + 2 * surprise(odds), MAX_LOG_COST)


cdef inline void first_costs(Cost* costs, Guess guess, int mover) noexcept nogil:
    costs[mover] = power_of_two(log_cost(guess.own_proof, guess.odds))
    costs[1 - mover] = power_of_two(log_cost(guess.other_proof, -guess.odds))


cdef inline void heed_plays_left(Cost* costs, const Glance* glance, const Scene* scene) noexcept nogil:
    """The evaluator knows of no limit on plays. The fewer that a side has to spare, the easier it is to stop."""
    cdef int side = scene.plays_left[1] != ANY_PLAYS, spare = 0, seat
    if scene.plays_left[side] == ANY_PLAYS:
        return
    for seat in range(side, scene.state.players if side else 1):
        spare = max(spare, scene.plays_left[side] - glance.hands[seat].splits.fewest_plays)
    costs[1 - side] = min(costs[1 - side], power_of_two(min(scene.plays_left[side] + 3 * spare, 40) * UNIT))
    costs[side] = min(costs[side] << 2 * max(3 - spare, 0), MAX_COST)


cdef inline uint64_t pack_cost(Cost cost) noexcept nogil:
    """Sixteen bits: an exponent and the nine highest bits, rounded up."""
    cdef int shift = max(highest_bit(cost) - 8, 0)
    return shift << 10 | ((cost - 1 >> shift) + 1)


cdef inline Cost unpack_cost(uint64_t packed) noexcept nogil:
    return min((packed & 1023) << (packed >> 10 & 63), MAX_COST)


cdef inline bint is_unlikely(const Cost* costs, int side) noexcept nogil:
    return 5 * costs[side] > costs[1 - side]


cdef inline Choice choose(const Child* children, int count, int mover, const Cost* limits) noexcept nogil:
    """The mover needs one move and the other side all. Search the mover's cheapest, for as long as that lasts.

    A mover that is not the clear favourite stays with its move to the end: all its moves will probably
    have to be refuted, and the table entries from the strongest settle many of the others.
    """
    cdef Cost best = NO_LIMIT, second = NO_LIMIT, total = 0, cost
    cdef int other = 1 - mover, at
    cdef Choice choice
    for at in range(count):
        cost = children[at].costs[mover]
        total += children[at].costs[other]
        if cost < best:
            choice.child = at
        second = min(second, max(best, cost))
        best = min(best, cost)
    choice.costs[mover] = best
    choice.costs[other] = min(total, MAX_COST)
    if best >= limits[mover] or choice.costs[other] >= limits[other]:
        choice.child = -1
        return choice
    choice.limits[mover] = limits[mover]
    if second < NO_LIMIT and not is_unlikely(choice.costs, mover):
        choice.limits[mover] = min(limits[mover], 2 * second)
    choice.limits[other] = limit_of_other(children, choice.child, &choice, other, limits)
    return choice


cdef inline Cost limit_of_other(
    const Child* children, int child, const Choice* choice, int other, const Cost* limits
) noexcept nogil:
    """What the other side's limit leaves for one child."""
    if limits[other] > MAX_COST:
        return NO_LIMIT
    return limits[other] - choice.costs[other] + children[child].costs[other]
