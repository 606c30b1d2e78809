"""The moves of an open position, in the order in which the greedy bot likes them."""

from libc.stdlib cimport qsort

from ddz_core.base.cards cimport size_of
from ddz_core.bots.greedy cimport ProfileBuffer, SeatContext, empty_cache, score_play
from ddz_core.eval.profiles cimport profile_of
from ddz_core.eval.weights cimport check_unfinished
from ddz_core.game.position cimport Position
from ddz_core.game.position_state cimport State, next_seat, same_side
from ddz_core.plays.movegen cimport MAX_MOVES, generate_with_pass
from ddz_core.plays.moves cimport NO_BODY, Move
from ddz_core.plays.play cimport play_of

cdef struct Scored:
    int score
    int index


cdef int best_first(const void* one, const void* other) noexcept nogil:
    cdef const Scored* a = <const Scored*>one
    cdef const Scored* b = <const Scored*>other
    return b.score - a.score if a.score != b.score else a.index - b.index


cdef State with_three_seats(const State* state) noexcept:
    """The bot knows only that game. Against one foe, it is a landlord both of whose foes have that hand."""
    cdef State three = state[0]
    if state.players == 2:
        three.players, three.landlord, three.turn = 3, 0, 0
        three.hands[0] = state.hands[state.turn]
        three.hands[1] = three.hands[2] = state.hands[next_seat(state, state.turn)]
        three.last_by = 0 if state.last == NO_BODY else 2
    return three


def natural_order(Position position not None):
    """Each legal move, with a number that it shares with those that differ from it only in their kickers."""
    check_unfinished(position)
    cdef State state = with_three_seats(&position.state)
    cdef Move moves[MAX_MOVES]
    cdef Scored order[MAX_MOVES]
    cdef SeatContext context
    cdef ProfileBuffer buffer
    cdef int seat, at
    context.state, context.rules = &state, &position._rules.switches
    cdef int count = generate_with_pass(moves, state.hands[state.turn], state.last, context.rules) - moves
    if count == 1:
        return [(play_of(moves[0].cards, moves[0].body), moves[0].body)]
    context.cache = empty_cache(&buffer)
    context.cost = profile_of(context.cache, state.hands[state.turn], context.rules).splits.best[0].cost
    context.unseen = position.state.hands[0] + position.state.hands[1] + position.state.hands[2]
    context.unseen -= state.hands[state.turn]
    context.longest_foe = 0
    for seat in range(3):
        context.sizes[seat] = size_of(state.hands[seat])
        if not same_side(&state, seat, state.turn):
            context.longest_foe = max(context.longest_foe, context.sizes[seat])
    for at in range(count):
        order[at] = Scored(score_play(&context, moves[at]), at)
    qsort(order, count, sizeof(Scored), best_first)
    cdef list ranked = []
    for at in range(count):
        move = moves[order[at].index]
        ranked.append((play_of(move.cards, move.body), move.body))
    return ranked
