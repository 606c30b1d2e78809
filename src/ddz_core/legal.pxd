from ddz_core.cards cimport Cards
from ddz_core.moves cimport Body, PlayRules


# The Plays of any cards that may follow `last`, with the pass in a reply.
cdef list legal_plays(Cards hand, Body last, const PlayRules* rules)
