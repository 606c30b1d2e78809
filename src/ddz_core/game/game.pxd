# A game and a seat's view of it, at the border with Python. They share a module since each makes the other.

cimport cython

from ddz_core.base.cards cimport Cards
from ddz_core.game.game_state cimport SEATS, GameRules, GameState


cdef class GameBase:
    cdef GameState data
    cdef GameRules rule_set


@cython.final
cdef class Game(GameBase):
    pass


@cython.final
cdef class View(GameBase):  # its `data` is the seat's infoset
    cdef readonly int seat
    cdef Cards told[SEATS]  # without a history: what it knew of each hand at the table


cdef Game game_of(const GameState* game, const GameRules* rules)

# A seat's, of a whole game.
cdef View view_of(const GameState* game, int seat, const GameRules* rules)

# Of that seat's infoset, with all that it knows.
cdef View view_with(const GameState* infoset, int seat, const GameRules* rules)
