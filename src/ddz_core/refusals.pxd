# Errors that say which rule a refused play breaks.

from ddz_core.moves cimport Move, PlayRules
from ddz_core.readings cimport Offer


# For an offer that has no reading.
cdef object not_a_play(const Offer* offer, const PlayRules* rules)

# For a play that doesn't beat `last`.
cdef object too_weak(Move play, Move last)

cdef str text_of(Move play)
