# A game and a seat's view of it, at the border with Python. They share a module since each makes the other.

cimport cython

from ddz_core.game.game_state cimport GameRules, GameState


cdef class GameBase:
    cdef GameState data
    cdef GameRules rule_set


@cython.final
cdef class Game(GameBase):
    pass


@cython.final
cdef class View(GameBase):  # its `data` is the seat's infoset
    cdef readonly int seat


cdef Game game_of(const GameState* game, const GameRules* rules)

# Of a game or an infoset.
cdef View view_of(const GameState* game, int seat, const GameRules* rules)
