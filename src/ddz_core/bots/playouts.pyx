"""Positions played to the end, at random or by the greedy bot's rules, for `ddz.batch.playouts`."""

from libc.stdint cimport int8_t, int32_t, uint16_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from ddz_core.base.branchless cimport pick
from ddz_core.base.cards cimport (
    ALL_RANKS, BLACK_JOKER, GUARDS, JOKERS, RANK_COUNT, Cards, Ranks, at_least, card, count_ranks, lowest_rank,
    ranks_from, run_starts, size_of,
)
from ddz_core.base.rng cimport Rng, below, seeded
from ddz_core.bots.greedy cimport SeatContext, best_play
from ddz_core.eval.profiles cimport Profiles, profile_of, reset_profiles
from ddz_core.game.game_state cimport SEATS
from ddz_core.game.position_rows cimport PositionRows, check_slice
from ddz_core.game.position_state cimport State, advance, same_side
from ddz_core.plays.action_ids cimport Actions, actions_of
from ddz_core.plays.id_movegen cimport add_lead_ids
from ddz_core.plays.movegen cimport MAX_MOVES, generate_with_pass
from ddz_core.plays.moves cimport (
    MIN_PAIR_CHAIN, MIN_STRAIGHT, NO_BODY, PAIR, SINGLE, TRIPLE, Body, Move, PlayRules, allows, is_bomb, kind_of,
    make_body, rank_of,
)

cdef enum:
    BLOCK = 256  # games that are played side by side
    PROFILE_BITS = 8  # a game seldom needs more, and has no use for another's

# What a game needs next. A plain move is drawn without a list. `enqueue` relies on the order of the first four.
cdef enum:
    PLAIN_REPLY
    OTHER_REPLY
    LEAD  # of either kind
    NOTHING
    PLAIN_LEAD
    OTHER_LEAD
    NEEDS

cdef struct Playout:
    State state
    Rng rng
    int doublings
    int length

# The games of a block, by what they need next.
cdef struct Queues:
    uint16_t games[NEEDS][BLOCK]
    int sizes[NEEDS]


cdef inline bint make_move(Playout* game, Move move) noexcept nogil:
    """Says whether it ends the game, whose winner is then `last_by`."""
    cdef bint goes_out = move.cards == game.state.hands[game.state.turn]
    game.doublings += is_bomb(move.body)
    game.length += 1
    advance(&game.state, move.cards, move.body)
    return goes_out


cdef inline int nth_rank(Ranks ranks, int index) noexcept nogil:
    """The rank that has `index` of `ranks` under it; 15 if there are just so many."""
    cdef uint64_t misses = ranks * ALL_RANKS ^ ALL_RANKS * (index + 1)  # 0 where the running count is index + 1
    return lowest_rank((misses - ALL_RANKS) & ~misses & GUARDS | card(RANK_COUNT))


cdef inline bint has_bomb(Cards hand) noexcept nogil:
    """Or the rocket."""
    return (at_least(hand, 4) | hand >> 4 & hand & card(BLACK_JOKER)) != 0


cdef inline bint has_plain_leads(Cards hand, const PlayRules* rules) noexcept nogil:
    """Whether they are just its singles and its pairs."""
    cdef Ranks chains = run_starts(at_least(hand, 1), MIN_STRAIGHT) | run_starts(at_least(hand, 2), MIN_PAIR_CHAIN)
    return ((chains | at_least(hand, 3)) == 0) & (hand & JOKERS != JOKERS) & allows(rules, PAIR)


cdef inline Move random_plain_lead(Playout* game) noexcept nogil:
    cdef Cards hand = game.state.hands[game.state.turn]
    cdef int singles = count_ranks(at_least(hand, 1)), index = below(&game.rng, size_of(hand))
    cdef bint is_pair = index >= singles
    cdef int rank = nth_rank(at_least(hand, 1 + is_pair), index - singles * is_pair)
    return Move(card(rank) << is_pair, make_body(SINGLE + is_pair, 1, rank))


cdef inline Move random_plain_reply(Playout* game) noexcept nogil:
    """To a single, a pair or a triple, from a hand without a bomb. The pass is the last."""
    cdef Body last = game.state.last
    cdef int kind = kind_of(last) & 3  # the mask tells the compiler that it is no bomb
    cdef int width = kind - SINGLE + 1
    cdef Ranks replies = at_least(game.state.hands[game.state.turn], width) & ranks_from(rank_of(last) + 1)
    cdef int rank = nth_rank(replies, below(&game.rng, count_ranks(replies) + 1))
    return Move((card(rank) & replies) * width, pick(rank < RANK_COUNT, make_body(kind, 1, rank), NO_BODY))


cdef inline void join(Queues* queues, int need, int at) noexcept nogil:
    queues.games[need][queues.sizes[need]] = at
    queues.sizes[need] += 1


cdef inline void enqueue(Queues* queues, Playout* games, int at, bint is_over) noexcept nogil:
    cdef const State* state = &games[at].state
    cdef bint is_other = (kind_of(state.last) > TRIPLE) | has_bomb(state.hands[state.turn])
    join(queues, (is_other + (state.last == NO_BODY)) | is_over * NOTHING, at)


cdef inline int take_queue(Queues* queues, int need) noexcept nogil:
    """Empties a queue and returns its size. It can still be read in order: a game rejoins it no later in line."""
    cdef int size = queues.sizes[need]
    queues.sizes[need] = 0
    return size


cdef void play_randomly(Playout* games, int count, const PlayRules* rules, const Actions* actions) noexcept nogil:
    """Each move is the legal one whose place in action-id order is one draw.

    The games that need the same kind of move make it in turn. One game's moves would wait for each other, and the CPU
    can't predict which kind is next.
    """
    cdef uint16_t ids[MAX_MOVES]
    cdef Move moves[MAX_MOVES]
    cdef Queues queues
    cdef Playout* game
    cdef int place, at, size
    memset(queues.sizes, 0, sizeof(queues.sizes))
    for at in range(count):
        enqueue(&queues, games, at, False)
    while queues.sizes[NOTHING] < count:
        for place in range(take_queue(&queues, LEAD)):
            at = queues.games[LEAD][place]
            join(&queues, OTHER_LEAD - has_plain_leads(games[at].state.hands[games[at].state.turn], rules), at)
        for place in range(take_queue(&queues, PLAIN_LEAD)):
            at = queues.games[PLAIN_LEAD][place]
            enqueue(&queues, games, at, make_move(&games[at], random_plain_lead(&games[at])))
        for place in range(take_queue(&queues, OTHER_LEAD)):
            at = queues.games[OTHER_LEAD][place]
            game = &games[at]
            size = add_lead_ids(ids, moves, game.state.hands[game.state.turn], rules, actions) - ids
            enqueue(&queues, games, at, make_move(game, actions.moves[ids[below(&game.rng, size)]]))
        for place in range(take_queue(&queues, OTHER_REPLY)):
            at = queues.games[OTHER_REPLY][place]
            game = &games[at]
            size = generate_with_pass(moves, game.state.hands[game.state.turn], game.state.last, rules) - moves
            enqueue(&queues, games, at, make_move(game, moves[below(&game.rng, size)]))
        for place in range(take_queue(&queues, PLAIN_REPLY)):
            at = queues.games[PLAIN_REPLY][place]
            enqueue(&queues, games, at, make_move(&games[at], random_plain_reply(&games[at])))


cdef inline Move greedy_move(const State* state, Move* moves, const PlayRules* rules, Profiles* cache) noexcept nogil:
    cdef Move* end = generate_with_pass(moves, state.hands[state.turn], state.last, rules)
    cdef State seen = state[0]
    cdef SeatContext context
    cdef int seat
    if end - moves == 1:
        return moves[0]
    context.unseen = state.hands[0] + state.hands[1] + state.hands[2] - state.hands[state.turn]
    if state.players == 2:  # the bot knows only three seats, so the mover is a landlord with its foe on both sides
        seen.hands[0], seen.hands[1], seen.hands[2] = state.hands[state.turn], context.unseen, context.unseen
        seen.players, seen.landlord, seen.turn, seen.last_by = SEATS, 0, 0, 0 if state.last == NO_BODY else 2
    context.state = &seen
    context.rules = rules
    context.cache = cache
    context.cost = profile_of(cache, seen.hands[seen.turn], rules).splits.best[0].cost
    context.longest_foe = 0
    for seat in range(SEATS):
        context.sizes[seat] = size_of(seen.hands[seat])
        if not same_side(&seen, seat, seen.turn):
            context.longest_foe = max(context.longest_foe, context.sizes[seat])
    return best_play(&context, moves, end)


cdef void play_greedily(Playout* games, int count, const PlayRules* rules, Profiles* cache) noexcept nogil:
    cdef Move moves[MAX_MOVES]
    cdef int at
    for at in range(count):
        while not make_move(&games[at], greedy_move(&games[at].state, moves, rules, cache)):
            pass


def play_rows(
    PositionRows rows not None, bint greedy, uint64_t seed, int8_t[::1] winners not None,
    int32_t[::1] doublings not None, int32_t[::1] lengths not None, Py_ssize_t first, Py_ssize_t end,
):
    """Writes a slice of the three arrays. Each row draws from a generator of its own."""
    cdef const PlayRules* rules = &rows.rules.switches
    cdef const Actions* actions = actions_of(rules)
    cdef Profiles cache = Profiles(NULL, 0, 0)
    cdef Playout games[BLOCK]
    cdef int at, count
    check_slice(rows, first, end)
    if not winners.shape[0] == doublings.shape[0] == lengths.shape[0] == rows.count:
        raise ValueError("the arrays don't fit each other")
    if greedy and not reset_profiles(&cache, PROFILE_BITS):
        raise MemoryError("no memory for the playouts")
    with nogil:
        while first < end:
            count = min(end - first, BLOCK)
            for at in range(count):
                games[at] = Playout(rows.states[first + at], seeded(seed, first + at), 0, 0, 0)
            if greedy:
                play_greedily(games, count, rules, &cache)
            else:
                play_randomly(games, count, rules, actions)
            for at in range(count):
                winners[first + at] = games[at].state.last_by
                doublings[first + at] = games[at].doublings
                lengths[first + at] = games[at].length
            first += count
    free(cache.slots)
