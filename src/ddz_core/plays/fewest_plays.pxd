# The fewest plays that empty a hand, exactly, for any cards up to the whole deck.

cimport cython
from libc.stdint cimport int8_t

from ddz_core.base.cards cimport DECK_SIZE, Cards
from ddz_core.plays.moves cimport Move, PlayRules

# A state of the search that is known not to finish within `budget` more plays.
cdef struct Failure:
    Cards cards
    int8_t spare_singles
    int8_t spare_pairs
    int8_t budget


@cython.final
cdef class Splitter:
    cdef PlayRules rules
    cdef Failure* failures
    cdef int failure_bits
    cdef Move* choices
    cdef Move plays[DECK_SIZE]  # the answer of `split`, in no particular order
    cdef int count

    # How many plays `cards` need. It may be called for any number of hands, but by one thread at a time.
    cdef int split(self, Cards cards) noexcept nogil
    cdef bint fits(self, Cards cards, int plays) noexcept nogil  # whether so many plays are enough


# `largest` is the size of the largest hand to come. It only sizes the memory.
cdef Splitter new_splitter(const PlayRules* rules, int largest)
