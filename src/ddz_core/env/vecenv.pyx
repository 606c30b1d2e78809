"""The games behind `ddz.VecEnv`, and who moves in them. The work itself is in stepping.pxd."""

cimport cython
from cpython.pythread cimport PyThread_get_thread_ident
from libc.stdint cimport UINT64_MAX, int32_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from ddz_core.base.arrays cimport data_of, pack, unpack
from ddz_core.base.cards cimport DECK, RANK_COUNT, Cards, holds
from ddz_core.env.stepping cimport (
    CALLER, GREEDY_BOT, POOL, RANDOM_BOT, SEARCH_BOT, Ended, Opponents, Shard, VecState, advance_shard, asks_caller,
    first_illegal, move_for_pool, opponent_action, place_of, take_back_shard,
)
from ddz_core.env.steps cimport MAX_GAMES, Block, StepBuffers
from ddz_core.env.workers cimport MAX_THREADS, run_all
from ddz_core.game.actions cimport game_rules, read_action, refuse
from ddz_core.game.bidding cimport last_bid_id
from ddz_core.game.deal_checks cimport check_deal, read_list, read_seed, read_shown
from ddz_core.game.doubling cimport double_at
from ddz_core.game.game cimport Game, game_of, view_of
from ddz_core.game.game_moves cimport is_legal, legal_actions
from ddz_core.game.game_state cimport BIDDING, NO_SEAT, OVER, SEATS, GameState
from ddz_core.plays.hand cimport excess_of
from ddz_core.plays.movegen cimport MAX_MOVES
from ddz_core.plays.moves cimport Move
from ddz_core.plays.rules cimport rules_of

import numpy as np

from ddz_core.base.arguments import choice, flag, integer, wrong_type
from ddz_core.base.array_arguments import converted, wrong_shape
from ddz_core.base.enums import REWARDS
from ddz_core.base.errors import ArgumentError, ArgumentReason, DdzError, PositionError, Subject
from ddz_core.env.errors import EnvReason
from ddz_core.env.locks import fork_safe_lock
from ddz_core.plays.errors import Holder

cdef enum:
    FEWEST_A_THREAD = 256  # games; with fewer, starting the thread takes longer than its work, unless a bot searches

cdef dict KERNEL_BOTS = {"random": RANDOM_BOT, "greedy": GREEDY_BOT}
cdef dict ROLES = {"landlord": (0,), "peasants": (1, 2), "landlord_down": (1,), "landlord_up": (2,)}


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
    cdef StepBuffers buffers, policy_buffers
    cdef object rules, lock
    cdef list bots  # by place: a bot, or a pool as a tuple of policies and bots
    cdef readonly uint64_t changes  # how many calls have moved the games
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
        self.buffers, self.policy_buffers = StepBuffers(features, classes, False), StepBuffers(features, classes, True)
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
                self.buffers.begin(&env.out, env.size)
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
                self.check_legal(slot, own[slot], EnvReason.IN_GAME)
            self.buffers.begin(&env.out, env.size)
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
            self.buffers.begin(&self.env.out, self.env.size)
            self.env.actions, self.env.begins = NULL, False
            return self.advance()  # which moves nothing, since each game waits for the caller

    cdef object advance(self):
        cdef int at
        for at in range(self.shard_count):
            self.shards[at].ended = <Ended*>self.ending.data + self.shards[at].first
        self.advancing = PyThread_get_thread_ident()
        try:
            run_all(advance_shard, self.shards, self.shard_count)
            self.raise_failure()
            if self.env.opponents.has_pools and self.ask_pools():
                while self.ask_pools():
                    pass
                self.list_moves_again()
        finally:
            self.advancing = 0
        return self.buffers.finish(&self.env.out, self.shards, self.shard_count)

    cdef int raise_failure(self) except -1:
        if self.failure is not None:
            failure, self.failure = self.failure, None
            raise failure
        return 0

    cdef bint ask_pools(self) except -1:
        """Each member of a pool moves once in all the games that wait on it. Says whether any game did wait."""
        cdef Py_ssize_t slot
        cdef int place
        cdef tuple pool
        cdef dict waiting = {}  # by a member's id, its slots
        cdef dict members = {}
        for slot in range(self.env.size):
            place = place_of(&self.env.opponents, &self.env.games[slot])
            if place >= 0:
                pool = self.bots[place]
                member = pool[slot % len(pool)]
                key = <size_t><void*>member
                if key not in waiting:
                    waiting[key], members[key] = [], member
                (<list>waiting[key]).append(slot)
        for key, slots in waiting.items():
            member = members[key]
            if callable(member):
                self.move_slots(slots, self.ask_policy(member, slots))
            else:
                self.move_slots(slots, np.array([self.ask_bot(member, &self.env.games[at]) for at in slots], np.int32))
        return bool(waiting)

    cdef object ask_policy(self, policy, list slots):
        cdef Block block = Block(len(slots) * sizeof(GameState))
        cdef GameState* games = <GameState*>block.data
        cdef Py_ssize_t row
        for row in range(len(slots)):
            games[row] = self.env.games[<Py_ssize_t>slots[row]]
        answer = policy(self.policy_buffers.step_of(games, len(slots), &self.env.rules))
        actions = converted(answer, "policy(step)", np.int32)
        if actions.shape != (len(slots),):
            raise wrong_shape(actions, "policy(step)", EnvReason.ID_A_GAME(size=len(slots)))
        return actions

    cdef int move_slots(self, list slots, const int32_t[::1] actions) except -1:
        """`slots` rise."""
        cdef Shard* shard = self.shards
        cdef Py_ssize_t row, slot
        cdef int action
        for row in range(len(slots)):
            slot, action = slots[row], actions[row]
            while slot >= shard.end:
                shard += 1
            self.check_legal(slot, action, EnvReason.BY_POLICY)
            move_for_pool(shard, slot, action)
            self.raise_failure()
        return 0

    cdef int check_legal(self, Py_ssize_t slot, int action, reason) except -1:
        if not is_legal(&self.env.games[slot], action, &self.env.rules):
            try:
                refuse(&self.env.games[slot], action, &self.env.rules)
            except DdzError as error:
                raise error.within(reason, action=action, game=slot) from None
        return 0

    cdef void list_moves_again(self) noexcept:
        """Once each game waits for the caller, so that this moves none."""
        cdef Py_ssize_t[MAX_THREADS] ended_counts
        cdef int at
        for at in range(self.shard_count):
            ended_counts[at] = self.shards[at].ended_count
        self.env.actions, self.env.begins = NULL, False
        run_all(advance_shard, self.shards, self.shard_count)
        for at in range(self.shard_count):
            self.shards[at].ended_count = ended_counts[at]

    cdef void keep_ended(self) noexcept:
        cdef int at
        self.changes += 1
        self.ending, self.ended = self.ended, self.ending
        for at in range(self.shard_count):
            self.ended_counts[at] = self.shards[at].ended_count

    cdef int search(self, int place, const GameState* game) noexcept:
        if self.failure is not None:
            return -1
        try:
            return self.ask_bot(self.bots[place], game)
        except BaseException as error:
            self.failure = error
            return -1

    cdef int ask_bot(self, bot, const GameState* game) except -1:
        cdef int action = read_action(game, bot.act(view_of(game, game.state.turn, &self.env.rules)), &self.env.rules)
        if not is_legal(game, action, &self.env.rules):
            refuse(game, action, &self.env.rules)
        return action

    cdef object turn(self):
        """The lock. A policy, or a signal's handler while a bot searches, must not see the games half moved."""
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

    def views(self):
        cdef const GameState* games = self.env.games
        cdef Py_ssize_t slot
        with self.ready():
            return [view_of(&games[slot], games[slot].state.turn, &self.env.rules) for slot in range(self.env.size)]

    def kernel_moves(self, bot):
        """What the bot would play in each game; None for one that must be asked through Python."""
        cdef VecState env = self.env
        cdef Move[MAX_MOVES] scratch
        cdef uint16_t[MAX_MOVES] ids
        cdef Py_ssize_t slot
        if bot.name not in KERNEL_BOTS:
            return None
        env.opponents.kinds[0], env.opponents.seeds[0] = KERNEL_BOTS[bot.name], bot.seed
        result = np.empty(env.size, np.int32)
        cdef int32_t* actions = <int32_t*>data_of(result)
        with self.ready(), nogil:
            for slot in range(env.size):
                actions[slot] = opponent_action(&env, 0, &env.games[slot], ids, scratch)
        return result


cdef int search_action(void* owner, int place, const GameState* game) noexcept nogil:
    with gil:
        return (<VecEnvCore>owner).search(place, game)


cdef list read_opponents(Opponents* opponents, dict given):
    """From a dict of seats or roles, and our bots or pools. Returns those by place. The struct must be zeroed."""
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
            if type(bot) is tuple and bot:
                opponents.kinds[place], opponents.has_pools = POOL, True
            else:
                opponents.kinds[place], opponents.seeds[place] = KERNEL_BOTS.get(bot.name, SEARCH_BOT), bot.seed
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
