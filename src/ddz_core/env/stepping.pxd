# Many games, stepped together. A run of them is a shard, which one thread works on without the GIL.
#
# A game's cards depend only on the seed, its slot and how many random games that slot has had, never on the shards.

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint16_t, uint64_t

from ddz_core.base.cards cimport DECK, MAX_HAND, Cards, Ranks, size_of
from ddz_core.base.checks cimport check
from ddz_core.base.rng cimport Rng, next_word, seeded
from ddz_core.bots.greedy cimport greedy_action
from ddz_core.env.observation cimport HISTORY_SIZE, PEASANT_STATE, PLANE_SIZE, write_action, write_features
from ddz_core.game.bidding cimport seat_landlord
from ddz_core.game.dealing cimport deal, start
from ddz_core.game.game_moves cimport is_legal, legal_actions, make_move
from ddz_core.game.game_state cimport NO_SEAT, OVER, SEATS, GameRules, GameState
from ddz_core.game.scoring cimport reward_of
from ddz_core.plays.id_movegen cimport NOT_PLAIN, add_plain_replies, plain_replies
from ddz_core.plays.movegen cimport MAX_MOVES
from ddz_core.plays.moves cimport Move

cdef enum:
    BLOCK = 64  # games that fit the first-level cache together

# The arrays of a ddz.Step. Those of the features are NULL if there are none.
cdef struct Output:
    int8_t* seat
    int8_t* landlord
    uint8_t* done  # zeroed beforehand, as are the rewards
    float* rewards
    int64_t* offsets
    int32_t* moves
    int8_t* state
    int8_t* history
    int8_t* move_planes

cdef struct VecState:
    GameRules rules
    Py_ssize_t size
    GameState* games
    uint64_t* begun  # by slot, how many random games
    uint64_t* given  # and how many from `deals`
    uint64_t seed
    const Cards* deals  # three checked hands each; slot i takes i, i + size and so on, and then random ones
    Py_ssize_t deal_count
    const int32_t* actions  # legal ones, or NULL to begin new games
    int reward
    bint bidding
    bint skip_forced
    int opponents  # a bit for each seat that the greedy bot plays; never all three
    Output out

cdef struct Shard:
    VecState* env
    Py_ssize_t first
    Py_ssize_t end
    uint16_t* ids  # its games' legal moves; room for MAX_MOVES a game
    int64_t id_count
    int64_t base  # the `id_count` of all the shards before it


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
        deal(game, next_word(&rng) >> 11, 0, 0)  # 53 bits, which any JSON reader keeps
        env.begun[slot] += 1
    if landlord != NO_SEAT:
        seat_landlord(game, landlord, &env.rules)


cdef inline void end_game(VecState* env, Py_ssize_t slot) noexcept nogil:
    cdef int seat
    check(env.games[slot].phase == OVER)
    env.out.done[slot] = True
    for seat in range(SEATS):
        env.out.rewards[SEATS * slot + seat] = reward_of(&env.games[slot], seat, env.reward, &env.rules)
    begin_game(env, slot)


cdef inline Py_ssize_t first_illegal(const VecState* env, const int32_t* actions) noexcept nogil:
    """The first slot whose action is illegal, or -1."""
    cdef Py_ssize_t slot
    for slot in range(env.size):
        if not is_legal(&env.games[slot], actions[slot], &env.rules):
            return slot
    return -1


cdef inline void note_seats(const Output* out, Py_ssize_t slot, const GameState* game, int seat) noexcept nogil:
    out.seat[slot] = seat
    out.landlord[slot] = -1 if game.state.landlord == NO_SEAT else game.state.landlord


cdef inline void move_game(VecState* env, Py_ssize_t slot, int action) noexcept nogil:
    make_move(&env.games[slot], action, &env.rules)
    if env.games[slot].phase == OVER:
        end_game(env, slot)


cdef inline void move_unasked(VecState* env, Py_ssize_t slot, uint16_t* ids, Move* scratch) noexcept nogil:
    """The opponents' moves, and forced ones if they are skipped. A game that ends before it has asked is dropped."""
    cdef GameState* game = &env.games[slot]
    while True:
        if env.opponents >> game.state.turn & 1:
            ids[0] = greedy_action(game, &env.rules)
        elif not env.skip_forced or legal_actions(ids, scratch, game, &env.rules) > 1:
            return
        make_move(game, ids[0], &env.rules)
        if game.phase != OVER:
            continue
        if env.actions and not env.out.done[slot]:
            end_game(env, slot)
        else:
            begin_game(env, slot)


cdef inline void advance_shard(Shard* shard) noexcept nogil:
    """The first half of a step: moves, ends and new games. It leaves offsets that count from the shard's start."""
    cdef VecState env = shard.env[0]  # a copy, which the compiler knows that no store changes
    cdef Move[MAX_MOVES] scratch
    cdef Ranks[BLOCK] replies
    cdef uint16_t* ids = shard.ids
    cdef const GameState* game
    cdef Py_ssize_t slot, end, first = shard.first
    # Several short loops over a block, since each has few branches and can work on many games at once.
    while first < shard.end:
        end = min(first + BLOCK, shard.end)
        for slot in range(first, end):
            if env.actions:
                move_game(&env, slot, env.actions[slot])
            else:
                begin_game(&env, slot)
        if env.skip_forced or env.opponents:
            for slot in range(first, end):
                move_unasked(&env, slot, ids, scratch)
        for slot in range(first, end):
            game = &env.games[slot]
            replies[slot - first] = plain_replies(game.state.hands[game.state.turn], game.state.last)
            note_seats(&env.out, slot, game, game.state.turn)
        for slot in range(first, end):
            game = &env.games[slot]
            if replies[slot - first] == NOT_PLAIN:
                ids += legal_actions(ids, scratch, game, &env.rules)
            else:
                ids = add_plain_replies(ids, game.state.last, replies[slot - first], env.rules.actions)
            env.out.offsets[slot + 1] = ids - shard.ids
        first = end
    shard.id_count = ids - shard.ids
    check(shard.id_count <= (shard.end - shard.first) * MAX_MOVES)


cdef inline void report_shard(Shard* shard) noexcept nogil:
    """The second half, once `base` is known: the legal moves in their places, and the features."""
    cdef const VecState* env = shard.env
    cdef GameRules rules = env.rules
    cdef Output out = env.out
    cdef const uint16_t* ids = shard.ids
    cdef int64_t at, base = shard.base, count = shard.id_count
    cdef Py_ssize_t slot
    for at in range(count):
        out.moves[base + at] = ids[at]
    if base:
        for slot in range(shard.first, shard.end):
            out.offsets[slot + 1] += base
    if not out.state:
        return
    for at in range(count):
        write_action(out.move_planes + PLANE_SIZE * (base + at), ids[at], &rules)
    for slot in range(shard.first, shard.end):
        write_features(
            out.state + PEASANT_STATE * slot, out.history + HISTORY_SIZE * slot, &env.games[slot], out.seat[slot],
            &rules,
        )
