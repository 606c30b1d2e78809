# Errors that say which rule a refused play breaks.

from ddz_core.base.cards cimport Cards
from ddz_core.plays.classification cimport Offer
from ddz_core.plays.moves cimport PlayRules


# For an offer that has no reading.
cdef object not_a_play(const Offer* offer, const PlayRules* rules)

# For a Play that doesn't beat `last`.
cdef object too_weak(object play, object last)

# For a leader's pass, or a Play that `hand` doesn't hold. An empty hand is one that isn't known.
cdef object cant_make(int seat, Cards hand, object move)
