# Plays at the border with Python.

cimport cython

from ddz_core.base.cards cimport Cards
from ddz_core.plays.classification cimport Offer
from ddz_core.plays.hand cimport HasCards
from ddz_core.plays.movegen cimport kicker_width
from ddz_core.plays.moves cimport NO_BODY, Body, Move, PlayRules, allows, kind_of


@cython.final
cdef class Play(HasCards):
    cdef Body body


# The interned Play; ddz.PASS for no cards. They must be a play under some rule set.
cdef object play_of(Cards cards, Body body)
cdef list plays_of(const Move* moves, const Move* end)

# What a Play, a Hand or text offers. False for text without cards, which is neither a play nor the pass.
cdef bint offer_of(object cards, Offer* offer) except -1

# The first reading of a Play, a Hand or text that may follow `last`. Raises if there is none.
cdef Move read_move(object cards, Move last, const PlayRules* rules) except *


cdef inline Move read_last(object last, const PlayRules* rules) except *:
    """The same for a `last` argument, where None is a lead."""
    cdef Body body
    if last is None:
        return Move(0, NO_BODY)
    if isinstance(last, Play):
        body = (<Play>last).body
        if not kicker_width(kind_of(body)) and allows(rules, kind_of(body)):
            return Move((<Play>last).word, body)  # no switch bears on it
    return read_move(last, Move(0, NO_BODY), rules)
