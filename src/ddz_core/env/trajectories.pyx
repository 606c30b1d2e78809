"""The memory behind `ddz.Collector`: rows of bytes, kept by slot until their game ends."""

cimport cython
from libc.stdint cimport int8_t, int64_t, uint8_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy

from ddz_core.base.arrays cimport data_of
from ddz_core.game.game_state cimport SEATS

import numpy as np

cdef enum:
    END = -1
    MAX_COLUMNS = 64

# Each row is in one chain: its slot's, that of the finished games, or that of the free rows.
cdef struct Link:
    int64_t next
    float reward
    int8_t seat
    uint8_t is_last  # of its game

cdef struct Chain:
    int64_t first
    int64_t last
    int64_t length

cdef Chain NO_ROWS = Chain(END, END, 0)


cdef inline void extend(Chain* chain, Chain more, Link* links) noexcept:
    if not more.length:
        return
    if chain.length:
        links[chain.last].next = more.first
    else:
        chain.first = more.first
    chain.last = more.last
    chain.length += more.length


@cython.final
cdef class RowStore:
    """A row has a cell of fixed width in each column. No call lets go of the GIL."""

    cdef Py_ssize_t size, column_count, row_bytes, capacity, games
    cdef Py_ssize_t[MAX_COLUMNS] widths
    cdef Link* links
    cdef char* cells
    cdef Chain* playing  # by slot
    cdef Chain finished, unused

    def __cinit__(self, Py_ssize_t size, tuple widths not None):
        cdef Py_ssize_t at
        if not 0 < size < 1 << 31 or len(widths) > MAX_COLUMNS or not all([0 <= each < 1 << 24 for each in widths]):
            raise ValueError("there are too many columns, or one is too wide")
        self.size, self.column_count, self.row_bytes = size, len(widths), sum(widths)
        for at in range(len(widths)):
            self.widths[at] = widths[at]
        self.playing = <Chain*>grown(NULL, size * sizeof(Chain))
        for at in range(size):
            self.playing[at] = NO_ROWS
        self.finished = self.unused = NO_ROWS

    def __dealloc__(self):
        free(self.links)
        free(self.cells)
        free(self.playing)

    def __len__(self):
        return self.finished.length

    def reserve(self):
        """Room for a row from each slot."""
        cdef Py_ssize_t row, capacity = self.capacity + max(self.capacity // 2, 8 * self.size)
        if self.unused.length >= self.size:
            return
        self.links = <Link*>grown(self.links, capacity * sizeof(Link))
        self.cells = <char*>grown(self.cells, capacity * self.row_bytes + 1)
        for row in range(self.capacity, capacity):
            extend(&self.unused, Chain(row, row, 1), self.links)
        self.capacity = capacity

    def add(
        self, list columns not None, const int8_t[::1] seats not None, const uint8_t[::1] done not None,
        const uint8_t[::1] thrown_in not None, const float[:, ::1] rewards not None,
    ):
        """A row for each slot, from arrays of bytes, and then the ends of games that those rows led to."""
        cdef const uint8_t[:, ::1] column
        cdef const uint8_t* sources[MAX_COLUMNS]
        cdef Py_ssize_t at, slot, row
        cdef char* cell
        cdef bint fits = len(columns) == self.column_count and rewards.shape[1] == SEATS
        fits &= seats.shape[0] == done.shape[0] == thrown_in.shape[0] == rewards.shape[0] == self.size
        for at in range(self.column_count * fits):
            column = columns[at]
            fits &= column.shape[0] == self.size and column.shape[1] == self.widths[at]
            sources[at] = &column[0, 0]
        if not fits:
            raise ValueError("the arrays don't fit each other")
        self.reserve()
        for slot in range(self.size):
            row = self.unused.first
            self.unused.first, self.unused.length = self.links[row].next, self.unused.length - 1
            self.links[row] = Link(END, 0, <uint8_t>seats[slot] % SEATS, False)
            cell = self.cells + row * self.row_bytes
            for at in range(self.column_count):
                memcpy(cell, sources[at] + slot * self.widths[at], self.widths[at])
                cell += self.widths[at]
            extend(&self.playing[slot], Chain(row, row, 1), self.links)
            if done[slot] or thrown_in[slot]:
                self.finish(slot, NULL if thrown_in[slot] else &rewards[slot, 0])

    cdef void finish(self, Py_ssize_t slot, const float* rewards) noexcept:
        cdef Chain game = self.playing[slot]
        cdef int64_t _at, row = game.first
        for _at in range(game.length if rewards else 0):
            self.links[row].reward = rewards[self.links[row].seat]
            row = self.links[row].next
        self.links[game.last].is_last = True
        extend(&self.finished, game, self.links)
        self.playing[slot] = NO_ROWS
        self.games += 1

    def drop_unfinished(self):
        cdef Py_ssize_t slot
        for slot in range(self.size):
            extend(&self.unused, self.playing[slot], self.links)
            self.playing[slot] = NO_ROWS

    def take(self):
        """`(columns, returns, offsets)` of the finished games, which it then forgets."""
        cdef Py_ssize_t at, column, game = 0, rows = self.finished.length
        cdef char* targets[MAX_COLUMNS]
        cdef const char* cell
        returns, offsets = np.empty(rows, np.float32), np.zeros(self.games + 1, np.int64)
        columns = [np.empty((rows, self.widths[column]), np.uint8) for column in range(self.column_count)]
        cdef float* rewards = <float*>data_of(returns)
        cdef int64_t* ends = <int64_t*>data_of(offsets)
        for column in range(self.column_count):
            targets[column] = <char*>data_of(columns[column])
        if rows != self.finished.length or len(offsets) != self.games + 1:
            raise RuntimeError("this Collector is in the middle of another call")
        cdef int64_t row = self.finished.first
        for at in range(rows):
            cell = self.cells + row * self.row_bytes
            for column in range(self.column_count):
                memcpy(targets[column] + at * self.widths[column], cell, self.widths[column])
                cell += self.widths[column]
            rewards[at] = self.links[row].reward
            if self.links[row].is_last:
                game += 1
                ends[game] = at + 1
            row = self.links[row].next
        extend(&self.unused, self.finished, self.links)
        self.finished, self.games = NO_ROWS, 0
        return columns, returns, offsets


cdef void* grown(void* memory, size_t size) except NULL:
    cdef void* result = realloc(memory, size)
    if not result:
        raise MemoryError("no memory for the trajectories")
    return result
