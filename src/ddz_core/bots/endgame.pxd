# The exact solver, for a sampled deal with few cards left.

from ddz_core.eval.context cimport reset_context
from ddz_core.eval.network cimport Network
from ddz_core.eval.node cimport OPEN, Node, root_node, skip_passes
from ddz_core.eval.shortcuts cimport ALL_SHORTCUTS
from ddz_core.eval.sure_wins cimport sure_winner
from ddz_core.game.position_state cimport State
from ddz_core.plays.moves cimport PlayRules
from ddz_core.search.dfpn cimport advance_search, begin_search
from ddz_core.search.transposition cimport TranspositionTable, clear_table, has_room, make_some_room
from ddz_core.search.worker cimport OUT_OF_MEMORY, Worker, free_worker

cdef enum:
    TABLE_ENTRIES = 1 << 14
    PROFILE_BITS = 9

cdef struct Endgame:
    Worker worker
    TranspositionTable table
    bint lacks_memory


cdef inline bint start_endgame(Endgame* endgame, const Network* network, const PlayRules* rules) noexcept nogil:
    """The struct must be zeroed. False if there is no memory."""
    endgame.worker.network = network
    endgame.worker.table = &endgame.table
    endgame.table.max_capacity = TABLE_ENTRIES
    return reset_context(&endgame.worker.context, rules, ALL_SHORTCUTS, PROFILE_BITS)


cdef inline void free_endgame(Endgame* endgame) noexcept nogil:
    free_worker(&endgame.worker)
    clear_table(&endgame.table)


cdef inline bint keep_room(Endgame* endgame) noexcept nogil:
    while not has_room(&endgame.table) and not endgame.lacks_memory:
        endgame.lacks_memory = not make_some_room(&endgame.table)
    return not endgame.lacks_memory


cdef inline int solved_winner(Endgame* endgame, const State* state, int most_nodes) noexcept nogil:
    """The side that wins with open hands, or OPEN if that takes too many nodes. No hand may be empty."""
    cdef Worker* worker = &endgame.worker
    cdef Node node = root_node(state)
    skip_passes(&node.state)
    cdef int winner = sure_winner(&worker.context, &node)
    worker.nodes = 0
    if winner != OPEN or not keep_room(endgame):
        return winner
    begin_search(worker, &node, False)
    while worker.winner == OPEN and worker.nodes < most_nodes and keep_room(endgame):
        advance_search(worker)
    endgame.lacks_memory |= worker.winner == OUT_OF_MEMORY
    return OPEN if endgame.lacks_memory else worker.winner
