# The evaluator as users see it: one number for a position. It is compiled twice: as estimate_plain and estimate_avx2.

from libc.stdlib cimport free, malloc
from libc.string cimport memset

from ddz_core.eval.context cimport EvalContext, free_context, reset_context
from ddz_core.eval.evaluation cimport Evaluation, evaluate, odds_of
from ddz_core.eval.network cimport Network, chance_of
from ddz_core.eval.node cimport OPEN, Node, root_node, side_of, skip_passes
from ddz_core.eval.shortcuts cimport ALL_SHORTCUTS
from ddz_core.eval.weights cimport Weights, check_unfinished
from ddz_core.game.position cimport Position
from ddz_core.game.position_rows cimport PositionRows, check_slice
from ddz_core.game.position_state cimport State
from ddz_core.plays.rules cimport Rules


cdef inline double chance_to_win(EvalContext* context, const Network* network, const State* state) noexcept nogil:
    """For the side of the seat to move; 0 or 1 only where the bounds prove it."""
    cdef Node node = root_node(state)
    cdef int side = side_of(node.state.turn)
    skip_passes(&node.state)
    cdef Evaluation evaluation = evaluate(context, network, &node)
    return chance_of(odds_of(&evaluation, &node, side)) if evaluation.winner == OPEN else evaluation.winner == side


cdef int estimate_states(
    double* chances, const State* states, Py_ssize_t count, Weights weights, Rules rules, int shortcuts
) except -1:
    cdef Py_ssize_t at
    cdef EvalContext context
    memset(&context, 0, sizeof(EvalContext))
    try:
        if not reset_context(&context, &rules.switches, shortcuts, 6 if count < 16 else 8):
            raise MemoryError("no memory for the evaluator")
        with nogil:
            for at in range(count):
                chances[at] = chance_to_win(&context, weights.network, &states[at])
    finally:
        free_context(&context)
    return 0


def estimate(Weights weights not None, list positions not None, int shortcuts=ALL_SHORTCUTS):
    """The chance of the side to move in each. They must have the same rules."""
    cdef Py_ssize_t at, count = len(positions)
    if not count:
        return []
    cdef State* states = <State*>malloc(count * sizeof(State))
    cdef double* chances = <double*>malloc(count * sizeof(double))
    try:
        if not states or not chances:
            raise MemoryError("no memory for the evaluator")
        for at in range(count):
            states[at] = (<Position?>positions[at]).state
            check_unfinished(positions[at])
        estimate_states(chances, states, count, weights, (<Position>positions[0])._rules, shortcuts)
        return [chances[at] for at in range(count)]
    finally:
        free(states)
        free(chances)


def estimate_rows(
    Weights weights not None, PositionRows rows not None, double[::1] chances not None, Py_ssize_t first, Py_ssize_t end
):
    """Writes a slice of `chances`, which has an entry for each row."""
    check_slice(rows, first, end)
    if chances.shape[0] != rows.count:
        raise ValueError("the arrays don't fit each other")
    estimate_states(&chances[first], rows.states + first, end - first, weights, rows.rules, ALL_SHORTCUTS)
