"""The positions that moves lead to, as arrays, for `ddz.batch`."""

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t

from ddz_core.base.arrays cimport unpack
from ddz_core.base.cards cimport RANK_COUNT
from ddz_core.game.actions cimport game_rules, move_of
from ddz_core.game.game_moves cimport is_legal
from ddz_core.game.game_state cimport PLAYING, GameRules, GameState
from ddz_core.game.position cimport position_of
from ddz_core.game.position_rows cimport PositionRows
from ddz_core.game.position_state cimport State, advance
from ddz_core.plays.action_ids cimport Actions
from ddz_core.plays.moves cimport NO_BODY, Move

import numpy as np

from ddz_core.base.arguments import integer
from ddz_core.base.errors import ArgumentReason, DdzError


def rows_after(
    PositionRows rows not None, const int32_t[:] lasts not None, const int64_t[::1] parents not None,
    const int32_t[::1] moves not None, int players,
):
    """`(counts, landlord, turn, last, last_by)` after each move in its parent row, whose play to beat is in `lasts`."""
    cdef GameRules rules = game_rules(rows.rules)
    cdef const Actions* actions = rules.actions
    cdef GameState game
    cdef Py_ssize_t at = 0, parent = 0, size = moves.shape[0]
    cdef int seat, action = 0
    cdef State state
    cdef Move move
    if lasts.shape[0] != rows.count or parents.shape[0] != size or not 2 <= players <= 3:
        raise ValueError("the arrays don't fit each other")
    result = (
        np.empty((size, players, RANK_COUNT), np.uint8),
        *[np.empty(size, dtype) for dtype in (np.int8, np.int8, np.int32, np.int8)],
    )
    cdef uint8_t[:, :, ::1] counts = result[0]
    cdef int8_t[::1] landlord = result[1], turn = result[2], last_by = result[4]
    cdef int32_t[::1] last = result[3]
    game.phase = PLAYING
    with nogil:
        while at < size:
            parent, action = parents[at], moves[at]
            if not 0 <= parent < rows.count:
                break
            game.state = rows.states[parent]
            if not is_legal(&game, action, &rules):
                break
            state, move = game.state, actions.moves[action]
            advance(&state, move.cards, move.body)
            for seat in range(players):
                unpack(&counts[at, seat, 0], state.hands[seat])
            landlord[at], turn[at], last_by[at] = state.landlord, state.turn, state.last_by
            last[at] = lasts[parent] if state.last != NO_BODY and not move.cards else action
            at += 1
    if at < size:
        parent = integer(parent, "parents", 0, rows.count - 1)
        move = actions.moves[lasts[parent] if 0 <= lasts[parent] <= actions.pass_id else actions.pass_id]
        position = position_of(rows.states[parent], move.cards, rows.rules)
        try:  # `Position` says what is wrong
            position.after(move_of(integer(action, "moves", 0, actions.pass_id), &rules))
        except DdzError as error:
            raise error.within(ArgumentReason.AT_ARRAY_ROW, row=parent) from None
        raise AssertionError("the move is legal after all")
    return result
