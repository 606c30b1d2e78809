# Proof numbers: for each side, the expected cost of proving that it wins, and which move to search next.

from libc.stdint cimport int16_t, uint8_t, uint64_t

from ddz_core.base.cards cimport highest_bit
from ddz_core.eval.network cimport UNIT, abs_of, power_of_two
from ddz_core.eval.node cimport Node
from ddz_core.plays.moves cimport Move

ctypedef uint64_t ProofNumber

cdef extern from *:
    const ProofNumber MAX_PN "(1ULL << 52)"  # the numbers of all moves of a position still sum within a word
    const ProofNumber NO_LIMIT "(1ULL << 62)"

cdef enum:
    MAX_LOG_PN = 44 * UNIT
    NODE_PN = 2 * UNIT  # what a visited node counts for; the network counts moves

# Tuning. These steer the search: they change how many nodes it takes, and never an outcome.
cdef enum:
    EVEN_ODDS_WIDTH = 9 * UNIT // 2  # the log odds from which `surprisal` is a straight line
    EVEN_ODDS_DIVISOR = EVEN_ODDS_WIDTH * EVEN_ODDS_WIDTH // UNIT  # so that an even chance is one bit
    SURPRISAL_HALVES = 3  # a proof's size is divided by its chance to the power of so many halves
    FAVOURITE_RATIO = 5  # a clear favourite's number is so many times smaller than the other side's
    SWITCH_DIVISOR = 4  # a move is left once it costs this fraction more than the second best: the 1 + epsilon trick

# A packed number: an exponent, and below it a mantissa of nine bits and one for rounding up.
cdef enum:
    MANTISSA_BITS = 10
    MANTISSA_MASK = (1 << MANTISSA_BITS) - 1
    MANTISSA_TOP_BIT = 8
    EXPONENT_MASK = 63

# A child's role. expansion.pxd explains the two kinds of stand-in.
cdef enum:
    REAL
    KILLER
    RELAXED
    DROPPED  # for a moment, during an expansion

# A move whose result is still open, and the position after it.
cdef struct Child:
    Move move
    Node node
    uint64_t hash  # a hash of the position
    ProofNumber numbers[2]  # by side
    ProofNumber patience  # a stand-in is given up at this number
    int16_t predicted[2]  # by side, the network's own log numbers
    uint8_t is_predicted  # whether `numbers` still are the first ones, from those
    uint8_t role

cdef struct Choice:
    int child  # -1 if the position's numbers have reached their thresholds
    ProofNumber numbers[2]  # of the position
    ProofNumber thresholds[2]  # for the child


cdef inline int surprisal(int odds) noexcept nogil:
    """About -log2 of the chance that has these log odds."""
    cdef int near_even = max(EVEN_ODDS_WIDTH - abs_of(odds), 0)
    return max(-odds, 0) + near_even * near_even // EVEN_ODDS_DIVISOR


cdef inline int log_number(int proof, int odds) noexcept nogil:
    """The proof's size, over a power of the chance that there is one."""
    return min(max(proof, 0) + SURPRISAL_HALVES * surprisal(odds) // 2, MAX_LOG_PN)


cdef inline ProofNumber number_of(int log) noexcept nogil:
    return power_of_two(min(max(log, 0), MAX_LOG_PN))


cdef inline int log_of(ProofNumber number) noexcept nogil:
    """The inverse, to within a tenth of a bit, for a number of UNIT or more."""
    cdef int shift = highest_bit(number) - highest_bit(UNIT)
    return UNIT * (shift - 1) + (number >> shift)


cdef inline int side_to_prove(const Child* stand_in, int mover) noexcept nogil:
    """The side whose win would make a stand-in a success."""
    return mover if stand_in.role == KILLER else 1 - mover


cdef inline uint64_t pack_number(ProofNumber cost) noexcept nogil:
    """Sixteen bits: an exponent and the nine highest bits, rounded up."""
    cdef int shift = max(highest_bit(cost) - MANTISSA_TOP_BIT, 0)
    return shift << MANTISSA_BITS | ((cost - 1 >> shift) + 1)


cdef inline ProofNumber unpack_number(uint64_t packed) noexcept nogil:
    return min((packed & MANTISSA_MASK) << (packed >> MANTISSA_BITS & EXPONENT_MASK), MAX_PN)


cdef inline bint is_unlikely(const ProofNumber* numbers, int side) noexcept nogil:
    return FAVOURITE_RATIO * numbers[side] > numbers[1 - side]


cdef inline Choice choose(const Child* children, int count, int mover, const ProofNumber* thresholds) noexcept nogil:
    """The mover needs one move and the other side all. Search the mover's cheapest, for as long as that lasts.

    A mover that is not the clear favourite stays with its move to the end: all its moves will probably
    have to be refuted, and the table entries from the strongest settle many of the others.
    """
    cdef ProofNumber best = NO_LIMIT, second = NO_LIMIT, total = 0, cost
    cdef int other = 1 - mover, at
    cdef Choice choice
    for at in range(count):
        cost = children[at].numbers[mover]
        total += children[at].numbers[other]
        if cost < best:
            choice.child = at
        second = min(second, max(best, cost))
        best = min(best, cost)
    choice.numbers[mover] = best
    choice.numbers[other] = min(total, MAX_PN)
    if best >= thresholds[mover] or choice.numbers[other] >= thresholds[other]:
        choice.child = -1
        return choice
    choice.thresholds[mover] = thresholds[mover]
    if second < NO_LIMIT and not is_unlikely(choice.numbers, mover):
        choice.thresholds[mover] = min(thresholds[mover], second + second // SWITCH_DIVISOR)
    choice.thresholds[other] = other_threshold(children, choice.child, &choice, other, thresholds)
    return choice


cdef inline ProofNumber other_threshold(
    const Child* children, int child, const Choice* choice, int other, const ProofNumber* thresholds
) noexcept nogil:
    """What the other side's threshold leaves for one child."""
    if thresholds[other] > MAX_PN:
        return NO_LIMIT
    return thresholds[other] - choice.numbers[other] + children[child].numbers[other]
