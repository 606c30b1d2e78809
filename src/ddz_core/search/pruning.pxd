# The moves that the search has to try. Seat 0 is the landlord.

from libc.stdint cimport int8_t
from libc.string cimport memset

from ddz_core.base.cards cimport RANK_COUNT, Cards, Ranks, at_least, count_of, lowest_rank, run_of
from ddz_core.eval.chains cimport loose_ranks
from ddz_core.eval.shortcuts cimport EQUIVALENT_CARDS, LOWEST_KICKERS
from ddz_core.game.state cimport State
from ddz_core.plays.movegen cimport body_width, generate_with_pass, kicker_width
from ddz_core.plays.moves cimport NO_BODY, Body, Move, PlayRules, beats, kind_of, length_of, rank_of

# A rank is loose if no chain or rocket of its hand contains it. For each loose rank, these give the next
# lower loose rank of the same count, or -1.
cdef struct Twins:
    int8_t equivalent[RANK_COUNT]  # with no other player's card from the one rank to the other
    int8_t weaker[RANK_COUNT]  # with no partner's card


cdef inline bint find_twins(Twins* twins, const State* state, int shortcuts) noexcept nogil:
    """Whether there are any."""
    cdef Cards hand = state.hands[state.turn]
    cdef Ranks loose = loose_ranks(hand)
    cdef Ranks others = at_least(state.hands[0] + state.hands[1] + state.hands[2] - hand, 1)
    cdef Ranks partner = at_least(state.hands[3 - state.turn], 1) if state.turn else 0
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


cdef inline Move* moves_to_try(Move* out, const State* state, const PlayRules* rules, int shortcuts) noexcept nogil:
    """The legal moves, less the needless ones. Returns their end."""
    cdef Cards hand = state.hands[state.turn]
    cdef Move* end = generate_with_pass(out, hand, state.last, rules)
    cdef Move* move = out
    cdef Twins twins
    if end - out <= 2 or not find_twins(&twins, state, shortcuts):
        return end
    while move < end:
        out[0] = move[0]
        out += not (move.cards and is_needless(move[0], &twins, hand, state.last))
        move += 1
    return out
