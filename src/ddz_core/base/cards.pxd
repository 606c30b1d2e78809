# Cards as one word: four bits a rank, threes lowest, so that bits 4r to 4r + 2 count rank r.
#
# A set of ranks has the same layout with a count of 0 or 1. It is therefore also a value of Cards,
# one card of each rank, and `ranks * n` is n cards of each.

from libc.stdint cimport uint64_t

ctypedef uint64_t Cards
ctypedef uint64_t Ranks

cdef extern from "base/bits.h" nogil:
    int lowest_bit "ddz_lowest_bit" (uint64_t word)
    int highest_bit "ddz_highest_bit" (uint64_t word)
    int count_ranks "ddz_count_ranks" (Ranks ranks)

# A `cdef enum` would cut these to 32 bits.
cdef extern from *:
    const Ranks ALL_RANKS "0x111111111111111ULL"
    const Ranks CHAIN_RANKS "0x000111111111111ULL"
    const Cards JOKERS "0x110000000000000ULL"
    const Cards DECK "0x114444444444444ULL"
    const Cards GUARDS "0x888888888888888ULL"

cdef enum:
    ACE = 11
    TWO = 12
    BLACK_JOKER = 13
    RED_JOKER = 14
    RANK_COUNT = 15
    DECK_SIZE = 54
    MAX_HAND = 20  # the most cards that a player holds, and that a play has


cdef inline Cards card(int rank) noexcept nogil:
    return (<Cards>1) << (4 * rank)


cdef inline int count_of(Cards cards, int rank) noexcept nogil:
    return (cards >> (4 * rank)) & 15


cdef inline int size_of(Cards cards) noexcept nogil:
    cdef uint64_t sums = (cards + (cards >> 4)) & 0x0F0F0F0F0F0F0F0FULL
    return (sums * 0x0101010101010101ULL) >> 56


cdef inline bint holds(Cards hand, Cards part) noexcept nogil:
    # A rank's guard bit survives the subtraction unless that rank has to borrow.
    return ((hand | GUARDS) - part) & GUARDS == GUARDS


cdef inline Ranks at_least(Cards cards, int count) noexcept nogil:
    """The ranks of which there are `count` cards or more, for a count of 1 to 8."""
    return ((cards + ALL_RANKS * <uint64_t>(8 - count)) >> 3) & ALL_RANKS


cdef inline Cards beyond(Cards cards, Cards others) noexcept nogil:
    """What is left of `cards` when each of `others` takes one of its rank, if there is one."""
    cdef Cards rest = (cards | GUARDS) - others
    return rest & ((rest & GUARDS) >> 3) * 7


cdef inline Cards only(Cards cards, Ranks ranks) noexcept nogil:
    return cards & (ranks * 15)


cdef inline Cards without(Cards cards, Ranks ranks) noexcept nogil:
    return cards & ~(ranks * 15)


cdef inline Ranks ranks_from(int rank) noexcept nogil:
    """`rank` and all above it, for a rank of 0 to 15."""
    return (ALL_RANKS << (4 * rank)) & ALL_RANKS


cdef inline Ranks run_of(int rank, int length) noexcept nogil:
    """`length` ranks in a row, from `rank` up."""
    return (ALL_RANKS >> (4 * (RANK_COUNT - length))) << (4 * rank)


cdef inline Ranks run_starts(Ranks ranks, int length) noexcept nogil:
    """The ranks at which `length` of `ranks` stand in a row, within 3 to A."""
    cdef int _step
    ranks &= CHAIN_RANKS
    for _step in range(length - 1):
        ranks &= ranks >> 4
    return ranks


cdef inline int lowest_rank(Cards cards) noexcept nogil:
    """Needs at least one card, as does `highest_rank`."""
    return lowest_bit(cards) >> 2


cdef inline int highest_rank(Cards cards) noexcept nogil:
    return highest_bit(cards) >> 2


cdef inline Ranks lowest_of(Ranks ranks) noexcept nogil:
    """The lowest of `ranks` as a set; empty if they are."""
    return ranks & (~ranks + 1)
