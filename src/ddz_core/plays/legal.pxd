from ddz_core.base.cards cimport Cards
from ddz_core.plays.moves cimport Body, PlayRules


# The Plays of any cards that may follow `last`, with the pass in a reply.
cdef list legal_plays(Cards hand, Body last, const PlayRules* rules)
