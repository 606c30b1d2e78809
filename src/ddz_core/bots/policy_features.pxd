# The policy network's inputs: what the seat to move knows, and for each move what it does and leaves.
#
# They read that seat's hand and the public fields alone, so a game and its infoset give the same rows.

from libc.stdint cimport int8_t, uint64_t

from ddz_core.base.cards cimport (
    JOKERS, RANK_COUNT, Cards, at_least, card, count_of, count_ranks, highest_rank, lowest_rank, size_of,
)
from ddz_core.base.simd cimport count_below, fill, from_above, lane, minus, unpack
from ddz_core.bots.greedy cimport SeatContext, count_weak, is_top
from ddz_core.bots.mlp cimport Row
from ddz_core.bots.replay cimport (
    BID_WORDS, BOMBS, GROUPS, LONG_PLAYS, PASSES, TRIPLES, Replay, best_word, group_of, next_move, role_of,
    start_replay,
)
from ddz_core.eval.profiles cimport Profile, profile_of
from ddz_core.eval.splits cimport Split
from ddz_core.game.doubling cimport has_doubled
from ddz_core.game.game_state cimport BIDDING, DOUBLE, NO_SEAT, PLAYING, SEATS, GameRules, GameState
from ddz_core.game.infoset cimport known_to
from ddz_core.game.position_state cimport same_side
from ddz_core.game.scoring cimport may_spring
from ddz_core.plays.movegen cimport higher_bodies
from ddz_core.plays.moves cimport NO_BODY, PAIR, PASS, SINGLE, Body, Move, kind_of, rank_of

cdef enum:
    POLICY_HEADS = 11  # the mover's role and that of the trick's owner; then the bidding and the doubling
    MAX_SEAT_ROWS = 120
    TOP_RANKS = 6
    MAX_MOVE_ROWS = 48

# The first row of each block. All repeat for each role, and once more for what is said before the first lead. The
# other seats are "next" and "previous". A play's "beaters" are the unseen plays of its shape that are higher.
cdef enum:
    # Of the seat:
    HELD_ROWS = 0  # a rank, how many it holds, and how many are unseen
    PLAYED_ROWS = HELD_ROWS + RANK_COUNT * 25  # another seat, a rank, and how many of it that seat has played
    LEFT_ROWS = PLAYED_ROWS + 2 * RANK_COUNT * 4  # another seat's number of cards
    FEW_LEFT_ROWS = LEFT_ROWS + 2 * 21  # both, up to 6
    KITTY_ROWS = FEW_LEFT_ROWS + 6 * 6  # a rank that the landlord is known to hold
    PASSED_ROWS = KITTY_ROWS + RANK_COUNT  # another seat, on a foe or not, a group, and the lowest rank it passed on
    LED_ROWS = PASSED_ROWS + 2 * 2 * LONG_PLAYS * RANK_COUNT  # a seat's latest lead
    LATEST_ROWS = LED_ROWS + SEATS * PASSES * RANK_COUNT  # another seat's latest move
    WORD_ROWS = LATEST_ROWS + 2 * GROUPS * RANK_COUNT  # another seat's highest bid, and whether it doubled
    BAN_ROWS = WORD_ROWS + 2 * BID_WORDS * 2
    STAKE_ROWS = BAN_ROWS + PASS  # whether it plays for the score, and who may still make a spring
    TOP_ROWS = STAKE_ROWS + 8  # as HELD_ROWS, for the highest ranks in play, by their places
    UNSEEN_BOMB_ROWS = TOP_ROWS + TOP_RANKS * 25  # the fours and the rocket among the unseen, and whether shuffled
    TABLE_ROWS = UNSEEN_BOMB_ROWS + 5 * 2 * 2  # the play to beat: its group, its beaters, and its owner's cards
    # Of the hand that a move leaves, in its best split:
    SINGLES_ROWS = TABLE_ROWS + PASSES * 8 * 4  # a single's beaters
    PAIRS_ROWS = SINGLES_ROWS + 16  # a pair's beaters, and the cards that beat its cards
    LONGS_ROWS = PAIRS_ROWS + 8 * 6  # another play's group and beaters
    BOMBS_ROWS = LONGS_ROWS + 3 * 4
    COUNT_ROWS = BOMBS_ROWS + 4  # how many plays
    FORCED_SINGLES_ROWS = COUNT_ROWS + 16
    BEATABLE_ROWS = FORCED_SINGLES_ROWS + 10  # how many singles, pairs and other plays have beaters
    # Of a play or a pass:
    BODY_ROWS = BEATABLE_ROWS + 5 * 4 * 3  # its kind and rank
    TAKEN_ROWS = BODY_ROWS + (PASS + 1) * RANK_COUNT  # a rank, how many it takes, and how many it leaves
    BEATERS_ROWS = TAKEN_ROWS + RANK_COUNT * 16  # its group, its beaters, and whether the hand keeps a higher one
    THREAT_ROWS = BEATERS_ROWS + PASSES * 8 * 3  # its size against each other hand's
    REFUSED_ROWS = THREAT_ROWS + 3 * 16 * 2  # its group, and whether each other seat has passed on a foe's like it
    GAP_ROWS = REFUSED_ROWS + LONG_PLAYS * 3 * 3  # the beaters that it rises over
    WEAK_ROWS = GAP_ROWS + 2 * 12  # the fewest beatable plays that it leaves, and whether it is beatable itself
    COST_ROWS = WEAK_ROWS + 8 * 3  # what it adds to the cost of the split
    REST_ROWS = COST_ROWS + 24  # the cards that it leaves
    # Of a bid:
    BID_ROWS = REST_ROWS + 21  # with the highest so far
    TURN_ROWS = BID_ROWS + BID_WORDS * 9  # with the kind of bidding and its place there, or the doubler's role
    POLICY_ROLE_ROWS = TURN_ROWS + BID_WORDS * 4 * 7
    POLICY_ROWS = 4 * POLICY_ROLE_ROWS

# The seat to move.
cdef struct Mover:
    SeatContext context
    int first_row
    int head
    int8_t beaters[2][16]  # of a single and a pair, by rank
    int8_t passed_on[2 * 2 * LONG_PLAYS]  # the lowest rank, as in PASSED_ROWS; RANK_COUNT if there is none
    Body leads[SEATS]  # the latest of the next seat, of the previous one, and its own


cdef inline void recall_history(Mover* mover, const GameState* game, const GameRules* rules) noexcept nogil:
    cdef Replay replay
    cdef int seat, at, group
    unpack(mover.passed_on, fill(RANK_COUNT))
    mover.leads[0] = mover.leads[1] = mover.leads[2] = NO_BODY
    start_replay(&replay, game)
    while next_move(&replay, game, rules):
        seat = (replay.state.turn + 2 * SEATS - 1 - game.state.turn) % SEATS
        group = group_of(replay.state.last)
        if group == PASSES:
            mover.leads[seat] = replay.move.body
        elif not replay.move.cards and seat < 2 and group < LONG_PLAYS:
            at = (2 * seat + same_side(&replay.state, replay.state.turn, replay.state.last_by)) * LONG_PLAYS + group
            mover.passed_on[at] = min(mover.passed_on[at], rank_of(replay.state.last))


cdef inline void load_mover(Mover* mover, const GameState* game, const GameRules* rules) noexcept nogil:
    """After `load_seat` on its context."""
    cdef Cards pairs = at_least(mover.context.unseen, 2)
    cdef int role = role_of(game, game.state.turn)
    if game.phase == PLAYING:
        mover.first_row = POLICY_ROLE_ROWS * role
        mover.head = SEATS * role + role_of(game, game.state.last_by)
        recall_history(mover, game, rules)
    else:
        mover.first_row = POLICY_ROLE_ROWS * NO_SEAT
        mover.head = SEATS * SEATS + game.phase
    unpack(mover.beaters[SINGLE], minus(
        fill(size_of(mover.context.unseen)), from_above(count_below(mover.context.unseen))
    ))
    unpack(mover.beaters[PAIR], minus(fill(count_ranks(pairs)), from_above(count_below(pairs))))


cdef inline int beaters_of(const Mover* mover, Body play) noexcept nogil:
    if kind_of(play) <= PAIR:
        return mover.beaters[kind_of(play)][rank_of(play)]
    return count_ranks(higher_bodies(mover.context.unseen, play)) if group_of(play) < BOMBS else 0


cdef inline Row* add_history(
    Row* out, const Mover* mover, const GameState* game, const GameRules* rules
) noexcept nogil:
    cdef int first = mover.first_row, at, left = mover.context.sizes[game.state.last_by]
    cdef Body body = game.state.last
    if body != NO_BODY:
        out[0] = first + TABLE_ROWS + 4 * (8 * group_of(body) + min(beaters_of(mover, body), 7)) + (
            (left > 1) + (left > 2) + (left > 6)
        )
        out += 1
    for at in range(2 * 2 * LONG_PLAYS):
        out[0] = first + PASSED_ROWS + RANK_COUNT * at + mover.passed_on[at]
        out += mover.passed_on[at] < RANK_COUNT
    for at in range(SEATS):
        body = mover.leads[at]
        out[0] = first + LED_ROWS + RANK_COUNT * (PASSES * at + group_of(body)) + rank_of(body)
        out += body != NO_BODY
    for at in range(min(game.move_count, 2)):
        body = rules.actions.moves[game.moves[game.move_count - 1 - at]].body
        out[0] = first + LATEST_ROWS + RANK_COUNT * (GROUPS * at + group_of(body)) + rank_of(body)
        out += 1
    return out


cdef inline Row* add_seat(
    Row* out, const Mover* mover, const GameState* game, const GameRules* rules, bint for_score
) noexcept nogil:
    """The rows that all its moves share."""
    cdef const SeatContext* context = &mover.context
    cdef Cards hand = game.state.hands[game.state.turn], cards = at_least(hand + context.unseen, 1)
    cdef int first = mover.first_row, place = count_ranks(cards), rank, counts, other, seat, few = 0
    while cards:
        rank = lowest_rank(cards)
        cards &= cards - 1
        place -= 1
        counts = 5 * count_of(hand, rank) + count_of(context.unseen, rank)
        out[0] = first + HELD_ROWS + 25 * rank + counts
        out[1] = first + TOP_ROWS + 25 * place + counts
        out += 1 + (place < TOP_RANKS)
    out[0] = first + UNSEEN_BOMB_ROWS + 4 * min(count_ranks(at_least(context.unseen, 4)), 4) + (
        2 * (context.unseen & JOKERS == JOKERS) + (rules.shuffle != 0)
    )
    out += 1
    for other in range(2):
        seat = (game.state.turn + 1 + other) % SEATS
        cards = at_least(game.played[seat], 1)
        while cards:
            rank = lowest_rank(cards)
            cards &= cards - 1
            out[0] = first + PLAYED_ROWS + 4 * (RANK_COUNT * other + rank) + count_of(game.played[seat], rank) - 1
            out += 1
        out[0] = first + LEFT_ROWS + 21 * other + context.sizes[seat]
        out[1] = first + WORD_ROWS + 2 * (BID_WORDS * other + best_word(game, seat)) + has_doubled(game, seat)
        out += 2
        few = 6 * few + min(context.sizes[seat], 6) - 1
    cards = known_to(game, game.state.turn)
    while cards:
        out[0] = first + KITTY_ROWS + lowest_rank(cards)
        cards -= card(lowest_rank(cards))
        out += 1
    if rules.plays.banned:
        for other in range(PASS):
            out[0] = first + BAN_ROWS + other
            out += rules.plays.banned >> other & 1
    if game.phase != PLAYING:
        return add_split(out, mover, profile_of(context.cache, hand, context.rules))
    out[0] = first + FEW_LEFT_ROWS + few
    out[1] = first + STAKE_ROWS + for_score * (4 + 2 * may_spring(game, rules, True) + may_spring(game, rules, False))
    return add_history(out + 2, mover, game, rules)


cdef inline Row* add_split(Row* out, const Mover* mover, const Profile* hand) noexcept nogil:
    cdef const Split* split = &hand.splits.best[0]
    cdef Cards cards = split.singles
    cdef uint64_t long_plays = split.long_plays
    cdef int first = mover.first_row, rank, beaters, singles = 0, pairs = 0, longs = 0
    while cards:
        rank = lowest_rank(cards)
        cards -= card(rank)
        beaters = mover.beaters[SINGLE][rank]
        out[0] = first + SINGLES_ROWS + min(beaters, 4 + beaters // 2, 15)
        out += 1
        singles += beaters > 0
    cards = split.pairs
    while cards:
        rank = lowest_rank(cards)
        cards &= cards - 1
        beaters = mover.beaters[PAIR][rank]
        out[0] = first + PAIRS_ROWS + 6 * min(beaters, 7) + min(mover.beaters[SINGLE][rank], 5)
        out += 1
        pairs += beaters > 0
    while long_plays:
        beaters = beaters_of(mover, <Body>long_plays)
        out[0] = first + LONGS_ROWS + 4 * (group_of(<Body>long_plays) - TRIPLES) + min(beaters, 3)
        out += 1
        longs += beaters > 0
        long_plays >>= 16
    out[0] = first + COUNT_ROWS + min(hand.splits.fewest_plays, 15)
    out[1] = first + FORCED_SINGLES_ROWS + min(lane(hand.forced_singles, 15), 9)
    out[2] = first + BEATABLE_ROWS + 12 * min(singles, 4) + 3 * min(pairs, 3) + min(longs, 2)
    out[3] = first + BOMBS_ROWS + min(split.bombs, 3)
    return out + 3 + (split.bombs > 0)


cdef inline int threat_of(int size, int cards_left) noexcept nogil:
    """Whether a hand is too small to follow a play, goes out on it, nearly does, or is far from that."""
    return (cards_left >= size) + (cards_left > size) + (cards_left > size + 2)


cdef inline int refusal_of(const Mover* mover, int other, Body play) noexcept nogil:
    """Whether that seat has passed on no foe's play of this group, on higher ones only, or on one as low."""
    cdef int lowest = mover.passed_on[2 * other * LONG_PLAYS + group_of(play)]
    return (lowest < RANK_COUNT) + (lowest <= rank_of(play))


cdef inline Row* add_play(Row* out, const Mover* mover, Move move) noexcept nogil:
    cdef const SeatContext* context = &mover.context
    cdef int first = mover.first_row, turn = context.state.turn, size = size_of(move.cards), rank, cover = 0
    cdef Cards rest = context.state.hands[turn] - move.cards, cards = at_least(move.cards, 1), higher
    cdef const Profile* left = profile_of(context.cache, rest, context.rules)
    cdef int group = group_of(move.body)
    cdef bint top = size and is_top(context, move.body, size)
    out[0] = first + BODY_ROWS + RANK_COUNT * kind_of(move.body) + rank_of(move.body)
    out[1] = first + REST_ROWS + left.size
    out[2] = first + WEAK_ROWS + 3 * min(count_weak(context, &left.splits), 7) + (size > 0) + top
    out = add_split(out + 3, mover, left)
    if not size:
        return out
    while cards:
        rank = lowest_rank(cards)
        cards &= cards - 1
        out[0] = first + TAKEN_ROWS + 16 * rank + 4 * (count_of(move.cards, rank) - 1) + count_of(rest, rank)
        out += 1
    higher = higher_bodies(rest, move.body) if group < BOMBS else 0
    if higher:
        cover = 1 + is_top(context, move.body - rank_of(move.body) + highest_rank(higher), size)
    out[0] = first + BEATERS_ROWS + 3 * (8 * group + min(beaters_of(mover, move.body), 7)) + cover
    out[1] = first + THREAT_ROWS + top + 2 * (
        16 * min(group, TRIPLES) + 4 * threat_of(size, context.sizes[(turn + 1) % SEATS])
        + threat_of(size, context.sizes[(turn + 2) % SEATS])
    )
    out[2] = first + COST_ROWS + min(max(left.splits.best[0].cost - context.cost + 16, 0) // 2, 23)
    if group >= LONG_PLAYS:
        return out + 3
    out[3] = first + REFUSED_ROWS + 9 * group + 3 * refusal_of(mover, 0, move.body) + refusal_of(mover, 1, move.body)
    if group > PAIR or context.state.last == NO_BODY:
        return out + 4
    out[4] = first + GAP_ROWS + 12 * group + min(
        beaters_of(mover, context.state.last) - beaters_of(mover, move.body), 11
    )
    return out + 5


cdef inline Row* add_move(
    Row* out, const Mover* mover, int action, const GameState* game, const GameRules* rules
) noexcept nogil:
    """The rows of one legal action."""
    cdef int word = min(action - rules.actions.pass_id, DOUBLE)  # a super double has no rows of its own
    if game.phase == PLAYING:
        return add_play(out, mover, rules.actions.moves[action])
    out[0] = mover.first_row + BID_ROWS + 9 * word + min(game.bid, 8)
    out[1] = mover.first_row + TURN_ROWS + 7 * (4 * word + (rules.bidding if game.phase == BIDDING else 3)) + (
        game.bid_count if game.phase == BIDDING else game.double_count
    )
    return out + 2
