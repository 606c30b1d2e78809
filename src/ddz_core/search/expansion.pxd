# Expanding a position: listing its open children, with their proof numbers.
#
# Below the root, a *stand-in* may take the place of several moves. A killer stands for all of them, and settles the
# position only by winning. A relaxed move stands for some, and settles them only by losing. When one fails, the
# position is expanded again, so a stand-in can cost time but never an answer.

from libc.stdint cimport uint16_t

from ddz_core.base.cards cimport Cards
from ddz_core.eval.context cimport EvalContext, load_hands, profile_key
from ddz_core.eval.node cimport OPEN, Node, has_goal
from ddz_core.eval.profiles cimport prefetch_profile
from ddz_core.eval.shortcuts cimport RELAXED_MOVES
from ddz_core.plays.movegen cimport MAX_MOVES
from ddz_core.plays.moves cimport FOUR_SINGLES, NO_BODY, Move, kind_of
from ddz_core.search.assessment cimport Lookup, assess, look_up, make_and_bound, set_numbers
from ddz_core.search.history cimport fingerprint, killer_slot
from ddz_core.search.proof_numbers cimport DROPPED, KILLER, NODE_PN, REAL, Child, ProofNumber
from ddz_core.search.pruning cimport GOES_OUT, drop_slow_moves, list_moves
from ddz_core.search.relaxation cimport relax_moves
from ddz_core.search.transposition cimport prefetch_entry
from ddz_core.search.worker cimport OUT_OF_MEMORY, Frame, Worker, make_room_for

cdef enum:
    KILLER_HALVES = 3  # a killer is tried if its number is under so many halves of the position's predicted one
    KILLER_PATIENCE = 4  # a killer is given up at this many times the position's predicted number
    KILLER_NODES = 300  # a position whose proof looks larger is worth a look at all its moves
    MAX_RETRIES = 2  # after which a position gets no stand-in
    ROOT_DEPTH = 1


cdef inline int try_killer(Worker* worker, Frame* frame, const Move* moves, int count, Move* won_by) noexcept nogil:
    """Makes the killer the only child, if it looks about as good as the best move should. The mover, if it wins."""
    cdef const Node* node = &frame.position.node
    cdef uint16_t killer = killer_slot(&worker.experience.history, &node.state)[0]
    cdef Child* child = worker.children + frame.first
    cdef ProofNumber expected = frame.position.numbers[frame.mover]
    cdef int at, winner
    for at in range(count):
        if fingerprint(moves[at]) != killer:
            continue
        won_by[0] = moves[at]
        winner = assess(worker, child, node, moves[at], frame.mover)
        if winner == OPEN and 2 * child.numbers[frame.mover] < KILLER_HALVES * expected:
            child.role = KILLER
            child.patience = KILLER_PATIENCE * expected
            frame.count = 1
        return winner if winner == frame.mover else OPEN
    return OPEN


cdef inline int add_children(
    Worker* worker, Frame* frame, const Move* moves, int count, int favourite, Move* won_by
) noexcept nogil:
    """The cheapest steps come first, for all moves, since one that wins makes the rest needless."""
    cdef const Node* node = &frame.position.node
    cdef Child* children = worker.children + frame.first
    cdef Lookup lookups[MAX_MOVES]
    cdef int at, winner, kept = 0, seat = node.state.turn
    cdef Cards key = profile_key(node, seat)
    for at in range(count):
        prefetch_profile(&worker.context.caches[seat], key - moves[at].cards)
    for at in range(count):
        winner = make_and_bound(worker, &children[kept], &lookups[kept], node, moves[at], favourite)
        if winner == frame.mover:
            won_by[0] = moves[at]
            return winner
        kept += winner == OPEN

    for at in range(kept):
        prefetch_entry(worker.table, lookups[at].bucket)
    for at in range(kept):
        winner = look_up(worker, &lookups[at])
        if winner == frame.mover:
            won_by[0] = children[at].move
            return winner
        children[at].role = REAL if winner == OPEN else DROPPED

    for at in range(kept):
        if children[at].role == DROPPED:
            continue
        winner = set_numbers(worker, &children[at], node, favourite)
        if winner == frame.mover:
            won_by[0] = children[at].move
            return winner
        if frame.count != at:
            children[frame.count] = children[at]
        frame.count += winner == OPEN
    return OPEN


cdef inline void put_long_plays_first(Move* moves, int count) noexcept nogil:
    """Reverses the leads that spend no four. A long one is likelier to be a sure win, and leaves less to profile."""
    cdef int at
    while count and kind_of(moves[count - 1].body) >= FOUR_SINGLES:
        count -= 1
    for at in range(count // 2):
        moves[at], moves[count - 1 - at] = moves[count - 1 - at], moves[at]


cdef inline int expand(Worker* worker, Frame* frame, Move* won_by) noexcept nogil:
    """Returns who wins, if that is plain from the children; and the move, if that is the mover."""
    cdef const Node* node = &frame.position.node
    cdef EvalContext* context = &worker.context
    cdef const ProofNumber* numbers = frame.position.numbers
    cdef Move moves[MAX_MOVES]
    cdef int count = list_moves(moves, context, node), mover = frame.mover
    cdef int favourite = mover if numbers[mover] <= numbers[1 - mover] else 1 - mover
    cdef bint may_stand_in = worker.depth > ROOT_DEPTH and frame.retries < MAX_RETRIES
    frame.count = 0
    if count == GOES_OUT:
        won_by[0] = moves[0]
        return mover
    count = drop_slow_moves(moves, count, context, node)
    if not make_room_for(worker, frame.first + count):
        return OUT_OF_MEMORY
    if not has_goal(node):  # else each child loads its own
        load_hands(context, &node.state)

    if worker.experience and may_stand_in and not frame.retries and favourite == mover and count > 1:
        if frame.position.is_predicted and numbers[mover] <= KILLER_NODES * NODE_PN:
            if try_killer(worker, frame, moves, count, won_by) == mover:
                return mover
        if frame.count:
            return OPEN
    if worker.depth == ROOT_DEPTH and node.state.last == NO_BODY:
        put_long_plays_first(moves, count)
    if add_children(worker, frame, moves, count, favourite, won_by) == mover:
        return mover
    if may_stand_in and favourite != mover and frame.count > 1 and context.shortcuts & RELAXED_MOVES:
        relax_moves(worker, frame)
    return OPEN if frame.count else 1 - mover
