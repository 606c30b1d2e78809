# A game and a seat's view of it, at the border with Python. They share a module since each makes the other.

cimport cython

from ddz_core.game.game_state cimport GameRules, Match


cdef class HasMatch:
    cdef Match match
    cdef GameRules rule_set


@cython.final
cdef class Game(HasMatch):
    pass


@cython.final
cdef class View(HasMatch):  # its `match` is the seat's sight
    cdef readonly int seat


cdef Game game_of(const Match* match, const GameRules* rules)

# Of a game or a sight.
cdef View view_of(const Match* match, int seat, const GameRules* rules)
