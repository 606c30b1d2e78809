# The moves that the search has to try. Seat 0 is the landlord.

from libc.stdint cimport int8_t
from libc.string cimport memset

from ddz_core.base.cards cimport (
    RANK_COUNT, Cards, Ranks, at_least, card, count_of, highest_rank, holds, lowest_rank, ranks_from, run_of,
    run_starts,
)
from ddz_core.base.checks cimport check
from ddz_core.eval.chains cimport exactly, loose_ranks
from ddz_core.eval.context cimport EvalContext, must_keep_bombs
from ddz_core.eval.node cimport ANY_PLAYS, Node, side_of, wins_by_going_out
from ddz_core.eval.shortcuts cimport EQUIVALENT_CARDS, FEWEST_PLAYS, LOWEST_KICKERS, SPARE_KICKERS
from ddz_core.eval.splits cimport bombs_of, without_bombs
from ddz_core.game.position_state cimport State
from ddz_core.plays.movegen cimport body_width, generate_with_pass, kicker_width
from ddz_core.plays.moves cimport (
    MIN_PLANE, NO_BODY, TRIPLE_PAIR, TRIPLE_SINGLE, Body, Move, PlayRules, beats, is_bomb, kind_of, length_of, rank_of,
)
from ddz_core.plays.play_floors cimport may_fit

cdef enum:
    GOES_OUT = -1  # in place of a count of moves

# A rank is loose if no chain or rocket of its hand contains it. For each loose rank, these give the next
# lower loose rank of the same count, or -1.
cdef struct Twins:
    int8_t equivalent[RANK_COUNT]  # with no other player's card from the one rank to the other
    int8_t weaker[RANK_COUNT]  # with no partner's card


cdef inline Ranks partner_ranks(const State* state) noexcept nogil:
    return at_least(state.hands[3 - state.turn], 1) if state.turn else 0


cdef inline bint takes_one_kicker(Cards hand) noexcept nogil:
    """Whether the hand has no four and no plane. Then a kicker never has to differ from another, and so any card can
    stand in for a lower loose single, and any two of a rank for a lower loose pair: they beat as much, and serve as
    the same kicker.
    """
    return not at_least(hand, 4) and not run_starts(at_least(hand, 3), MIN_PLANE)


cdef inline bint find_twins(Twins* twins, const State* state, int shortcuts) noexcept nogil:
    """Whether there are any."""
    cdef Cards hand = state.hands[state.turn]
    cdef Ranks loose = loose_ranks(hand)
    cdef Ranks others = at_least(state.hands[0] + state.hands[1] + state.hands[2] - hand, 1)
    cdef Ranks partner = partner_ranks(state)
    cdef Ranks span
    cdef int8_t latest[5]
    cdef int rank, lower
    cdef bint found = False
    memset(latest, -1, sizeof(latest))
    memset(twins, -1, sizeof(Twins))
    while loose:
        rank = lowest_rank(loose)
        loose &= loose - 1
        lower = latest[count_of(hand, rank)]
        latest[count_of(hand, rank)] = rank
        if lower < 0:
            continue
        span = run_of(lower, rank - lower + 1)
        if shortcuts & EQUIVALENT_CARDS and not span & others:
            twins.equivalent[rank] = lower
            found = True
        if shortcuts & LOWEST_KICKERS and not span & partner:
            twins.weaker[rank] = lower
            found = True
    return found


cdef inline bint is_needless(Move move, const Twins* twins, Cards hand, Body last) noexcept nogil:
    """Whether the same move with a lower twin is at least as good. That one comes earlier in id order.

    Equivalent cards: a player never has to beat its own play, so two loose ranks of one count that every
    other card compares with alike can trade places.

    Lowest kickers: using up the lower twin leaves the same hand but for one loose rank, which is higher.
    That hand can copy any strategy of the other: each play beats as much, and the other side beats it no
    more often. A partner's card in between would spoil this, since a partner may want to overtake.
    """
    cdef int kind = kind_of(move.body), rank = rank_of(move.body)
    cdef int twin = twins.equivalent[rank]
    if twin >= 0 and not count_of(move.cards, twin) and (last == NO_BODY or beats(move.body - rank + twin, last)):
        return True
    if not kicker_width(kind):
        return False
    cdef Cards kickers = move.cards - run_of(rank, length_of(move.body)) * body_width(kind)
    cdef Ranks ranks = at_least(kickers, 1)
    while ranks:
        rank = lowest_rank(ranks)
        ranks &= ranks - 1
        twin = twins.equivalent[rank]
        if twin < 0 and count_of(kickers, rank) == count_of(hand, rank):
            twin = twins.weaker[rank]
        if twin >= 0 and not count_of(move.cards, twin):
            return True
    return False


cdef inline Move* drop_dear_kickers(Move* out, const Move* end, const State* state) noexcept nogil:
    """Spare kickers: a triple takes a lower loose single or pair before it takes cards of any higher rank.

    The cards that this saves can stand in for the loose ones in any strategy, unless a partner has a card in between.
    Worked: from 4 777 99, the play 777+4 keeps 99, which can do all that the 4 and the 9 left by 777+9 can.
    """
    cdef Cards hand = state.hands[state.turn], triple
    cdef Ranks loose = loose_ranks(hand), partner = partner_ranks(state), lower
    cdef const Move* move = out
    cdef int kind, rank
    while move < end:
        kind, lower = kind_of(move.body), 0
        if TRIPLE_SINGLE <= kind <= TRIPLE_PAIR:
            triple = 3 * card(rank_of(move.body))
            rank = lowest_rank(move.cards - triple)
            lower = loose & exactly(hand, kicker_width(kind)) & ~ranks_from(rank)
        out[0] = move[0]
        out += not (
            lower and takes_one_kicker(hand - triple)
            and not partner & ranks_from(highest_rank(lower)) & ~ranks_from(rank + 1)
        )
        move += 1
    return out


cdef inline Move* moves_to_try(Move* out, const State* state, const PlayRules* rules, int shortcuts) noexcept nogil:
    """The legal moves, less the needless ones. Returns their end."""
    cdef Cards hand = state.hands[state.turn]
    cdef Move* end = generate_with_pass(out, hand, state.last, rules)
    cdef Move* move = out
    cdef Twins twins
    check(state.landlord == 0 and end > out)
    if end - out > 2 and shortcuts & SPARE_KICKERS and at_least(hand, 3):
        end = drop_dear_kickers(out, end, state)
    if end - out <= 2 or not find_twins(&twins, state, shortcuts):
        return end
    while move < end:
        out[0] = move[0]
        out += not (move.cards and is_needless(move[0], &twins, hand, state.last))
        move += 1
    return out


cdef inline int drop_broken_bombs(Move* moves, int count, Cards hand, const EvalContext* context) noexcept nogil:
    """For a hand that must keep its bombs: any other use of their cards loses. Returns how many moves are left."""
    cdef Cards others = without_bombs(hand, bombs_of(hand, &context.rules))
    cdef int at, kept = 0
    for at in range(count):
        moves[kept] = moves[at]
        kept += is_bomb(moves[at].body) or holds(others, moves[at].cards)
    return kept


cdef inline int list_moves(Move* moves, const EvalContext* context, const Node* node) noexcept nogil:
    """The moves to try that leave the mover some cards, and how many. Or GOES_OUT, with a move that wins at once."""
    cdef Cards hand = node.state.hands[node.state.turn]
    cdef int at, count = 0, mover = side_of(node.state.turn)
    for at in range(moves_to_try(moves, &node.state, &context.rules, context.shortcuts) - moves):
        if moves[at].cards != hand:
            moves[count] = moves[at]
            count += 1
        elif wins_by_going_out(node, moves[at].body):
            moves[0] = moves[at]
            return GOES_OUT
    if node.due[mover] and must_keep_bombs(context, node, mover):
        return drop_broken_bombs(moves, count, hand, context)
    return count


cdef inline int drop_slow_moves(Move* moves, int count, const EvalContext* context, const Node* node) noexcept nogil:
    """Drops the plays that plainly leave the mover's side too slow for its limit. Returns how many moves are left.

    The bounds would refute them too, but only after making a profile of each hand.
    """
    cdef const State* state = &node.state
    cdef int at, kept = 0, left = node.plays_left[side_of(state.turn)]
    if left == ANY_PLAYS or not context.shortcuts & FEWEST_PLAYS:
        return count
    if state.turn and state.players == 3 and may_fit(state.hands[3 - state.turn], left - 1):
        return count
    for at in range(count):
        moves[kept] = moves[at]
        kept += not moves[at].cards or may_fit(state.hands[state.turn] - moves[at].cards, left - 1)
    return kept
