# The greedy bot's rules, as a score for each move. It reads one hand and what all three seats know.
#
# A play earns what it takes off the cost of the hand's best split, so it pays for spending a high card and for
# breaking up a chain. The constants say what else counts, on the same scale. A pass scores 0.

from libc.stdint cimport uint64_t

from ddz_core.base.cards cimport Cards, at_least, count_ranks, highest_rank, only, ranks_from, size_of
from ddz_core.bots.bid_heuristic cimport score_bid
from ddz_core.eval.profiles cimport Profile, Profiles, profile_of
from ddz_core.eval.splits cimport KING, Split, Splits
from ddz_core.game.bidding cimport last_bid_id, may_bid
from ddz_core.game.game_state cimport PLAYING, SEATS, GameRules, GameState, cards_left
from ddz_core.game.infoset cimport unseen_by
from ddz_core.game.position_state cimport State, next_seat, same_side
from ddz_core.plays.action_ids cimport id_of
from ddz_core.plays.movegen cimport MAX_MOVES, generate_with_pass, higher_bodies
from ddz_core.plays.moves cimport (
    FOUR_SINGLES, NO_BODY, PAIR, SINGLE, STRAIGHT, Body, Move, PlayRules, is_bomb, kind_of, rank_of,
)

cdef enum:
    GOES_OUT = 10000
    RUNS_OUT = 1000  # it can't be beaten, nor can more than one of the plays that it leaves
    SPLIT_WEIGHT = 10
    CACHE_BITS = 6

cdef enum:
    LEAD_RANK = -5  # for each rank above the three
    LEAD_CARD = 5  # for each card
    LEAD_PAIR = 23
    LEAD_TRIPLE = 34
    LEAD_CHAIN = 40
    LEAD_FOUR = -70  # a bomb, or a four with kickers
    LEAD_COVERED = 27  # the hand keeps the top play of its shape, to take the trick back
    LEAD_TOP = 2  # it can't be beaten
    LEAD_GUARD = -49  # a single that a peasant leads into the landlord
    FEED = 334  # it has as many cards as the partner, who is next
    FEED_RANK = -11
    RISK = -314  # it has as many cards as a foe, who may beat it
    RISK_RANK = 24  # for each rank above the king, and against each below
    LEAVES_TOPS = 64  # nothing that it leaves can be beaten

cdef enum:
    TAKE = 152  # for beating a foe's play
    TAKE_FIRST = 25  # with the partner still to move
    TAKE_AS_LANDLORD = -49
    TAKE_LONG = 6  # of three cards or more
    TAKE_BOMB = -112
    TAKE_TOP = -4
    TAKE_URGENT = 641  # over that foe's cards
    TAKE_WEAK = -11  # for each beatable play that it leaves
    BLOCK_RANK = 7  # for each rank, with the landlord next
    BLOCK_RISK = 32  # the same, if a foe that is next could go out on it
    OVERTAKE = 18  # for beating the partner's play, with the landlord next
    OVERTAKE_LAST = -38  # after the landlord has passed
    OVERTAKE_URGENT = -129  # over the partner's cards

# What the seat to move knows.
cdef struct SeatContext:
    const State* state  # of whose hands it reads only its own
    const PlayRules* rules
    Profiles* cache
    Cards unseen
    int sizes[SEATS]
    int longest_foe
    int cost  # of its hand's best split


cdef inline void load_seat(
    SeatContext* context, const GameState* game, const GameRules* rules, Profiles* cache
) noexcept nogil:
    """For a game or for the infoset of its seat to move, alike."""
    cdef const State* state = &game.state
    cdef int seat
    context.state = state
    context.rules = &rules.plays
    context.cache = cache
    context.unseen = unseen_by(game, state.turn)
    context.cost = profile_of(cache, state.hands[state.turn], context.rules).splits.best[0].cost
    context.longest_foe = 0
    for seat in range(SEATS):
        context.sizes[seat] = cards_left(game, seat)
        if not same_side(state, seat, state.turn):
            context.longest_foe = max(context.longest_foe, context.sizes[seat])


cdef inline bint is_top(const SeatContext* context, Body play, int size) noexcept nogil:
    """Whether it would take a bomb to beat a play of that many cards."""
    return is_bomb(play) or size > context.longest_foe or not higher_bodies(context.unseen, play)


cdef inline int count_weak(const SeatContext* context, const Splits* splits) noexcept nogil:
    """The fewest plays that a foe may beat, in any of these splits."""
    cdef Cards pairs = at_least(context.unseen, 2) if context.longest_foe > 1 else 0
    cdef Cards low_singles = ~ranks_from(highest_rank(context.unseen)) & ranks_from(0)
    cdef Cards low_pairs = ~ranks_from(highest_rank(pairs)) if pairs else 0
    cdef const Split* split
    cdef uint64_t long_plays
    cdef int at, weak, fewest = MAX_MOVES
    for at in range(splits.count):
        split = &splits.best[at]
        weak = size_of(only(split.singles, low_singles)) + count_ranks(split.pairs & low_pairs)
        long_plays = split.long_plays
        while long_plays:
            weak += not is_top(context, <Body>long_plays, 3 if kind_of(<Body>long_plays) < STRAIGHT else 5)
            long_plays >>= 16
        fewest = min(fewest, weak)
    return fewest


cdef inline int score_lead(const SeatContext* context, Move move, bint top) noexcept nogil:
    cdef const State* state = context.state
    cdef int kind = kind_of(move.body), rank = rank_of(move.body), size = size_of(move.cards)
    cdef int after = next_seat(state, state.turn), before = next_seat(state, after)
    cdef Cards higher = higher_bodies(state.hands[state.turn] - move.cards, move.body)
    cdef int score = LEAD_RANK * rank + LEAD_CARD * size + LEAD_TOP * top
    if kind == SINGLE:
        score += LEAD_GUARD * (after == state.landlord)
    else:
        score += (
            LEAD_PAIR if kind == PAIR else LEAD_TRIPLE if kind < STRAIGHT else LEAD_CHAIN if kind < FOUR_SINGLES
            else LEAD_FOUR
        )
    if higher and not top and is_top(context, move.body - rank + highest_rank(higher), size):
        score += LEAD_COVERED
    if before == state.landlord and context.sizes[after] == size and kind <= PAIR:
        return score + FEED + FEED_RANK * rank
    if not top and kind <= PAIR and (
        (context.sizes[after] == size and before != state.landlord)
        or (context.sizes[before] == size and after != state.landlord)
    ):
        score += (RISK + RISK_RANK * (rank - KING)) // size
    return score


cdef inline int score_reply(const SeatContext* context, Move move, bint top, int weak) noexcept nogil:
    cdef const State* state = context.state
    cdef int after = next_seat(state, state.turn), rank = rank_of(move.body), size = size_of(move.cards), score = 0
    cdef bint foe_follows = not same_side(state, after, state.turn)
    if foe_follows and context.sizes[after] == size and not is_top(context, state.last, size):
        score += BLOCK_RISK * (rank - rank_of(state.last))
    if after == state.landlord and kind_of(move.body) <= PAIR:
        score += BLOCK_RANK * (rank - rank_of(state.last))
    if same_side(state, state.last_by, state.turn):
        return score + (OVERTAKE if foe_follows else OVERTAKE_LAST) + OVERTAKE_URGENT // context.sizes[state.last_by]
    return (
        score + TAKE + TAKE_URGENT // context.sizes[state.last_by] + TAKE_TOP * top + TAKE_WEAK * weak
        + (TAKE_AS_LANDLORD if state.turn == state.landlord else TAKE_FIRST * (after != state.landlord))
        + (TAKE_BOMB if is_bomb(move.body) else TAKE_LONG * (size > 2))
    )


cdef inline int score_play(const SeatContext* context, Move move) noexcept nogil:
    cdef Cards rest = context.state.hands[context.state.turn] - move.cards
    if not move.cards:
        return 0
    if not rest:
        return GOES_OUT
    cdef const Splits* splits = &profile_of(context.cache, rest, context.rules).splits
    cdef bint top = is_top(context, move.body, size_of(move.cards))
    cdef int weak = count_weak(context, splits)
    cdef int score = SPLIT_WEIGHT * (context.cost - splits.best[0].cost)
    score += RUNS_OUT if top and weak <= 1 else LEAVES_TOPS * (not weak)
    if context.state.last == NO_BODY:
        return score + score_lead(context, move, top)
    return score + score_reply(context, move, top, weak)


cdef inline Move best_play(const SeatContext* context, const Move* moves, const Move* end) noexcept nogil:
    """The first with the highest score."""
    cdef Move best = moves[0]
    cdef int score, highest = -GOES_OUT
    while moves < end:
        score = score_play(context, moves[0])
        if score > highest:
            best, highest = moves[0], score
        moves += 1
    return best


cdef inline int best_bid(const GameState* game, const GameRules* rules) noexcept nogil:
    cdef int bid
    for bid in range(last_bid_id(rules), 0, -1):
        if may_bid(game, bid, rules) and score_bid(game, bid) > 0:
            return bid
    return 0


# Profiles for one decision, without the heap.
cdef struct ProfileBuffer:
    Profiles cache
    Profile slots[1 << CACHE_BITS]


cdef inline Profiles* empty_cache(ProfileBuffer* buffer) noexcept nogil:
    cdef int slot
    for slot in range(1 << CACHE_BITS):
        buffer.slots[slot].key = ~(<Cards>0)
    buffer.cache = Profiles(&buffer.slots[0], CACHE_BITS, 0)
    return &buffer.cache


cdef inline int greedy_action(const GameState* game, const GameRules* rules) noexcept nogil:
    """The action id for the seat to move, in a game that isn't over."""
    cdef Move moves[MAX_MOVES]
    cdef SeatContext context
    cdef ProfileBuffer buffer
    if game.phase != PLAYING:
        return rules.actions.pass_id + best_bid(game, rules)
    cdef Move* end = generate_with_pass(moves, game.state.hands[game.state.turn], game.state.last, &rules.plays)
    if end - moves > 1:
        load_seat(&context, game, rules, empty_cache(&buffer))
        moves[0] = best_play(&context, moves, end)
    return id_of(rules.actions, moves[0].cards, moves[0].body)
