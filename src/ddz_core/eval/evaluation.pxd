# The evaluator as users see it: one number for a position.

from ddz_core.eval.features cimport Features, find_features
from ddz_core.eval.static_eval cimport OPEN, EvalContext, Node, root_node, side_of, sure_winner
from ddz_core.eval.network cimport Network, chance_of, forward
from ddz_core.search.pruning cimport skip_passes
from ddz_core.game.state cimport State


cdef inline double chance_to_win(EvalContext* context, const Network* network, const State* state) noexcept nogil:
    """For the side of the seat to move; 0 or 1 only where the bounds prove it. No hand may be empty."""
    cdef Node node = root_node(state)
    cdef Features features
    cdef int side = side_of(node.state.turn)
    skip_passes(&node.state)
    cdef int winner = sure_winner(context, &node)
    if winner != OPEN:
        return winner == side
    find_features(&features, context, &node)
    cdef int odds = forward(network, &features).odds
    return chance_of(odds if side_of(node.state.turn) == side else -odds)
