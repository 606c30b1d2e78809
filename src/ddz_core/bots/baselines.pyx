"""The bots that don't search."""

from libc.stdint cimport uint64_t

from ddz_core.base.rng cimport Rng, below
from ddz_core.bots.bid_heuristic cimport score_bid
from ddz_core.bots.greedy cimport ProfileBuffer, SeatContext, empty_cache, greedy_action, load_seat, score_play
from ddz_core.bots.root_moves cimport RootMoves, list_root_moves, ranked, read_view, rng_of
from ddz_core.game.actions cimport move_of
from ddz_core.game.game cimport View
from ddz_core.game.game_state cimport PLAYING


cdef int draw_move(RootMoves* root_moves, View view, uint64_t seed) noexcept:
    cdef Rng rng = rng_of(&view.data, seed)
    list_root_moves(root_moves, view)
    return below(&rng, root_moves.count)


def random_move(view, uint64_t seed):
    cdef View seen = read_view(view)
    cdef RootMoves root_moves
    cdef int drawn = draw_move(&root_moves, seen, seed)
    return move_of(root_moves.ids[drawn], &seen.rule_set)


def random_values(view, uint64_t seed):
    cdef View seen = read_view(view)
    cdef RootMoves root_moves
    cdef int at, drawn = draw_move(&root_moves, seen, seed)
    for at in range(root_moves.count):
        root_moves.values[at] = at == drawn
    return ranked(&root_moves, seen, 1)


def greedy_move(view):
    cdef View seen = read_view(view)
    return move_of(greedy_action(&seen.data, &seen.rule_set), &seen.rule_set)


def greedy_values(view):
    cdef View seen = read_view(view)
    cdef RootMoves root_moves
    cdef SeatContext context
    cdef ProfileBuffer buffer
    cdef int at
    list_root_moves(&root_moves, seen)
    if seen.data.phase != PLAYING:
        for at in range(root_moves.count):
            root_moves.values[at] = score_bid(&seen.data, root_moves.ids[at] - seen.rule_set.actions.pass_id)
    else:
        load_seat(&context, &seen.data, &seen.rule_set, empty_cache(&buffer))
        for at in range(root_moves.count):
            root_moves.values[at] = score_play(&context, seen.rule_set.actions.moves[root_moves.ids[at]])
    return ranked(&root_moves, seen, 1)
