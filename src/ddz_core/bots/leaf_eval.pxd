# Leaf evaluation: what a position with open hands is worth to a side, in whole numbers, on which all CPUs agree.

from libc.stdint cimport int64_t

from ddz_core.base.cards cimport size_of
from ddz_core.eval.evaluation cimport Evaluation, evaluate, odds_of
from ddz_core.eval.network cimport UNIT, Network, chance_of
from ddz_core.eval.node cimport OPEN, Node, make_child, side_of
from ddz_core.eval.shortcuts cimport ALL_SHORTCUTS
from ddz_core.eval.sure_wins cimport reset_context
from ddz_core.game.position_state cimport State
from ddz_core.plays.movegen cimport MAX_MOVES
from ddz_core.plays.moves cimport Move, PlayRules
from ddz_core.search.dfpn cimport advance_search, begin_search
from ddz_core.search.pruning cimport moves_to_try
from ddz_core.search.transposition cimport TranspositionTable, clear_table, has_room, make_some_room
from ddz_core.search.worker cimport OUT_OF_MEMORY, Worker, free_worker

cdef enum:
    CERTAIN = 1 << 16  # a chance of 1
    SURE = 1000 * UNIT  # in place of log odds
    TABLE_ENTRIES = 1 << 14

cdef enum:
    ODDS_SCALE = 55  # the percentage of the evaluator's log odds that holds when the hands are hidden
    SMALL_HANDS = 12  # the solver takes over at so many cards in all
    SOLVER_NODES = 50  # for one position
    NODE_WORK = 6  # the positions that a node counts for
    SOLVER_SHARE = 70  # percent
    PROFILE_BITS = 9

cdef struct LeafEval:
    Worker worker
    TranspositionTable table
    int64_t work  # about the number of positions looked at
    bint lacks_memory


cdef inline bint start_leaf_eval(LeafEval* leaf, const Network* network, const PlayRules* rules) noexcept nogil:
    """The struct must be zeroed. False if there is no memory."""
    leaf.worker.network = network
    leaf.worker.table = &leaf.table
    leaf.table.max_capacity = TABLE_ENTRIES
    return reset_context(&leaf.worker.context, rules, ALL_SHORTCUTS, PROFILE_BITS)


cdef inline void free_leaf_eval(LeafEval* leaf) noexcept nogil:
    free_worker(&leaf.worker)
    clear_table(&leaf.table)


cdef inline int odds_for(LeafEval* leaf, Node* node, int side) noexcept nogil:
    """The evaluator's log odds; SURE or -SURE where a hand is empty or the bounds know."""
    cdef Evaluation evaluation = evaluate(&leaf.worker.context, leaf.worker.network, node)
    leaf.work += 1
    if evaluation.winner != OPEN:
        return SURE if evaluation.winner == side else -SURE
    return odds_of(&evaluation, node, side)


cdef inline int scaled_chance(int odds) noexcept nogil:
    if odds == SURE or odds == -SURE:
        return CERTAIN * (odds > 0)
    return <int>(CERTAIN * chance_of(odds * ODDS_SCALE // 100))


cdef inline int look_ahead(LeafEval* leaf, Node node, int side, int moves_ahead) noexcept nogil:
    """The odds after the evaluator has made so many moves, one or more, for whoever is to move."""
    cdef Move moves[MAX_MOVES]
    cdef Node child, chosen
    cdef int _move, at, odds, best = 0, mover = side
    for _move in range(moves_ahead):
        mover = side_of(node.state.turn)
        best = -SURE - 1
        for at in range(moves_to_try(moves, &node.state, &leaf.worker.context.rules, ALL_SHORTCUTS) - moves):
            make_child(&child, &node, moves[at])
            odds = odds_for(leaf, &child, mover)
            if odds > best:
                best, chosen = odds, child
            if odds == SURE:
                break
        if best == SURE or best == -SURE:
            break
        node = chosen
    return best if mover == side else -best


cdef inline bint keep_room(LeafEval* leaf) noexcept nogil:
    while not has_room(&leaf.table) and not leaf.lacks_memory:
        leaf.lacks_memory = not make_some_room(&leaf.table)
    return not leaf.lacks_memory


cdef inline int solved_winner(LeafEval* leaf, Node node) noexcept nogil:
    """A side, or OPEN if the solver needs too many nodes."""
    cdef Worker* worker = &leaf.worker
    if not keep_room(leaf):
        return OPEN
    begin_search(worker, &node, False)
    while worker.winner == OPEN and worker.nodes < SOLVER_NODES and keep_room(leaf):
        advance_search(worker)
    leaf.work += NODE_WORK * worker.nodes
    leaf.lacks_memory |= worker.winner == OUT_OF_MEMORY
    return OPEN if leaf.lacks_memory else worker.winner


cdef inline int chance_for(LeafEval* leaf, Node* node, int side, int moves_ahead) noexcept nogil:
    """Up to CERTAIN."""
    cdef const State* state = &node.state
    cdef int odds = odds_for(leaf, node, side), winner = OPEN
    if odds == SURE or odds == -SURE:
        return scaled_chance(odds)
    if size_of(state.hands[0] + state.hands[1] + state.hands[2]) <= SMALL_HANDS:
        winner = solved_winner(leaf, node[0])
    if winner != OPEN:
        # Players who can't see the cards may miss the win, so the evaluator keeps a say in how near it is.
        return (SOLVER_SHARE * CERTAIN * (winner == side) + (100 - SOLVER_SHARE) * scaled_chance(odds)) // 100
    return scaled_chance(look_ahead(leaf, node[0], side, moves_ahead) if moves_ahead else odds)
