"""Positions played to the end by the learned policy, for `ddz.batch.playouts`."""

from libc.stdint cimport int8_t, int32_t
from libc.stdlib cimport free
from libc.string cimport memset

from ddz_core.base.cards cimport DECK, size_of
from ddz_core.bots.networks cimport Networks
from ddz_core.bots.rollout cimport Rollouts, policy_action
from ddz_core.eval.context cimport EvalContext
from ddz_core.eval.profiles cimport reset_profiles
from ddz_core.game.actions cimport game_rules
from ddz_core.game.game_moves cimport make_move
from ddz_core.game.game_state cimport DEALT, KITTY, OVER, PLAYING, SEATS, GameRules, GameState
from ddz_core.game.position_rows cimport PositionRows, check_slice
from ddz_core.game.position_state cimport State
from ddz_core.game.table cimport share_out

from ddz_core.base.errors import ArgumentReason, PositionError
from ddz_core.game.errors import DealReason

cdef enum:
    PROFILE_BITS = 10


cdef bint join(GameState* game, const State* state, const GameRules* rules) noexcept nogil:
    """A game that has come to that position, if one can. Of the play to beat, the policy reads only the body."""
    cdef int[SEATS] counts
    cdef int seat
    memset(game, 0, sizeof(GameState))
    game.state, game.phase, game.bid, game.is_joined = state[0], PLAYING, 1, True
    for seat in range(SEATS):
        counts[seat] = DEALT + KITTY * (seat == state.landlord) - size_of(state.hands[seat])
        if counts[seat] < 0 or state.players != SEATS:
            return False
    share_out(game, DECK - state.hands[0] - state.hands[1] - state.hands[2], counts)
    game.moves[0], game.moves[1] = rules.actions.first_ids[state.last], rules.actions.pass_id
    game.move_count = (state.turn + SEATS - state.last_by) % SEATS
    return True


def play_rows(
    Networks networks not None, PositionRows rows not None, int8_t[::1] winners not None,
    int32_t[::1] doublings not None, int32_t[::1] lengths not None, Py_ssize_t first, Py_ssize_t end,
):
    """Writes a slice of the three arrays."""
    cdef GameRules rules = game_rules(rows.rules)
    cdef EvalContext context
    cdef Rollouts rollouts = Rollouts(&networks.policy, NULL, &rules, &context, False, 0, 0, 0)
    cdef GameState game
    cdef int role
    check_slice(rows, first, end)
    if not winners.shape[0] == doublings.shape[0] == lengths.shape[0] == rows.count:
        raise ValueError("the arrays don't fit each other")
    memset(&context, 0, sizeof(EvalContext))
    try:
        for role in range(SEATS):
            if not reset_profiles(&context.caches[role], PROFILE_BITS):
                raise MemoryError("no memory for the playouts")
        with nogil:
            while first < end and join(&game, &rows.states[first], &rules):
                lengths[first] = 0
                while game.phase != OVER:
                    make_move(&game, policy_action(&rollouts, &game), &rules)
                    lengths[first] += 1
                winners[first], doublings[first] = game.state.last_by, game.bombs
                first += 1
    finally:
        for role in range(SEATS):
            free(context.caches[role].slots)
    if first < end:
        raise PositionError(DealReason.NOT_FROM_A_DEAL()).within(ArgumentReason.AT_ARRAY_ROW, row=first)
