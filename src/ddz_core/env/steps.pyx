"""The memory and arrays behind a `ddz.Step`, and `ddz.encode`."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.object cimport PyObject_GenericSetAttr
from cpython.ref cimport Py_REFCNT
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint16_t
from libc.string cimport memset

from ddz_core.base.arrays cimport data_of
from ddz_core.env.observation cimport FULL_STATE, KNOWN_STATE, PEASANT_STATE, PLANE_SIZE, RECENT
from ddz_core.env.stepping cimport Output, Shard, VecState, note_table, report_shard
from ddz_core.env.workers cimport run_all
from ddz_core.game.game cimport View
from ddz_core.game.game_moves cimport legal_actions
from ddz_core.game.game_state cimport SEATS, GameRules, GameState
from ddz_core.plays.movegen cimport MAX_MOVES
from ddz_core.plays.moves cimport Move

import numpy as np

from ddz_core.base.arguments import choice, integer, wrong_type
from ddz_core.base.errors import ArgumentError, Subject, Wanted
from ddz_core.env.errors import EnvReason

cdef enum:
    MOST_RECYCLED = 3  # arrays of one feature: a loop may hold a step and the one before it while it asks for the next

cdef tuple FEATURES = ("douzero", "full", "known")
cdef tuple STATE_SIZES = (PEASANT_STATE, FULL_STATE, KNOWN_STATE)

cdef object empty = np.empty, zeros = np.zeros
cdef object BOOL = np.dtype(np.bool_), FLOAT32 = np.dtype(np.float32)
cdef object INT8 = np.dtype(np.int8), INT32 = np.dtype(np.int32), INT64 = np.dtype(np.int64)


@cython.final
cdef class Block:
    """Memory that is freed with this object. It isn't cleared, so pages that are never used cost nothing."""

    def __cinit__(self, Py_ssize_t size):
        self.allocated = <char*>PyMem_Malloc(size + 64)
        if not self.allocated:
            raise MemoryError()
        self.data = self.allocated + 64 - <size_t>self.allocated % 64

    def __dealloc__(self):
        PyMem_Free(self.allocated)


cdef object filled(type cls, tuple values):
    """A dataclass with slots. Unlike its constructor this runs no bytecode, and so no signal's handler."""
    result = cls.__new__(cls)
    for name, value in zip(<tuple?>cls.__slots__, values):
        PyObject_GenericSetAttr(result, name, value)
    return result


@cython.final
cdef class Recycler:
    """Gives the arrays of one feature, on memory that is used again once nothing else refers to it.

    Only views go out. Any view of those, and any tensor or buffer on them, holds a reference to the array that owns the
    memory, so that array's count of references tells whether it is free.
    """

    def __cinit__(self, tuple row_shape not None, bint rows_vary):
        self.row_shape, self.rows_vary, self.owners = row_shape, rows_vary, []

    cdef object take(self, Py_ssize_t rows):
        cdef Py_ssize_t at
        for at in range(len(self.owners)):
            owner = self.owners[at]
            if Py_REFCNT(owner) == 2:  # the list's reference, and this variable's
                if len(owner) >= rows:
                    return owner[:rows]
                del self.owners[at]
                break
        owner = empty((rows + rows // 4 * self.rows_vary, *self.row_shape), INT8)
        if len(self.owners) == MOST_RECYCLED:
            del self.owners[0]
        self.owners.append(owner)
        return owner[:rows]


@cython.final
cdef class StepBuffers:
    """Makes each Step."""

    def __cinit__(self, features, tuple classes not None, bint sizes_vary):
        self.step_class, self.features_class = classes
        if features is not None:
            self.features = choice(features, "features", FEATURES)
            self.state = Recycler((STATE_SIZES[self.features],), sizes_vary)
            self.history = Recycler((RECENT // SEATS, SEATS * PLANE_SIZE), sizes_vary)
            self.move_planes = Recycler((PLANE_SIZE,), rows_vary=True)

    cdef int begin(self, Output* out, Py_ssize_t size) except -1:
        seat, landlord = empty(size, INT8), empty(size, INT8)
        last, last_by = empty(size, INT32), empty(size, INT8)
        done, rewards = zeros(size, BOOL), zeros((size, SEATS), FLOAT32)
        offsets, thrown_in = empty(size + 1, INT64), zeros(size, BOOL)
        self.size, self.fields = size, (seat, landlord, offsets, done, rewards, thrown_in, last, last_by)
        memset(out, 0, sizeof(Output))
        out.seat, out.landlord = <int8_t*>data_of(seat), <int8_t*>data_of(landlord)
        out.last, out.last_by = <int32_t*>data_of(last), <int8_t*>data_of(last_by)
        out.done, out.rewards = <uint8_t*>data_of(done), <float*>data_of(rewards)
        out.offsets, out.thrown_in = <int64_t*>data_of(offsets), <uint8_t*>data_of(thrown_in)
        out.offsets[0] = 0
        out.features = self.features
        return 0

    cdef object finish(self, Output* out, Shard* shards, int shard_count):
        """Reports shards that have their legal moves, as a Step."""
        cdef int64_t total = 0
        cdef int at
        for at in range(shard_count):
            shards[at].base = total
            total += shards[at].id_count
        moves, features = np.empty(total, np.int32), None
        out.moves = <int32_t*>data_of(moves)
        if self.state is not None:
            state, history = self.state.take(self.size), self.history.take(self.size)
            move_planes = self.move_planes.take(total)
            out.state, out.history = <int8_t*>data_of(state), <int8_t*>data_of(history)
            out.move_planes = <int8_t*>data_of(move_planes)
            features = filled(self.features_class, (state, history, move_planes))
        seat, landlord, offsets, done, rewards, thrown_in, last, last_by = self.fields
        step = filled(
            self.step_class, (seat, landlord, moves, offsets, done, rewards, features, thrown_in, last, last_by)
        )
        if features is None:
            for at in range(shard_count):
                run_all(report_shard, &shards[at], 1)  # too little work to share
        else:
            run_all(report_shard, shards, shard_count)
        return step

    cdef object step_of(self, GameState* games, Py_ssize_t size, const GameRules* rules):
        """Of whole games that stand in a row, each for its seat to move."""
        cdef VecState env
        cdef Move[MAX_MOVES] scratch
        cdef Block ids = Block(size * MAX_MOVES * sizeof(uint16_t))
        cdef Shard shard = Shard(&env, 0, size, <uint16_t*>ids.data, 0, 0, NULL, 0)
        cdef Py_ssize_t row
        memset(&env, 0, sizeof(VecState))
        env.games, env.rules = games, rules[0]
        self.begin(&env.out, size)
        with nogil:
            for row in range(size):
                shard.id_count += legal_actions(shard.ids + shard.id_count, scratch, &games[row], rules)
                env.out.offsets[row + 1] = shard.id_count
                note_table(&env.out, row, &games[row], games[row].state.turn, rules)
        return self.finish(&env.out, &shard, 1)


def encode(classes, tuple views not None, features):
    cdef VecState env
    cdef Move[MAX_MOVES] scratch
    cdef View view
    cdef Py_ssize_t slot, size = integer(len(views), EnvReason.VIEW_COUNT, 0, MAX_GAMES)
    cdef Block games = Block(size * sizeof(GameState)), ids = Block(size * MAX_MOVES * sizeof(uint16_t))
    cdef Shard shard = Shard(&env, 0, size, <uint16_t*>ids.data, 0, 0, NULL, 0)
    cdef StepBuffers buffers = StepBuffers(features, classes, False)
    memset(&env, 0, sizeof(VecState))
    env.games = <GameState*>games.data
    buffers.begin(&env.out, size)
    env.out.has_infosets = True
    for slot in range(size):
        if not isinstance(views[slot], View):
            raise wrong_type(Subject.ITEM(argument="views", index=slot), Wanted.VIEW, views[slot])
        view = views[slot]
        if slot and view.rule_set.actions != env.rules.actions:
            raise ArgumentError(EnvReason.MIXED_RULES(index=slot))
        env.rules = view.rule_set
        env.games[slot] = view.data
        if view.seat == view.data.state.turn:
            shard.id_count += legal_actions(shard.ids + shard.id_count, scratch, &view.data, &view.rule_set)
        env.out.offsets[slot + 1] = shard.id_count
        note_table(&env.out, slot, &view.data, view.seat, &view.rule_set)
    return buffers.finish(&env.out, &shard, 1)
