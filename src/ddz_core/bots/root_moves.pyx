"""A bot's arguments and results, at the border with Python."""

from ddz_core.game.actions cimport move_of
from ddz_core.game.deal_checks cimport read_seed
from ddz_core.game.game cimport View
from ddz_core.game.game_moves cimport legal_actions
from ddz_core.game.game_state cimport OVER
from ddz_core.game.scoring cimport least_points
from ddz_core.plays.movegen cimport MAX_MOVES
from ddz_core.plays.moves cimport Move

from ddz_core.base.arguments import wrong_type
from ddz_core.base.errors import PositionError
from ddz_core.game.errors import TurnReason


def checked_seed(seed):
    """The seed as an int; a random one for None."""
    return read_seed(seed)


def least_win(View view not None):
    return least_points(&view.data, view.seat)


cdef View read_view(object view):
    if not isinstance(view, View):
        raise wrong_type("view", TurnReason.WANTED_VIEW, view)
    cdef View checked = view
    if checked.data.phase == OVER:
        raise PositionError(TurnReason.NO_MOVE_TO_CHOOSE())
    if checked.seat != checked.data.state.turn:
        raise PositionError(TurnReason.NOT_TO_MOVE(seat=checked.seat, turn=checked.data.state.turn))
    return checked


cdef void list_root_moves(RootMoves* root_moves, View view) noexcept:
    cdef Move scratch[MAX_MOVES]
    root_moves.count = legal_actions(root_moves.ids, scratch, &view.data, &view.rule_set)


cdef dict ranked(const RootMoves* root_moves, View view, double unit):
    cdef int at, negated
    return {
        move_of(root_moves.ids[at], &view.rule_set): -negated / unit
        for negated, at in sorted([(-root_moves.values[at], at) for at in range(root_moves.count)])
    }
