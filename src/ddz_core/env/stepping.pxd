# Many games, stepped together. A run of them is a shard, which one thread works on without the GIL.
#
# A game's cards depend only on the seed, its slot and how many random games that slot has had, never on the shards.

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from ddz_core.base.branchless cimport pick
from ddz_core.base.cards cimport DECK, MAX_HAND, Cards, Ranks, size_of
from ddz_core.base.checks cimport check
from ddz_core.base.rng cimport Rng, below, next_word, seeded
from ddz_core.bots.greedy cimport greedy_action
from ddz_core.bots.root_moves cimport rng_of
from ddz_core.env.observation cimport (
    FULL_STATE, HISTORY_SIZE, KNOWN_STATE, PEASANT_STATE, PLANE_SIZE, write_action, write_features, write_full_features,
    write_known,
)
from ddz_core.game.bidding cimport make_bid, seat_landlord
from ddz_core.game.dealing cimport deal, start
from ddz_core.game.game_moves cimport is_legal, legal_actions, make_move, take_back
from ddz_core.game.game_state cimport NO_SEAT, OVER, PLAYING, SEATS, GameRules, GameState
from ddz_core.game.scoring cimport reward_of
from ddz_core.plays.action_ids cimport HAS_KICKERS
from ddz_core.plays.id_movegen cimport NOT_PLAIN, add_plain_replies, plain_replies
from ddz_core.plays.movegen cimport MAX_MOVES
from ddz_core.plays.moves cimport NO_BODY, Move

cdef enum:
    BLOCK = 64  # games that fit the first-level cache together

# The sets of features, in the order of their names.
cdef enum:
    DOUZERO_FEATURES
    FULL_FEATURES
    KNOWN_FEATURES

# The arrays of a ddz.Step. Those of the features are NULL if there are none.
cdef struct Output:
    int8_t* seat
    int8_t* landlord
    int32_t* last
    int8_t* last_by
    uint8_t* done  # zeroed beforehand, as are the next two
    uint8_t* thrown_in
    float* rewards
    int64_t* offsets
    int32_t* moves
    int8_t* state
    int8_t* history
    int8_t* move_planes
    int features
    bint has_infosets  # whether the games are views, which lack what their seats don't know

# Who makes a move.
cdef enum:
    CALLER
    RANDOM_BOT
    GREEDY_BOT
    SEARCH_BOT  # or any other that is asked through Python
    POOL  # the game waits until the others have moved, and its member is then asked for all its games at once

cdef struct Opponents:
    bint any
    bint has_pools
    bint by_role  # whether the places below count from the landlord, and not from seat 0
    uint8_t kinds[SEATS]
    uint64_t seeds[SEATS]
    int (*search)(void* owner, int place, const GameState* game) noexcept nogil  # an action, or -1 if the step fails
    void* owner

# A game that has ended, and its slot's counts at the time.
cdef struct Ended:
    GameState game
    Py_ssize_t slot
    uint64_t begun
    uint64_t given

cdef struct VecState:
    GameRules rules
    Py_ssize_t size
    GameState* games
    uint64_t* begun  # by slot, how many random games
    uint64_t* given  # and how many from `deals`
    uint64_t seed
    const Cards* deals  # three checked hands each; slot i takes i, i + size and so on, and then random ones
    Py_ssize_t deal_count
    const int32_t* actions  # legal ones, or NULL
    bint begins  # without actions: whether to begin new games, or else to go on from those in the slots
    int reward
    bint bidding
    bint skip_forced
    uint8_t shown[SEATS]  # of each game that it begins
    Opponents opponents  # never in all three places
    Ended* ended  # in a shard's copy, where the next game that ends goes
    Output out

cdef struct Shard:
    VecState* env
    Py_ssize_t first
    Py_ssize_t end
    uint16_t* ids  # its games' legal moves; room for MAX_MOVES a game
    int64_t id_count
    int64_t base  # the `id_count` of all the shards before it
    Ended* ended  # those of this step; room for one a game
    Py_ssize_t ended_count


cdef inline void begin_game(VecState* env, Py_ssize_t slot) noexcept nogil:
    cdef GameState* game = &env.games[slot]
    cdef uint64_t number = env.given[slot] * env.size + slot
    cdef int seat, landlord = NO_SEAT if env.bidding else 0
    cdef const Cards* hands
    cdef Rng rng
    if number < <uint64_t>env.deal_count:
        env.given[slot] += 1
        hands = env.deals + SEATS * number
        start(game, hands, DECK - hands[0] - hands[1] - hands[2], 0)
        for seat in range(SEATS):
            if size_of(hands[seat]) == MAX_HAND:
                landlord = seat
    else:
        rng = seeded(env.seed, env.begun[slot] << 24 | slot)
        deal(game, next_word(&rng) >> 11, 0, 0, env.rules.shuffle)  # 53 bits, which any JSON reader keeps
        env.begun[slot] += 1
    memcpy(game.shown, env.shown, SEATS)
    if landlord != NO_SEAT:
        seat_landlord(game, landlord, &env.rules)


cdef inline void end_game(VecState* env, Py_ssize_t slot) noexcept nogil:
    cdef int seat
    check(env.games[slot].phase == OVER)
    env.out.done[slot] = True
    for seat in range(SEATS):
        env.out.rewards[SEATS * slot + seat] = reward_of(&env.games[slot], seat, env.reward, &env.rules)
    env.ended.game = env.games[slot]
    env.ended.slot, env.ended.begun, env.ended.given = slot, env.begun[slot], env.given[slot]
    env.ended += 1
    begin_game(env, slot)


cdef inline Py_ssize_t first_illegal(const VecState* env, const int32_t* actions) noexcept nogil:
    """The first slot whose action is illegal, or -1."""
    cdef Py_ssize_t slot
    for slot in range(env.size):
        if not is_legal(&env.games[slot], actions[slot], &env.rules):
            return slot
    return -1


cdef inline void note_table(
    const Output* out, Py_ssize_t slot, const GameState* game, int seat, const GameRules* rules
) noexcept nogil:
    cdef int last = rules.actions.bare_ids[game.state.last]
    if last == HAS_KICKERS:
        last = game.moves[game.move_count - 1 - (game.moves[game.move_count - 1] == rules.actions.pass_id)]
    out.last[slot] = last
    out.last_by[slot] = pick(game.state.last == NO_BODY, game.state.turn, game.state.last_by)
    out.seat[slot] = seat
    out.landlord[slot] = -1 if game.state.landlord == NO_SEAT else game.state.landlord


cdef inline void start_games(VecState* env, Py_ssize_t first, Py_ssize_t end) noexcept nogil:
    cdef Py_ssize_t slot
    for slot in range(first, end):
        if env.begins:
            begin_game(env, slot)
        elif env.games[slot].phase == OVER:
            env.out.thrown_in[slot] = env.games[slot].state.landlord == NO_SEAT
            end_game(env, slot)


cdef inline bint move_game(VecState* env, Py_ssize_t slot, int action) noexcept nogil:
    """Whether the game is over."""
    cdef GameState* game = &env.games[slot]
    if game.phase == PLAYING:
        make_move(game, action, &env.rules)
    else:
        make_bid(game, action - env.rules.actions.pass_id, &env.rules)
        if game.state.landlord == NO_SEAT and (game.phase == OVER or not game.bid_count):
            env.out.thrown_in[slot] = True
    return game.phase == OVER


cdef inline int place_of(const Opponents* opponents, const GameState* game) noexcept nogil:
    """Where the bot of the seat to move stands among the opponents; -1 if the move is the caller's."""
    cdef int place = game.state.turn
    if opponents.by_role:
        if game.state.landlord == NO_SEAT:
            return -1
        place = (place + SEATS - game.state.landlord) % SEATS
    return -1 if opponents.kinds[place] == CALLER else place


cdef inline bint asks_caller(const VecState* env, const GameState* game, uint16_t* ids, Move* scratch) noexcept nogil:
    """If not, and no opponent is to move, `ids` has the forced move."""
    if place_of(&env.opponents, game) >= 0:
        return False
    return not env.skip_forced or legal_actions(ids, scratch, game, &env.rules) > 1


cdef inline int opponent_action(
    const VecState* env, int place, const GameState* game, uint16_t* ids, Move* scratch
) noexcept nogil:
    """What the bot would do with its view; -1 if the step fails, or the game must wait for a pool."""
    cdef Rng rng
    if env.opponents.kinds[place] == GREEDY_BOT:
        return greedy_action(game, &env.rules)
    cdef int count = legal_actions(ids, scratch, game, &env.rules)
    if count == 1:
        return ids[0]
    if env.opponents.kinds[place] == POOL:
        return -1
    if env.opponents.kinds[place] == SEARCH_BOT:
        return env.opponents.search(env.opponents.owner, place, game)
    rng = rng_of(game, env.opponents.seeds[place])
    return ids[below(&rng, count)]


cdef inline void make_unasked(VecState* env, Py_ssize_t slot, int action) noexcept nogil:
    """A new game that ends unasked is dropped."""
    if not move_game(env, slot, action):
        return
    if env.begins or env.out.done[slot]:
        begin_game(env, slot)
    else:
        end_game(env, slot)


cdef inline void move_unasked(VecState* env, Py_ssize_t slot, uint16_t* ids, Move* scratch) noexcept nogil:
    """The opponents' moves, and forced ones if they are skipped."""
    cdef GameState* game = &env.games[slot]
    cdef int place, action
    while not asks_caller(env, game, ids, scratch):
        place = place_of(&env.opponents, game)
        action = ids[0] if place < 0 else opponent_action(env, place, game, ids, scratch)
        if action < 0:
            return
        make_unasked(env, slot, action)


cdef inline void move_for_pool(Shard* shard, Py_ssize_t slot, int action) noexcept nogil:
    """After `advance_shard`, and on one thread: a legal move in a game that waits for it, and those that follow."""
    cdef Move[MAX_MOVES] scratch
    shard.env.ended = shard.ended + shard.ended_count
    make_unasked(shard.env, slot, action)
    move_unasked(shard.env, slot, shard.ids, scratch)
    shard.ended_count = shard.env.ended - shard.ended


cdef inline void advance_shard(Shard* shard) noexcept nogil:
    """The first half of a step: moves, ends and new games. It leaves offsets that count from the shard's start."""
    cdef VecState env = shard.env[0]  # a copy, which the compiler knows that no store changes
    cdef Move[MAX_MOVES] scratch
    cdef Ranks[BLOCK] replies
    cdef uint16_t* ids = shard.ids
    cdef const GameState* game
    cdef Py_ssize_t slot, end, first = shard.first
    env.ended = shard.ended
    # Several short loops over a block, since each has few branches and can work on many games at once.
    while first < shard.end:
        end = min(first + BLOCK, shard.end)
        if env.actions:
            for slot in range(first, end):
                if move_game(&env, slot, env.actions[slot]):
                    end_game(&env, slot)
        else:
            start_games(&env, first, end)
        if env.skip_forced or env.opponents.any:
            for slot in range(first, end):
                move_unasked(&env, slot, ids, scratch)
        for slot in range(first, end):
            game = &env.games[slot]
            replies[slot - first] = plain_replies(game.state.hands[game.state.turn], game.state.last)
            note_table(&env.out, slot, game, game.state.turn, &env.rules)
        for slot in range(first, end):
            game = &env.games[slot]
            if replies[slot - first] == NOT_PLAIN:
                ids += legal_actions(ids, scratch, game, &env.rules)
            else:
                ids = add_plain_replies(ids, game.state.last, replies[slot - first], env.rules.actions)
            env.out.offsets[slot + 1] = ids - shard.ids
        first = end
    shard.id_count = ids - shard.ids
    shard.ended_count = env.ended - shard.ended
    check(shard.id_count <= (shard.end - shard.first) * MAX_MOVES)


cdef inline void take_back_shard(Shard* shard) noexcept nogil:
    """Undoes an `advance_shard` that had actions. Each was its game's latest move that the caller was asked for."""
    cdef VecState* env = shard.env
    cdef Move[MAX_MOVES] scratch
    cdef const Ended* ended
    cdef GameState* game
    cdef Py_ssize_t at
    for at in range(shard.ended_count):
        ended = &shard.ended[at]
        env.games[ended.slot] = ended.game
        env.begun[ended.slot], env.given[ended.slot] = ended.begun, ended.given
    for at in range(shard.first, shard.end):
        game = &env.games[at]
        while take_back(game, &env.rules) >= 0 and not asks_caller(env, game, shard.ids, scratch):
            pass


cdef inline void report_shard(Shard* shard) noexcept nogil:
    """The second half, once `base` is known: the legal moves in their places, and the features."""
    cdef const VecState* env = shard.env
    cdef GameRules rules = env.rules
    cdef Output out = env.out
    cdef const uint16_t* ids = shard.ids
    cdef int64_t at, base = shard.base, count = shard.id_count
    cdef Py_ssize_t slot
    cdef int8_t* state
    for at in range(count):
        out.moves[base + at] = ids[at]
    if base:
        for slot in range(shard.first, shard.end):
            out.offsets[slot + 1] += base
    if not out.state:
        return
    for at in range(count):
        write_action(out.move_planes + PLANE_SIZE * (base + at), ids[at], &rules)
    if out.features != DOUZERO_FEATURES:
        for slot in range(shard.first, shard.end):
            state = out.state + (KNOWN_STATE if out.features == KNOWN_FEATURES else FULL_STATE) * slot
            write_full_features(state, out.history + HISTORY_SIZE * slot, &env.games[slot], out.seat[slot], &rules)
            if out.features == KNOWN_FEATURES:
                write_known(state + FULL_STATE, &env.games[slot], out.seat[slot], out.has_infosets)
        return
    for slot in range(shard.first, shard.end):
        write_features(
            out.state + PEASANT_STATE * slot, out.history + HISTORY_SIZE * slot, &env.games[slot], out.seat[slot],
            &rules,
        )
