# The vector operations that the bounds and the evaluator are written in.

from libc.stdint cimport int8_t, int16_t, uint64_t
from libc.string cimport memcpy

from ddz_core.base.cards cimport Cards, Ranks

cdef extern from "base/simd.h" nogil:
    # The groups of four bits that `word` has at `ranks`, moved down next to each other.
    uint64_t pext_ranks "ddz_pext_ranks" (uint64_t word, Ranks ranks)

    # A signed byte for each rank, and a sixteenth that stands above them all.
    ctypedef struct Lanes "ddz_lanes":
        pass

    Lanes fill "ddz_fill" (int value)
    Lanes spread "ddz_spread" (Cards cards)
    Lanes ones_above "ddz_ones_above" (int rank)
    int lane "ddz_lane" (Lanes lanes, int rank)
    int least "ddz_least" (Lanes lanes)
    Lanes plus "ddz_plus" (Lanes a, Lanes b)
    Lanes minus "ddz_minus" (Lanes a, Lanes b)
    Lanes larger "ddz_larger" (Lanes a, Lanes b)
    Lanes smaller "ddz_smaller" (Lanes a, Lanes b)
    Lanes where "ddz_where" (Lanes test, Lanes if_not_zero, Lanes if_zero)
    Lanes from_below "ddz_from_below" (Lanes lanes)  # each takes the lane under it; the lowest, 0
    Lanes from_above "ddz_from_above" (Lanes lanes)  # each takes the lane over it; the highest, itself
    Lanes sum_upwards "ddz_sum_upwards" (Lanes lanes)  # of each lane and all under it
    Lanes max_upwards "ddz_max_upwards" (Lanes lanes)  # of each lane, all under it, and 0
    Lanes min_downwards "ddz_min_downwards" (Lanes lanes)  # of each lane and all over it

    # Sixteen 16-bit numbers, whose sums wrap.
    ctypedef struct Words "ddz_words":
        pass

    Words load "ddz_load" (const int16_t* values)
    Words add_words "ddz_add_words" (Words a, Words b)
    Words rectify "ddz_rectify" (Words words)
    # A matrix of 4, 8, 12 or 16 rows times a vector of `count` Words, divided by 512 and saturated.
    Words multiply "ddz_multiply" (const Words* words, int count, const int16_t* rows, int outputs)


cdef inline Lanes count_below(Cards cards) noexcept nogil:
    """For each rank, how many of `cards` are lower."""
    return from_below(sum_upwards(spread(cards)))


cdef inline void unpack(int8_t* out, Lanes lanes) noexcept nogil:
    memcpy(out, &lanes, sizeof(Lanes))
