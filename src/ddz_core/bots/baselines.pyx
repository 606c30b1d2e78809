"""The bots that don't search."""

from libc.stdint cimport uint64_t

from ddz_core.bots.bid_heuristic cimport score_bid
from ddz_core.bots.root_moves cimport Choices, list_choices, ranked, read_view, rng_of
from ddz_core.bots.greedy cimport Notes, Outlook, blank_notes, greedy_action, look_from, score_play
from ddz_core.game.game cimport View
from ddz_core.game.game_state cimport BIDDING
from ddz_core.base.rng cimport Rng, below
from ddz_core.game.actions cimport move_of


cdef int draw_choice(Choices* choices, View view, uint64_t seed) noexcept:
    cdef Rng rng = rng_of(&view.match, seed)
    list_choices(choices, view)
    return below(&rng, choices.count)


def random_move(view, uint64_t seed):
    cdef View seen = read_view(view)
    cdef Choices choices
    cdef int drawn = draw_choice(&choices, seen, seed)
    return move_of(choices.ids[drawn], &seen.rule_set)


def random_values(view, uint64_t seed):
    cdef View seen = read_view(view)
    cdef Choices choices
    cdef int at, drawn = draw_choice(&choices, seen, seed)
    for at in range(choices.count):
        choices.values[at] = at == drawn
    return ranked(&choices, seen, 1)


def greedy_move(view):
    cdef View seen = read_view(view)
    return move_of(greedy_action(&seen.match, &seen.rule_set), &seen.rule_set)


def greedy_values(view):
    cdef View seen = read_view(view)
    cdef Choices choices
    cdef Outlook outlook
    cdef Notes notes
    cdef int at
    list_choices(&choices, seen)
    if seen.match.phase == BIDDING:
        for at in range(choices.count):
            choices.values[at] = score_bid(
                seen.match.state.hands[seen.seat], choices.ids[at] - seen.rule_set.actions.pass_id
            )
    else:
        look_from(&outlook, &seen.match, &seen.rule_set, blank_notes(&notes))
        for at in range(choices.count):
            choices.values[at] = score_play(&outlook, seen.rule_set.actions.moves[choices.ids[at]])
    return ranked(&choices, seen, 1)
