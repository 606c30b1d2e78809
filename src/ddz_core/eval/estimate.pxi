# The evaluator as users see it: one number for a position. It is compiled twice: as estimate_plain and estimate_avx2.

from libc.stdlib cimport free, malloc
from libc.string cimport memset

from ddz_core.eval.evaluation cimport Evaluation, evaluate, odds_of
from ddz_core.eval.network cimport Network, chance_of
from ddz_core.eval.node cimport OPEN, Node, root_node, side_of, skip_passes
from ddz_core.eval.shortcuts cimport ALL_SHORTCUTS
from ddz_core.eval.static_eval cimport EvalContext, free_context, reset_context
from ddz_core.eval.weights cimport Weights, check_unfinished
from ddz_core.game.position cimport Position
from ddz_core.game.state cimport State

cdef struct Estimate:
    State state
    double chance


cdef inline double chance_to_win(EvalContext* context, const Network* network, const State* state) noexcept nogil:
    """For the side of the seat to move; 0 or 1 only where the bounds prove it."""
    cdef Node node = root_node(state)
    cdef int side = side_of(node.state.turn)
    skip_passes(&node.state)
    cdef Evaluation evaluation = evaluate(context, network, &node)
    return chance_of(odds_of(&evaluation, &node, side)) if evaluation.winner == OPEN else evaluation.winner == side


def estimate(Weights weights not None, list positions not None, int shortcuts=ALL_SHORTCUTS):
    """The chance of the side to move in each. They must have the same rules."""
    cdef Py_ssize_t at, count = len(positions)
    cdef Estimate* estimates = <Estimate*>malloc(max(count, 1) * sizeof(Estimate))
    cdef EvalContext context
    memset(&context, 0, sizeof(EvalContext))
    try:
        if not estimates:
            raise MemoryError("no memory for the evaluator")
        for at in range(count):
            estimates[at].state = (<Position?>positions[at]).state
            check_unfinished(positions[at])
        if count and not reset_context(
            &context, &(<Position>positions[0])._rules.switches, shortcuts, 6 if count < 16 else 8
        ):
            raise MemoryError("no memory for the evaluator")
        with nogil:
            for at in range(count):
                estimates[at].chance = chance_to_win(&context, weights.network, &estimates[at].state)
        return [estimates[at].chance for at in range(count)]
    finally:
        free(estimates)
        free_context(&context)
