# The evaluator's inputs: a few dozen indexes into its rows. They count what beats what, never naming a rank.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint64_t

from ddz_core.base.cards cimport RANK_COUNT, Cards, Ranks, at_least, card, count_ranks, lowest_rank, ranks_from
from ddz_core.base.checks cimport check
from ddz_core.base.simd cimport Lanes, fill, from_above, lane, minus, plus, smaller, spread, unpack
from ddz_core.eval.context cimport EvalContext, spare_doublings
from ddz_core.eval.node cimport ANY_PLAYS, Node, has_goal, may_beat, side_of
from ddz_core.eval.profiles cimport Profile, cards_of_key
from ddz_core.eval.splits cimport Split, Splits
from ddz_core.game.position_state cimport State
from ddz_core.plays.movegen cimport higher_bodies
from ddz_core.plays.moves cimport (
    BOMB, NO_BODY, PAIR, SINGLE, STRAIGHT, TRIPLE, TRIPLE_PAIR, Body, beats, kind_of, rank_of,
)

cdef enum:
    # A situation has layers of its own: with three players the mover and the trick's owner, with two a lead or not.
    SITUATIONS = 11
    # There is a network for the plain game, and for each kind of goal one for each side. With two players, the first
    # side is the mover's.
    NETWORKS = 5
    MAX_FEATURES = 15 + 54 + 3 * 5 + 1 + 8  # ranks, plays, what each hand adds, the trick, and the goal

# The first row of each block. Those before ROLE_ROWS repeat for each role: three seats, then the mover
# and the other of two. "A" is the next seat and "B" the one after.
cdef enum:
    SINGLE_ROWS = 0  # a single of the best split: how many cards of A and of B beat it
    PAIR_ROWS = SINGLE_ROWS + 8 * 8  # a low pair: how many pairs do
    HIGH_PAIR_ROWS = PAIR_ROWS + 5 * 5  # a high pair: how many cards do
    LONG_ROWS = HIGH_PAIR_ROWS + 6 * 6  # a long play: its group of kinds, and whether A and B beat it
    BOMB_ROWS = LONG_ROWS + 4 * 4
    SIZE_ROWS = BOMB_ROWS + 4
    PLAYS_ROWS = SIZE_ROWS + 21
    MARGIN_ROWS = PLAYS_ROWS + 16
    FORCED_ROWS = MARGIN_ROWS + 10
    REPLY_ROWS = FORCED_ROWS + 10  # how many of the other side's plays beat its lowest whole single or pair in reply
    ROLE_ROWS = REPLY_ROWS + 2 * 8
    RANK_ROWS = 5 * ROLE_ROWS  # a rank in play: the players, its place from the top, and each hand's count
    TRICK_ROWS = RANK_ROWS + 2 * RANK_COUNT * 125  # the situation, the group of kinds, and each other hand's replies
    PLAIN_ROWS = TRICK_ROWS + SITUATIONS * 5 * 25
    LIMIT_ROWS = PLAIN_ROWS  # the plays left
    SPARE_ROWS = LIMIT_ROWS + 16  # a seat under a limit: its spare plays at most, and in its best split
    RUNNER_ROWS = SPARE_ROWS + 3 * 10 * 3  # the same seat's spare plays, with its margin
    DUE_ROWS = RUNNER_ROWS + 3 * 10 * 5  # the doublings due, the spare ones, and the chance of a spring
    HIGHER_BOMB_ROWS = DUE_ROWS + 4 * 3 * 3  # a seat that is to bomb: its bombs, and the foes' above its lowest
    ROWS = HIGHER_BOMB_ROWS + 3 * 3 * 3

cdef struct Features:
    uint16_t rows[MAX_FEATURES]
    uint8_t count
    uint8_t situation
    uint8_t network

# By seat and rank, how many of that hand's cards and pairs are higher, up to 7 and 4.
cdef struct Higher:
    int8_t cards[3][16]
    int8_t pairs[3][16]


cdef inline Lanes times_five(Lanes lanes) noexcept nogil:
    cdef Lanes twice = plus(lanes, lanes)
    return plus(plus(twice, twice), lanes)


cdef inline uint16_t* add_ranks(uint16_t* out, const EvalContext* context, const Node* node, int first) noexcept nogil:
    cdef Cards ones = context.hands[first].hand, fives = context.hands[1 - first].hand
    cdef Cards third = context.hands[2].hand if context.hands[2] else 0
    cdef Ranks ranks = at_least(ones + fives + third, 1)
    cdef int row = RANK_ROWS + 125 * ((node.state.players - 2) * RANK_COUNT + count_ranks(ranks)), rank
    cdef int8_t counts[16]  # the three hands' together, as digits in base 5
    unpack(counts, plus(spread(ones), times_five(plus(spread(fives), times_five(spread(third))))))
    while ranks:
        rank = lowest_rank(ranks)
        ranks &= ranks - 1
        row -= 125
        out[0] = row + counts[rank]
        out += 1
    return out


cdef inline uint16_t* add_split(
    uint16_t* out, int role, const Split* split, const State* state, const Higher* higher, int a, int b
) noexcept nogil:
    cdef Cards cards = split.singles
    cdef uint64_t long_plays = split.long_plays
    cdef Body play
    cdef int rank, kind
    while cards:
        rank = lowest_rank(cards)
        cards -= card(rank)
        out[0] = role + SINGLE_ROWS + 8 * higher.cards[a][rank] + higher.cards[b][rank]
        out += 1
    cards = split.pairs
    while cards:
        rank = lowest_rank(cards)
        cards &= cards - 1
        if higher.cards[a][rank] + higher.cards[b][rank] < 6:
            out[0] = role + HIGH_PAIR_ROWS + 6 * higher.cards[a][rank] + higher.cards[b][rank]
        else:
            out[0] = role + PAIR_ROWS + 5 * higher.pairs[a][rank] + higher.pairs[b][rank]
        out += 1
    while long_plays:
        play = <Body>long_plays
        long_plays >>= 16
        kind = kind_of(play)
        out[0] = (
            role + LONG_ROWS + 4 * ((kind > TRIPLE) + (kind > TRIPLE_PAIR) + (kind > STRAIGHT))
            + 2 * (higher_bodies(state.hands[a], play) != 0) + (higher_bodies(state.hands[b], play) != 0)
        )
        out += 1
    out[0] = role + BOMB_ROWS + min(split.bombs, 3)
    return out + (split.bombs > 0)


cdef inline int replies_of(const Profile* hand, Body last, const Higher* higher, int seat) noexcept nogil:
    """0 to 4. To a long play: none, one that breaks the best split, or one that doesn't."""
    if kind_of(last) == SINGLE:
        return min(higher.cards[seat][rank_of(last)], 4)
    if kind_of(last) == PAIR:
        return higher.pairs[seat][rank_of(last)]
    if not hand or not may_beat(cards_of_key(hand.key), last):
        return 0
    cdef uint64_t long_plays = hand.splits.best[0].long_plays
    while long_plays and not beats(<Body>long_plays, last):
        long_plays >>= 16
    return 2 if long_plays else 1


cdef inline int cheapest_reply(const Split* split, Body last, const Higher* higher, int seat) noexcept nogil:
    """0 if the split has no reply to a single or pair, else 1 to 7 by how many of the other side's beat it."""
    cdef Ranks replies = at_least(split.pairs if kind_of(last) == PAIR else split.singles, 1)
    cdef int other, beaten_by = 0
    replies &= ranks_from(rank_of(last) + 1)
    if not replies:
        return 0
    cdef int rank = lowest_rank(replies)
    for other in range(3):
        if side_of(other) != side_of(seat):
            beaten_by += higher.pairs[other][rank] if kind_of(last) == PAIR else higher.cards[other][rank]
    return 1 + min(beaten_by, 6)


cdef inline uint16_t* add_limit(uint16_t* out, const EvalContext* context, const Node* node, int side) noexcept nogil:
    cdef const Splits* splits
    cdef int seat, spare, left = node.plays_left[side]
    out[0] = LIMIT_ROWS + min(max(left, 0), 15)
    out += 1
    for seat in range(side, node.state.players if side else 1):
        splits = &context.hands[seat].splits
        spare = 10 * seat + min(max(left - splits.fewest_plays, -2), 7) + 2
        out[0] = SPARE_ROWS + 3 * spare + min(splits.best[0].plays - splits.fewest_plays, 2)
        out[1] = RUNNER_ROWS + 5 * spare + min(-1 - node.margins[seat], 4)
        out += 2
    return out


cdef inline uint16_t* add_due(uint16_t* out, const EvalContext* context, const Node* node, int side) noexcept nogil:
    cdef int seat, other, higher, spare = spare_doublings(context, node, side)
    cdef Ranks bombs
    for seat in range(side, node.state.players if side else 1):
        bombs, higher = context.hands[seat].bombs, 0
        for other in range(node.state.players if bombs else 0):
            if side_of(other) != side:
                higher += count_ranks(context.hands[other].bombs & ranks_from(lowest_rank(bombs)))
        out[0] = HIGHER_BOMB_ROWS + 9 * seat + 3 * min(count_ranks(bombs), 2) + min(higher, 2)
        out += 1
    out[0] = DUE_ROWS + 9 * (min(node.due[side], 4) - 1) + 3 * min(max(spare, 0), 2) + node.spring
    return out + 1


cdef inline uint16_t* add_goal(
    uint16_t* out, Features* features, const EvalContext* context, const Node* node
) noexcept nogil:
    """Chooses the network, too. Where a side has both kinds of goal, its limit on plays matters more."""
    cdef int side = node.plays_left[1] != ANY_PLAYS or node.due[1] > 0
    cdef bint has_limit = node.plays_left[side] != ANY_PLAYS
    features.network = (1 if has_limit else 3) + (side if node.state.players == 3 else side ^ node.state.turn)
    if has_limit:
        out = add_limit(out, context, node, side)
    return add_due(out, context, node, side) if node.due[side] else out


cdef inline void find_features(Features* features, const EvalContext* context, const Node* node) noexcept nogil:
    """For the position last loaded, which neither side surely wins."""
    cdef const State* state = &node.state
    cdef const Profile* hand
    cdef bint three = state.players == 3
    cdef int first = 0 if three else state.turn, kind = kind_of(state.last), seat, role
    cdef uint16_t* out = add_ranks(features.rows, context, node, first)
    cdef Higher higher
    unpack(higher.cards[2], fill(0))
    unpack(higher.pairs[2], fill(0))
    for seat in range(state.players):
        hand = context.hands[seat]
        unpack(higher.cards[seat], smaller(from_above(hand.cards_from), fill(7)))
        unpack(higher.pairs[seat], smaller(
            minus(fill(lane(hand.pairs_below, 15)), from_above(hand.pairs_below)), fill(4)
        ))

    for seat in range(state.players):
        hand = context.hands[seat]
        role = ROLE_ROWS * (seat if three else 3 + (seat != first))
        out = add_split(
            out, role, &hand.splits.best[0], state, &higher,
            (seat + 1) % 3 if three else 1 - seat, (seat + 2) % 3 if three else 2,
        )
        out[0] = role + SIZE_ROWS + hand.size
        out[1] = role + PLAYS_ROWS + min(hand.splits.fewest_plays, 15)
        out[2] = role + MARGIN_ROWS + min(-1 - node.margins[seat], 9)
        out[3] = role + FORCED_ROWS + min(lane(hand.forced_singles, 15), 9)
        out += 4
        if kind <= PAIR and seat != state.last_by:
            out[0] = role + REPLY_ROWS + 8 * kind + cheapest_reply(&hand.splits.best[0], state.last, &higher, seat)
            out += 1

    features.situation = 3 * state.turn + state.last_by if three else 9 + (state.last != NO_BODY)
    if state.last != NO_BODY:
        seat = 3 - state.turn - state.last_by
        out[0] = (
            TRICK_ROWS + 25 * (5 * features.situation + min(kind, TRIPLE) + (kind > TRIPLE_PAIR) + (kind >= BOMB))
            + 5 * replies_of(context.hands[state.turn], state.last, &higher, state.turn)
            + replies_of(context.hands[seat], state.last, &higher, seat)
        )
        out += 1
    features.network = 0
    if has_goal(node):
        out = add_goal(out, features, context, node)
    check(out - features.rows <= MAX_FEATURES)
    features.count = out - features.rows
