# What is known of one child without search: by the bounds, by the table, or else as proof numbers.
#
# The steps are apart, so that an expansion can take each for all children while the table's memory arrives.
# Each needs the parent's hands loaded, unless it has a goal, and gives a side that wins, or OPEN.

from libc.stdint cimport uint64_t

from ddz_core.eval.context cimport load_child
from ddz_core.eval.evaluation cimport predict
from ddz_core.eval.network cimport Prediction
from ddz_core.eval.node cimport ANY_PLAYS, OPEN, Node, make_child, side_of
from ddz_core.eval.sure_wins cimport drop_idle_partner, surely_wins
from ddz_core.plays.moves cimport Move
from ddz_core.search.history cimport VIEWS, correct, prefetch_corrections
from ddz_core.search.keys cimport Key, bucket_hash, make_key, position_hash
from ddz_core.search.proof_numbers cimport REAL, Child, log_number, number_of
from ddz_core.search.transposition cimport prefetch_bucket, probe, probe_numbers
from ddz_core.search.worker cimport Worker

cdef struct Lookup:
    Key key
    uint64_t bucket


cdef inline int make_and_bound(
    Worker* worker, Child* child, Lookup* lookup, const Node* parent, Move move, int favourite
) noexcept nogil:
    """Only the favourite's bounds are tried yet: the other side's seldom hold."""
    child.move = move
    child.role = REAL
    make_child(&child.node, parent, move)
    load_child(&worker.context, &child.node, parent)
    if child.node.plays_left[1] != ANY_PLAYS:
        drop_idle_partner(&worker.context, &child.node)
    if surely_wins(&worker.context, &child.node, favourite, True):
        return favourite
    make_key(&lookup.key, &child.node, worker.context.shortcuts)
    lookup.bucket = bucket_hash(&lookup.key)
    child.hash = position_hash(&lookup.key, lookup.bucket)
    prefetch_bucket(worker.table, lookup.bucket, child.hash)
    return OPEN


cdef inline int look_up(const Worker* worker, const Lookup* lookup) noexcept nogil:
    return probe(worker.table, &lookup.key, lookup.bucket, worker.context.shortcuts)


cdef inline int set_numbers(Worker* worker, Child* child, const Node* parent, int favourite) noexcept nogil:
    cdef int mover = side_of(child.node.state.turn)
    cdef int logs[2]
    cdef int slots[VIEWS]
    child.is_predicted = not probe_numbers(worker.table, child.hash, child.numbers)
    if not child.is_predicted:
        return OPEN
    load_child(&worker.context, &child.node, parent)
    if surely_wins(&worker.context, &child.node, 1 - favourite, False):
        return 1 - favourite
    if worker.experience:
        prefetch_corrections(&worker.experience.history, slots, &child.node.state)
    cdef Prediction prediction = predict(&worker.context, worker.network, &child.node)
    child.predicted[mover] = logs[mover] = log_number(prediction.own_proof, prediction.odds)
    child.predicted[1 - mover] = logs[1 - mover] = log_number(prediction.other_proof, -prediction.odds)
    if worker.experience:
        correct(&worker.experience.history, slots, logs)
    child.numbers[0], child.numbers[1] = number_of(logs[0]), number_of(logs[1])
    return OPEN


cdef inline int assess(Worker* worker, Child* child, const Node* parent, Move move, int favourite) noexcept nogil:
    """All three steps."""
    cdef Lookup lookup
    cdef int winner = make_and_bound(worker, child, &lookup, parent, move, favourite)
    if winner == OPEN:
        winner = look_up(worker, &lookup)
    return set_numbers(worker, child, parent, favourite) if winner == OPEN else winner
