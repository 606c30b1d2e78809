# The evaluation of a node: the bounds, then the network. `estimate`, the bots and the training all use this one.

from ddz_core.eval.context cimport EvalContext
from ddz_core.eval.features cimport Features, find_features
from ddz_core.eval.network cimport Network, Prediction, forward
from ddz_core.eval.node cimport OPEN, Node, side_of
from ddz_core.eval.sure_wins cimport sure_winner

cdef struct Evaluation:
    int winner  # the side that has gone out or surely wins; else OPEN
    Prediction prediction  # if it is OPEN


cdef inline Prediction predict(const EvalContext* context, const Network* network, const Node* node) noexcept nogil:
    """For the node last loaded, whose margins the bounds have set."""
    cdef Features features
    find_features(&features, context, node)
    return forward(network, &features)


cdef inline Evaluation evaluate(EvalContext* context, const Network* network, Node* node) noexcept nogil:
    cdef Evaluation evaluation = Evaluation(side_of(node.state.last_by), Prediction(0, 0, 0))
    if node.state.hands[node.state.last_by]:
        evaluation.winner = sure_winner(context, node)
    if evaluation.winner == OPEN:
        evaluation.prediction = predict(context, network, node)
    return evaluation


cdef inline int odds_of(const Evaluation* evaluation, const Node* node, int side) noexcept nogil:
    """The log odds that a side wins an OPEN node."""
    return evaluation.prediction.odds if side_of(node.state.turn) == side else -evaluation.prediction.odds
