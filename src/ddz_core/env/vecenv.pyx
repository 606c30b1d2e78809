"""The arrays and threads behind `ddz.VecEnv` and `ddz.encode`. The work itself is in stepping.pxd."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.pythread cimport (
    WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock, PyThread_release_lock,
    PyThread_start_new_thread, PyThread_type_lock,
)
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from ddz_core.base.arrays cimport data_of, pack, unpack
from ddz_core.base.cards cimport DECK, RANK_COUNT, Cards, holds
from ddz_core.env.observation cimport PEASANT_STATE, PLANE_SIZE, RECENT
from ddz_core.env.stepping cimport Output, Shard, VecState, advance_shard, first_illegal, note_seats, report_shard
from ddz_core.game.actions cimport game_rules, refuse
from ddz_core.game.bidding cimport last_bid_id
from ddz_core.game.deals cimport check_deal, read_seed
from ddz_core.game.doubling cimport double_at
from ddz_core.game.game cimport View, game_of
from ddz_core.game.game_moves cimport legal_actions
from ddz_core.game.game_state cimport NO_SEAT, SEATS, GameState
from ddz_core.plays.hand cimport excess_of
from ddz_core.plays.movegen cimport MAX_MOVES
from ddz_core.plays.moves cimport Move

import threading
from collections.abc import Mapping

import numpy as np

from ddz_core.base.arguments import choice, flag, integer, wrong_type
from ddz_core.base.enums import REWARDS
from ddz_core.base.errors import ArgumentError, DdzError, PositionError
from ddz_core.base.reasons import ArgumentReason, Subject, Wanted
from ddz_core.env.reasons import EnvReason
from ddz_core.plays.reasons import Holder

cdef enum:
    MAX_GAMES = 1 << 20
    MAX_THREADS = 256
    FEWEST_A_THREAD = 256  # games; with fewer, starting the thread takes longer than its work

ctypedef void (*Job)(Shard*) noexcept nogil

cdef struct Task:
    Job job
    Shard* shard
    PyThread_type_lock running  # held until a thread has done the job


cdef void run_task(void* argument) noexcept nogil:
    cdef Task* task = <Task*>argument
    task.job(task.shard)
    PyThread_release_lock(task.running)


cdef void run_all(Job job, Shard* shards, int count) noexcept:
    """Does a job on each shard: the first in this thread, and any for which no thread can be started.

    No thread outlives the call, so a forked child finds nothing missing, and no signal comes between.
    """
    cdef Task[MAX_THREADS] tasks
    cdef int at
    for at in range(count):
        tasks[at] = Task(job, &shards[at], NULL)
        if at:
            tasks[at].running = PyThread_allocate_lock()
        if tasks[at].running:
            PyThread_acquire_lock(tasks[at].running, WAIT_LOCK)
            if PyThread_start_new_thread(run_task, &tasks[at]) == -1:
                PyThread_free_lock(tasks[at].running)
                tasks[at].running = NULL
    with nogil:
        for at in range(count):
            if tasks[at].running:
                PyThread_acquire_lock(tasks[at].running, WAIT_LOCK)
            else:
                job(&shards[at])
    for at in range(count):
        if tasks[at].running:
            PyThread_free_lock(tasks[at].running)


@cython.final
cdef class Block:
    """Memory that is freed with this object. It isn't cleared, so pages that are never used cost nothing."""

    cdef char* allocated
    cdef void* data  # at the start of a cache line

    def __cinit__(self, Py_ssize_t size):
        self.allocated = <char*>PyMem_Malloc(size + 64)
        if not self.allocated:
            raise MemoryError()
        self.data = self.allocated + 64 - <size_t>self.allocated % 64

    def __dealloc__(self):
        PyMem_Free(self.allocated)


@cython.final
cdef class StepBuffers:
    """Makes the arrays of each Step. Those of the features are used again."""

    cdef Py_ssize_t size
    cdef object state, history, move_planes
    cdef tuple fields

    def __cinit__(self, Py_ssize_t size, features):
        self.size = size
        if features is not None:
            choice(features, "features", ("douzero",))
            self.state = np.empty((size, PEASANT_STATE), np.int8)
            self.history = np.empty((size, RECENT // SEATS, SEATS * PLANE_SIZE), np.int8)
            self.move_planes = np.empty((0, PLANE_SIZE), np.int8)

    cdef int begin(self, Output* out) except -1:
        seat, landlord = np.empty(self.size, np.int8), np.empty(self.size, np.int8)
        done, rewards = np.zeros(self.size, np.bool_), np.zeros((self.size, SEATS), np.float32)
        offsets = np.empty(self.size + 1, np.int64)
        self.fields = seat, landlord, offsets, done, rewards
        memset(out, 0, sizeof(Output))
        out.seat, out.landlord = <int8_t*>data_of(seat), <int8_t*>data_of(landlord)
        out.done, out.rewards = <uint8_t*>data_of(done), <float*>data_of(rewards)
        out.offsets = <int64_t*>data_of(offsets)
        out.offsets[0] = 0
        return 0

    cdef tuple finish(self, Output* out, Shard* shards, int shard_count):
        """Reports shards that have their legal moves, and returns the fields of a Step."""
        cdef int64_t total = 0
        cdef int at
        for at in range(shard_count):
            shards[at].base = total
            total += shards[at].id_count
        moves, features = np.empty(total, np.int32), None
        out.moves = <int32_t*>data_of(moves)
        if self.state is None:
            for at in range(shard_count):
                run_all(report_shard, &shards[at], 1)  # too little work to share
        else:
            if len(self.move_planes) < total:
                self.move_planes = np.empty((total + total // 4, PLANE_SIZE), np.int8)
            out.state, out.history = <int8_t*>data_of(self.state), <int8_t*>data_of(self.history)
            out.move_planes = <int8_t*>data_of(self.move_planes)
            run_all(report_shard, shards, shard_count)
            features = self.state[:], self.history[:], self.move_planes[:total]
        seat, landlord, offsets, done, rewards = self.fields
        return seat, landlord, moves, offsets, done, rewards, features


@cython.final
cdef class VecEnvCore:
    """The games of a VecEnv. Calls from several threads take turns."""

    cdef VecState env
    cdef Shard[MAX_THREADS] shards
    cdef int shard_count
    cdef Block games, begun, actions, ids, deals
    cdef StepBuffers buffers
    cdef object lock
    cdef bint is_reset

    def __cinit__(self, size, rules, seed, bidding, reward, features, skip_forced, opponents, threads):
        cdef VecState* env = &self.env
        cdef Py_ssize_t at, first, end
        env.size = integer(size, "size", 1, MAX_GAMES)
        env.rules = game_rules(rules)
        env.seed = read_seed(seed)
        env.bidding = flag(bidding, "bidding")
        env.reward = choice(reward, "reward", REWARDS)
        env.skip_forced = flag(skip_forced, "skip_forced")
        env.opponents = read_opponents(opponents)
        self.shard_count = min(integer(threads, "threads", 1, MAX_THREADS), max(env.size // FEWEST_A_THREAD, 1))
        self.buffers = StepBuffers(env.size, features)
        self.lock = threading.Lock()
        self.games, self.begun = Block(env.size * sizeof(GameState)), Block(2 * env.size * sizeof(uint64_t))
        self.actions, self.ids = Block(env.size * sizeof(int32_t)), Block(env.size * MAX_MOVES * sizeof(uint16_t))
        env.games, env.begun = <GameState*>self.games.data, <uint64_t*>self.begun.data
        env.given = env.begun + env.size
        memset(env.begun, 0, env.size * sizeof(uint64_t))
        for at in range(self.shard_count):
            first = env.size * at // self.shard_count
            end = env.size * (at + 1) // self.shard_count
            self.shards[at] = Shard(env, first, end, <uint16_t*>self.ids.data + first * MAX_MOVES, 0, 0)

    @property
    def size(self):
        return self.env.size

    @property
    def action_count(self):
        return self.env.rules.actions.pass_id + 1 + last_bid_id(&self.env.rules) * (
            self.env.bidding or self.env.rules.doubling
        )

    def reset(self, seed, const uint8_t[:, :, ::1] deals):
        cdef uint64_t new_seed = 0 if seed is None else read_seed(seed)
        cdef Block given = None if deals is None else read_deals(deals)
        cdef VecState* env = &self.env
        with self.lock:
            self.buffers.begin(&env.out)
            if seed is not None:
                env.seed = new_seed
                memset(env.begun, 0, env.size * sizeof(uint64_t))
            memset(env.given, 0, env.size * sizeof(uint64_t))
            self.deals = given
            env.deals = NULL if given is None else <Cards*>given.data
            env.deal_count = 0 if given is None else deals.shape[0]
            env.actions = NULL
            self.is_reset = True
            return self.advance()

    def step(self, const int32_t[::1] actions not None):
        cdef VecState* env = &self.env
        cdef int32_t* own = <int32_t*>self.actions.data  # a copy, which no other thread can change
        cdef Py_ssize_t slot
        if actions.shape[0] != env.size:
            raise ArgumentError(EnvReason.ACTION_COUNT(given=actions.shape[0], size=env.size))
        with self.ready():
            with nogil:
                memcpy(own, &actions[0], env.size * sizeof(int32_t))
                slot = first_illegal(env, own)
            if slot >= 0:
                try:
                    refuse(&env.games[slot], own[slot], &env.rules)
                except DdzError as error:
                    raise error.within(EnvReason.IN_GAME, action=own[slot], game=slot) from None
            self.buffers.begin(&env.out)
            env.actions = own
            return self.advance()

    cdef tuple advance(self):
        run_all(advance_shard, self.shards, self.shard_count)
        return self.buffers.finish(&self.env.out, self.shards, self.shard_count)

    cdef object ready(self):
        if not self.is_reset:
            raise ArgumentError(EnvReason.NOT_RESET())
        return self.lock

    def mask(self, uint8_t[:, ::1] out not None):
        cdef Move[MAX_MOVES] scratch
        cdef uint16_t[MAX_MOVES] ids
        cdef Py_ssize_t slot, at
        if (out.shape[0], out.shape[1]) != (self.size, self.action_count):
            wanted, shape = f"[{self.size}, {self.action_count}]", (out.shape[0], out.shape[1])
            raise ArgumentError(ArgumentReason.WRONG_SHAPE(argument="out", wanted=wanted, shape=shape))
        with self.ready(), nogil:
            for slot in range(self.env.size):
                memset(&out[slot, 0], 0, out.shape[1])
                for at in range(legal_actions(ids, scratch, &self.env.games[slot], &self.env.rules)):
                    out[slot, ids[at]] = True

    def cards(self, bint played):
        """Each seat's hand, or else what it has played."""
        result = np.empty((self.size, SEATS, RANK_COUNT), np.uint8)
        cdef uint8_t[:, :, ::1] counts = result
        cdef const GameState* game
        cdef Py_ssize_t slot, seat
        with self.ready(), nogil:
            for slot in range(self.env.size):
                game = &self.env.games[slot]
                for seat in range(SEATS):
                    unpack(&counts[slot, seat, 0], game.played[seat] if played else game.state.hands[seat])
        return result

    def kitty(self):
        result = np.empty((self.size, RANK_COUNT), np.uint8)
        cdef uint8_t[:, ::1] counts = result
        cdef const GameState* game
        cdef Py_ssize_t slot
        with self.ready(), nogil:
            for slot in range(self.env.size):
                game = &self.env.games[slot]
                unpack(&counts[slot, 0], 0 if game.state.landlord == NO_SEAT else game.kitty)
        return result

    def history(self):
        offsets = np.zeros(self.size + 1, np.int64)
        cdef int64_t* starts = <int64_t*>data_of(offsets)
        cdef const GameState* games = self.env.games
        cdef int32_t* out
        cdef Py_ssize_t slot, at
        with self.ready():
            for slot in range(self.env.size):
                starts[slot + 1] = (
                    starts[slot] + games[slot].bid_count + games[slot].double_count + games[slot].move_count
                )
            ids = np.empty(starts[self.env.size], np.int32)
            out = <int32_t*>data_of(ids)
            with nogil:
                for slot in range(self.env.size):
                    for at in range(games[slot].bid_count):
                        out[at] = self.env.rules.actions.pass_id + games[slot].bids[at]
                    out += games[slot].bid_count
                    for at in range(games[slot].double_count):
                        out[at] = self.env.rules.actions.pass_id + double_at(&games[slot], at)
                    out += games[slot].double_count
                    for at in range(games[slot].move_count):
                        out[at] = games[slot].moves[at]
                    out += games[slot].move_count
        return ids, offsets

    def game(self, index):
        cdef Py_ssize_t slot = integer(index, EnvReason.GAME_INDEX, 0, self.env.size - 1)
        with self.ready():
            return game_of(&self.env.games[slot], &self.env.rules)


cdef int read_opponents(object opponents) except -1:
    cdef int seats = 0
    if opponents is None:
        return 0
    if not isinstance(opponents, Mapping):
        raise wrong_type("opponents", EnvReason.OPPONENTS, opponents)
    for seat, name in opponents.items():
        seats |= 1 << integer(seat, EnvReason.OPPONENT_SEAT, 0, SEATS - 1, PositionError)
        choice(name, EnvReason.OPPONENT_NAME, ("greedy",))
    if seats == (1 << SEATS) - 1:
        raise ArgumentError(EnvReason.NO_SEAT_LEFT(argument="opponents"))
    return seats


cdef Block read_deals(const uint8_t[:, :, ::1] deals):
    if deals.shape[1] != SEATS or deals.shape[2] != RANK_COUNT:
        shape = deals.shape[0], deals.shape[1], deals.shape[2]
        raise ArgumentError(ArgumentReason.WRONG_SHAPE(argument="deals", wanted="[M, 3, 15]", shape=shape))
    cdef Block block = Block(deals.shape[0] * SEATS * sizeof(Cards))
    cdef Cards* hands = <Cards*>block.data
    cdef Py_ssize_t at = 0, seat
    try:
        for at in range(deals.shape[0]):
            for seat in range(SEATS):
                hands[seat] = pack(&deals[at, seat, 0])
                if not holds(DECK, hands[seat]):
                    raise PositionError(Holder.SEAT(seat=seat, cause=excess_of(list(deals[at, seat]))))
            check_deal(hands)
            hands += SEATS
    except DdzError as error:
        raise error.within(ArgumentReason.AT_ITEM, argument="deals", index=at) from None
    return block


def encode(tuple views not None, features):
    """The fields of a Step."""
    cdef VecState env
    cdef Move[MAX_MOVES] scratch
    cdef View view
    cdef Py_ssize_t slot, size = integer(len(views), EnvReason.VIEW_COUNT, 0, MAX_GAMES)
    cdef Block games = Block(size * sizeof(GameState)), ids = Block(size * MAX_MOVES * sizeof(uint16_t))
    cdef Shard shard = Shard(&env, 0, size, <uint16_t*>ids.data, 0, 0)
    cdef StepBuffers buffers = StepBuffers(size, features)
    memset(&env, 0, sizeof(VecState))
    env.games = <GameState*>games.data
    buffers.begin(&env.out)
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
        note_seats(&env.out, slot, &view.data, view.seat)
    return buffers.finish(&env.out, &shard, 1)
