"""The memory and arrays behind `ddz.VecEnv` and `ddz.encode`. The work itself is in stepping.pxd."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.object cimport PyObject_GenericSetAttr
from cpython.pythread cimport PyThread_get_thread_ident
from cpython.ref cimport Py_REFCNT
from libc.stdint cimport UINT64_MAX, int8_t, int32_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from ddz_core.base.arrays cimport data_of, pack, unpack
from ddz_core.base.cards cimport DECK, RANK_COUNT, Cards, holds
from ddz_core.env.observation cimport FULL_STATE, KNOWN_STATE, PEASANT_STATE, PLANE_SIZE, RECENT
from ddz_core.env.stepping cimport (
    CALLER, GREEDY_BOT, RANDOM_BOT, SEARCH_BOT, Ended, Opponents, Output, Shard, VecState, advance_shard, asks_caller,
    first_illegal, note_seats, report_shard, take_back_shard,
)
from ddz_core.env.workers cimport MAX_THREADS, run_all
from ddz_core.game.actions cimport game_rules, read_action, refuse
from ddz_core.game.bidding cimport last_bid_id
from ddz_core.game.deal_checks cimport check_deal, read_list, read_seed, read_shown
from ddz_core.game.doubling cimport double_at
from ddz_core.game.game cimport Game, View, game_of, view_of
from ddz_core.game.game_moves cimport is_legal, legal_actions
from ddz_core.game.game_state cimport BIDDING, NO_SEAT, OVER, SEATS, GameState
from ddz_core.plays.hand cimport excess_of
from ddz_core.plays.movegen cimport MAX_MOVES
from ddz_core.plays.moves cimport Move
from ddz_core.plays.rules cimport rules_of

import numpy as np

from ddz_core.base.arguments import choice, flag, integer, wrong_type
from ddz_core.base.enums import REWARDS
from ddz_core.base.errors import ArgumentError, ArgumentReason, DdzError, PositionError, Subject, Wanted
from ddz_core.env.errors import EnvReason
from ddz_core.env.locks import fork_safe_lock
from ddz_core.plays.errors import Holder

cdef enum:
    MAX_GAMES = 1 << 20
    FEWEST_A_THREAD = 256  # games; with fewer, starting the thread takes longer than its work, unless a bot searches
    MOST_RECYCLED = 3  # arrays of one feature: a loop may hold a step and the one before it while it asks for the next

cdef tuple FEATURES = ("douzero", "full", "known")
cdef tuple STATE_SIZES = (PEASANT_STATE, FULL_STATE, KNOWN_STATE)
cdef dict KERNEL_BOTS = {"random": RANDOM_BOT, "greedy": GREEDY_BOT}
cdef dict ROLES = {"landlord": (0,), "peasants": (1, 2), "landlord_down": (1,), "landlord_up": (2,)}

cdef object empty = np.empty, zeros = np.zeros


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

    cdef tuple row_shape
    cdef list owners  # the latest last
    cdef bint rows_vary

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
        owner = empty((rows + rows // 4 * self.rows_vary, *self.row_shape), np.int8)
        if len(self.owners) == MOST_RECYCLED:
            del self.owners[0]
        self.owners.append(owner)
        return owner[:rows]


@cython.final
cdef class StepBuffers:
    """Makes each Step."""

    cdef Py_ssize_t size
    cdef type step_class, features_class
    cdef int features
    cdef Recycler state, history, move_planes
    cdef tuple fields

    def __cinit__(self, Py_ssize_t size, features, tuple classes not None):
        self.size = size
        self.step_class, self.features_class = classes
        if features is not None:
            self.features = choice(features, "features", FEATURES)
            self.state = Recycler((STATE_SIZES[self.features],), rows_vary=False)
            self.history = Recycler((RECENT // SEATS, SEATS * PLANE_SIZE), rows_vary=False)
            self.move_planes = Recycler((PLANE_SIZE,), rows_vary=True)

    cdef int begin(self, Output* out) except -1:
        seat, landlord = empty(self.size, np.int8), empty(self.size, np.int8)
        done, rewards = zeros(self.size, np.bool_), zeros((self.size, SEATS), np.float32)
        offsets, thrown_in = empty(self.size + 1, np.int64), zeros(self.size, np.bool_)
        self.fields = seat, landlord, offsets, done, rewards, thrown_in
        memset(out, 0, sizeof(Output))
        out.seat, out.landlord = <int8_t*>data_of(seat), <int8_t*>data_of(landlord)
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
        seat, landlord, offsets, done, rewards, thrown_in = self.fields
        step = filled(self.step_class, (seat, landlord, moves, offsets, done, rewards, features, thrown_in))
        if features is None:
            for at in range(shard_count):
                run_all(report_shard, &shards[at], 1)  # too little work to share
        else:
            run_all(report_shard, shards, shard_count)
        return step


@cython.final
cdef class VecEnvCore:
    """The games of a VecEnv. Calls from several threads take turns, and a call that raises changes nothing."""

    cdef VecState env
    cdef Shard[MAX_THREADS] shards
    cdef int shard_count
    cdef Block slots  # the games, and then their two counts
    cdef Block actions, ids, deals
    cdef Block ending, ended  # the games that end in this call, and those of the last; each shard's from its `first`
    cdef Py_ssize_t[MAX_THREADS] ended_counts
    cdef StepBuffers buffers
    cdef object rules, lock
    cdef list bots  # by place
    cdef object failure  # what a search bot raised in this call
    cdef long advancing  # the thread that is moving the games, or 0
    cdef bint is_reset

    def __cinit__(self, classes, size, rules, seed, bidding, reward, features, skip_forced, opponents, threads, shown):
        cdef VecState* env = &self.env
        cdef Py_ssize_t at, first, end
        env.size = integer(size, "size", 1, MAX_GAMES)
        self.rules = rules_of(rules)
        env.rules = game_rules(self.rules)
        env.seed = read_seed(seed)
        env.bidding = flag(bidding, "bidding")
        env.reward = choice(reward, "reward", REWARDS)
        env.skip_forced = flag(skip_forced, "skip_forced")
        read_shown(env.shown, shown)
        self.bots = read_opponents(&env.opponents, opponents)
        env.opponents.search, env.opponents.owner = search_action, <void*>self
        fewest = 1 if SEARCH_BOT in [env.opponents.kinds[at] for at in range(SEATS)] else FEWEST_A_THREAD
        self.shard_count = min(integer(threads, "threads", 1, MAX_THREADS), max(env.size // fewest, 1))
        self.buffers = StepBuffers(env.size, features, classes)
        self.lock = fork_safe_lock()
        self.slots = Block(self.slots_size())
        self.actions, self.ids = Block(env.size * sizeof(int32_t)), Block(env.size * MAX_MOVES * sizeof(uint16_t))
        self.ending, self.ended = Block(env.size * sizeof(Ended)), Block(env.size * sizeof(Ended))
        env.games = <GameState*>self.slots.data
        env.begun = <uint64_t*>(env.games + env.size)
        env.given = env.begun + env.size
        memset(env.begun, 0, 2 * env.size * sizeof(uint64_t))
        for at in range(self.shard_count):
            first = env.size * at // self.shard_count
            end = env.size * (at + 1) // self.shard_count
            self.shards[at] = Shard(env, first, end, <uint16_t*>self.ids.data + first * MAX_MOVES, 0, 0, NULL, 0)

    cdef Py_ssize_t slots_size(self) noexcept:
        return self.env.size * (sizeof(GameState) + 2 * sizeof(uint64_t))

    @property
    def size(self):
        return self.env.size

    @property
    def action_count(self):
        cdef bint has_bids = self.env.bidding or self.env.rules.doubling
        return self.env.rules.actions.pass_id + 1 + has_bids * last_bid_id(&self.env.rules)

    def reset(self, seed, const uint8_t[:, :, ::1] deals, games):
        cdef uint64_t new_seed = 0 if seed is None else read_seed(seed)
        cdef Block given = None if deals is None else read_deals(deals)
        cdef list starts = None if games is None else self.read_games(games)
        cdef Block kept = Block(self.slots_size()), kept_deals
        cdef VecState* env = &self.env
        cdef VecState was
        cdef Py_ssize_t skipped
        with self.turn():
            skipped = 0 if self.is_reset else env.size * sizeof(GameState)  # no games to keep
            was, kept_deals = env[0], self.deals
            memcpy(<char*>kept.data + skipped, <char*>env.games + skipped, self.slots_size() - skipped)
            try:
                self.buffers.begin(&env.out)
                if seed is not None:
                    env.seed = new_seed
                    memset(env.begun, 0, env.size * sizeof(uint64_t))
                memset(env.given, 0, env.size * sizeof(uint64_t))
                self.use_deals(given, 0 if given is None else deals.shape[0])
                env.actions, env.begins = NULL, starts is None
                if starts is not None:
                    self.use_games(starts)
                step = self.advance()
            except BaseException:
                env[0], self.deals = was, kept_deals
                memcpy(<char*>env.games + skipped, <char*>kept.data + skipped, self.slots_size() - skipped)
                raise
            self.keep_ended()
            self.is_reset = True
            return step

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
            env.actions, env.begins = own, False
            try:
                step = self.advance()
            except BaseException:
                run_all(take_back_shard, self.shards, self.shard_count)
                raise
            self.keep_ended()
            return step

    def observe(self):
        with self.ready():
            self.buffers.begin(&self.env.out)
            self.env.actions, self.env.begins = NULL, False
            return self.advance()  # which moves nothing, since each game waits for the caller

    cdef object advance(self):
        cdef int at
        for at in range(self.shard_count):
            self.shards[at].ended = <Ended*>self.ending.data + self.shards[at].first
        self.advancing = PyThread_get_thread_ident()
        run_all(advance_shard, self.shards, self.shard_count)
        self.advancing = 0
        if self.failure is not None:
            failure, self.failure = self.failure, None
            raise failure
        return self.buffers.finish(&self.env.out, self.shards, self.shard_count)

    cdef void keep_ended(self) noexcept:
        cdef int at
        self.ending, self.ended = self.ended, self.ending
        for at in range(self.shard_count):
            self.ended_counts[at] = self.shards[at].ended_count

    cdef int search(self, int place, const GameState* game) noexcept:
        if self.failure is not None:
            return -1
        cdef int action
        try:
            move = self.bots[place].act(view_of(game, game.state.turn, &self.env.rules))
            action = read_action(game, move, &self.env.rules)
            if not is_legal(game, action, &self.env.rules):
                refuse(game, action, &self.env.rules)
            return action
        except BaseException as error:
            self.failure = error
            return -1

    cdef object turn(self):
        """The lock. A signal's handler may run while a bot searches, and must not see the games half moved."""
        if self.advancing and self.advancing == PyThread_get_thread_ident():
            raise RuntimeError("this VecEnv is in the middle of another call")
        return self.lock

    cdef object ready(self):
        if not self.is_reset:
            raise ArgumentError(EnvReason.NOT_RESET())
        return self.turn()

    cdef void use_deals(self, Block deals, Py_ssize_t count) noexcept:
        self.deals = deals
        self.env.deals = NULL if deals is None else <Cards*>deals.data
        self.env.deal_count = count

    cdef void use_games(self, list games) noexcept:
        cdef Py_ssize_t slot
        for slot in range(self.env.size):
            self.env.games[slot] = (<Game>games[slot]).data

    cdef Game read_game(self, object game, Py_ssize_t index):
        if not isinstance(game, Game):
            raise wrong_type(Subject.ITEM(argument="games", index=index), EnvReason.GAME, game)
        if game.rules != self.rules:
            raise ArgumentError(EnvReason.OTHER_RULES(index=index, theirs=game.rules, rules=self.rules))
        return game.copy()

    cdef list read_games(self, object games):
        """Copies, one for each slot."""
        cdef list given = read_list(games, "games", self.env.size)
        if len(given) != self.env.size:
            raise ArgumentError(EnvReason.GAME_COUNT(argument="games", size=self.env.size))
        given = [self.read_game(game, index) for index, game in enumerate(given)]
        for index, game in enumerate(given):
            if (<Game>game).data.phase == BIDDING and not self.env.bidding:
                raise ArgumentError(EnvReason.NEEDS_BIDDING(index=index))
        return given

    def finished(self):
        with self.ready():
            return self.finished_games()

    cdef dict finished_games(self):
        cdef const Ended* ended
        cdef Py_ssize_t shard, at
        games = {}
        for shard in range(self.shard_count):
            ended = <Ended*>self.ended.data + self.shards[shard].first
            for at in range(self.ended_counts[shard]):
                games[ended[at].slot] = game_of(&ended[at].game, &self.env.rules)
        return {slot: games[slot] for slot in sorted(games)}

    def snapshot(self):
        """The seed, and the arguments of `resume`; None for those before the first reset."""
        cdef const VecState* env = &self.env
        cdef uint8_t* counts
        cdef Py_ssize_t at
        with self.turn():
            if not self.is_reset:
                return env.seed, None
            deals = bytearray(env.deal_count * SEATS * RANK_COUNT)
            counts = deals
            for at in range(env.deal_count * SEATS):
                unpack(counts + at * RANK_COUNT, env.deals[at])
            return env.seed, {
                "games": [game_of(&env.games[at], &env.rules) for at in range(env.size)],
                "finished": self.finished_games(),
                "begun": [env.begun[at] for at in range(env.size)],
                "given": [env.given[at] for at in range(env.size)],
                "deals": bytes(deals),
            }

    def resume(self, *, games, dict finished not None, list begun not None, list given not None, bytes deals not None):
        """For a new VecEnv that no other thread has. If it raises, that is of no more use."""
        cdef VecState* env = &self.env
        cdef Ended* ended = <Ended*>self.ended.data
        cdef Move[MAX_MOVES] scratch
        cdef uint16_t[MAX_MOVES] ids
        cdef Py_ssize_t slot
        if len(finished) > env.size or not len(begun) == len(given) == env.size or len(deals) % (SEATS * RANK_COUNT):
            raise ArgumentError(EnvReason.BAD_SNAPSHOT())
        self.use_games(self.read_games(games))
        counts = np.frombuffer(deals, np.uint8).reshape(-1, SEATS, RANK_COUNT)
        self.use_deals(read_deals(counts), len(counts))
        for slot in range(env.size):
            if env.games[slot].phase == OVER or not asks_caller(env, &env.games[slot], ids, scratch):
                raise ArgumentError(EnvReason.BAD_SNAPSHOT())
            env.begun[slot] = integer(begun[slot], "begun", 0, UINT64_MAX)
            env.given[slot] = integer(given[slot], "given", 0, UINT64_MAX)
        for index, game in list(finished.items())[:env.size]:
            ended.slot = integer(index, EnvReason.GAME_INDEX, 0, env.size - 1)
            ended.game = self.read_game(game, ended.slot).data
            ended += 1
        self.ended_counts[0] = ended - <Ended*>self.ended.data
        self.is_reset = True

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


cdef int search_action(void* owner, int place, const GameState* game) noexcept nogil:
    with gil:
        return (<VecEnvCore>owner).search(place, game)


cdef list read_opponents(Opponents* opponents, dict given):
    """From a dict of seats or roles and our bots. Returns the bots by place. The struct must be zeroed."""
    cdef list bots = [None] * SEATS
    cdef int place
    if len({isinstance(key, str) for key in given}) > 1:
        raise ArgumentError(EnvReason.SEATS_AND_ROLES(argument="opponents"))
    for key, bot in given.items():
        opponents.any, opponents.by_role = True, isinstance(key, str)
        if opponents.by_role:
            places = list(ROLES.values())[choice(key, EnvReason.OPPONENT_ROLE, tuple(ROLES))]
        else:
            places = [integer(key, EnvReason.OPPONENT_SEAT, 0, SEATS - 1, PositionError)]
        for place in places:
            if opponents.kinds[place] != CALLER:
                raise ArgumentError(EnvReason.TWO_OPPONENTS(argument="opponents"))
            opponents.kinds[place] = KERNEL_BOTS.get(bot.name, SEARCH_BOT)
            opponents.seeds[place] = bot.seed
            bots[place] = bot
    if None not in bots:
        raise ArgumentError(EnvReason.NO_SEAT_LEFT(argument="opponents"))
    return bots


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


def encode(classes, tuple views not None, features):
    cdef VecState env
    cdef Move[MAX_MOVES] scratch
    cdef View view
    cdef Py_ssize_t slot, size = integer(len(views), EnvReason.VIEW_COUNT, 0, MAX_GAMES)
    cdef Block games = Block(size * sizeof(GameState)), ids = Block(size * MAX_MOVES * sizeof(uint16_t))
    cdef Shard shard = Shard(&env, 0, size, <uint16_t*>ids.data, 0, 0, NULL, 0)
    cdef StepBuffers buffers = StepBuffers(size, features, classes)
    memset(&env, 0, sizeof(VecState))
    env.games = <GameState*>games.data
    buffers.begin(&env.out)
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
        note_seats(&env.out, slot, &view.data, view.seat)
    return buffers.finish(&env.out, &shard, 1)
