# The solver for rows of arrays, with no Python object for a row. It is compiled with engine.pxi.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport INT32_MAX, int8_t, int32_t, uint64_t
from libc.stdlib cimport free, malloc

from ddz_core.base.arrays cimport data_of
from ddz_core.base.system cimport CACHE_LINE
from ddz_core.eval.node cimport OPEN, Node, root_node
from ddz_core.eval.shortcuts cimport ALL_SHORTCUTS
from ddz_core.eval.weights cimport Weights
from ddz_core.game.position_rows cimport PositionRows, check_slice
from ddz_core.plays.action_ids cimport Actions, actions_of, id_of
from ddz_core.search.best_first cimport MAX_BRANCHES, Branch, Guess, Tree, guess
from ddz_core.search.dfpn cimport advance_search, begin_search
from ddz_core.search.transposition cimport (
    BYTES_AN_ENTRY, TranspositionTable, clear_table, empty_table, has_room, make_some_room,
)
from ddz_core.search.worker cimport OUT_OF_MEMORY, Worker, forget_experience, free_worker, new_worker

cdef enum:
    NODES_A_SLICE = 4096  # between two looks for Ctrl-C
    ROW_TABLE_BYTES = 240 << 20
    ROW_CACHE_BITS = 8


@cython.final
cdef class RowSolver:
    """For one thread. Each row starts from an empty table, and so gets the answer and the move of `ddz.solve`.

    `outcomes` and `moves` are an int8 and an int32 array with an entry for each row. `stopped` is called now and then.
    """

    cdef Weights weights
    cdef PositionRows rows
    cdef object outcomes, moves, stopped
    cdef uint64_t node_limit
    cdef int estimate_nodes  # beyond the limit, for the estimate's search, which may end in a proof
    cdef Tree tree
    cdef const Actions* actions
    cdef Worker* worker
    cdef TranspositionTable table
    cdef bint is_begun  # whether the worker is in the middle of a row
    cdef char padding[CACHE_LINE]  # keeps that, which is written at each node, away from another thread's solver

    def __cinit__(
        self, Weights weights not None, PositionRows rows not None, outcomes, moves, uint64_t node_limit,
        int estimate_nodes, stopped,
    ):
        self.weights, self.rows, self.outcomes, self.moves = weights, rows, outcomes, moves
        self.node_limit, self.estimate_nodes, self.stopped = node_limit, estimate_nodes, stopped
        self.actions = actions_of(&rows.rules.switches)
        self.table.max_capacity = ROW_TABLE_BYTES // BYTES_AN_ENTRY
        self.worker = new_worker(&rows.rules.switches, ALL_SHORTCUTS, ROW_CACHE_BITS)
        self.tree.room = MAX_BRANCHES if estimate_nodes > 0 else 1
        self.tree.branches = <Branch*>malloc(self.tree.room * sizeof(Branch))
        if not self.worker or not self.tree.branches:
            raise MemoryError("no memory for the solver")
        self.worker.table, self.worker.network = &self.table, weights.network

    def __dealloc__(self):
        clear_table(&self.table)
        free(self.tree.branches)
        if self.worker:
            free_worker(self.worker)
            free(self.worker)

    def solve(self, Py_ssize_t first, Py_ssize_t end):
        """Writes a slice of both arrays."""
        check_slice(self.rows, first, end)
        cdef int8_t* outcomes = <int8_t*>data_of(self.outcomes)
        cdef int32_t* moves = <int32_t*>data_of(self.moves)
        self.is_begun = False
        while first < end and not self.stopped():
            with nogil:
                first = self.solve_some(first, end, outcomes, moves)
            if first < 0:
                raise MemoryError("no memory for the solver")
            PyErr_CheckSignals()

    cdef Py_ssize_t solve_some(self, Py_ssize_t row, Py_ssize_t end, int8_t* outcomes, int32_t* moves) noexcept nogil:
        """Goes on for a slice of nodes. Returns the first row that isn't done, or -1 if there is no memory."""
        cdef Worker* worker = self.worker
        cdef Node root
        cdef Guess found
        cdef int _step
        for _step in range(NODES_A_SLICE):
            if not self.is_begun:
                empty_table(&self.table)
                forget_experience(worker)
            if not has_room(&self.table) and not make_some_room(&self.table):
                return -1
            if not has_room(&self.table):
                return row  # a large table takes several steps
            if self.is_begun:
                advance_search(worker)
            else:
                root = root_node(&self.rows.states[row])
                begin_search(worker, &root, True)
            if worker.winner == OUT_OF_MEMORY:
                return -1
            self.is_begun = worker.winner == OPEN and worker.nodes < self.node_limit
            if self.is_begun:
                continue
            outcomes[row], moves[row] = 0, INT32_MAX
            if worker.winner != OPEN and self.node_limit:
                outcomes[row] = 1 if worker.winner == worker.frames[0].mover else -1
                moves[row] = id_of(self.actions, worker.move.cards, worker.move.body)
            elif self.estimate_nodes > 0:
                root = root_node(&self.rows.states[row])
                found = guess(worker, &self.tree, &root, self.estimate_nodes)
                if found.is_proved:
                    outcomes[row] = 1 if found.chance > 0.5 else -1
                    moves[row] = id_of(self.actions, found.move.cards, found.move.body)
                return row + 1  # that was a slice of its own
            row += 1
            if row == end:
                break
        return row
