cimport cython

from ddz_core.env.stepping cimport Output, Shard
from ddz_core.game.game_state cimport GameRules, GameState

cdef enum:
    MAX_GAMES = 1 << 20


@cython.final
cdef class Block:
    cdef char* allocated
    cdef void* data  # at the start of a cache line


@cython.final
cdef class Recycler:
    cdef tuple row_shape
    cdef list owners  # the latest last
    cdef bint rows_vary

    cdef object take(self, Py_ssize_t rows)


@cython.final
cdef class StepBuffers:
    cdef type step_class, features_class
    cdef int features
    cdef Recycler state, history, move_planes
    cdef Py_ssize_t size  # of the Step that is begun
    cdef tuple fields

    cdef int begin(self, Output* out, Py_ssize_t size) except -1
    cdef object finish(self, Output* out, Shard* shards, int shard_count)
    cdef object step_of(self, GameState* games, Py_ssize_t size, const GameRules* rules)
