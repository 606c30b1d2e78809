# Depth-first proof-number search, for one thread. Its path is a stack of its own, not the C stack, so that it
# can stop after any node and go on exactly where it was.
#
# A position is solved only by the bounds, by the table, or by its children. Proof numbers choose the order alone.
# It ends with any numbers and any table: a child comes back open only when its number has reached a threshold, which
# ends the parent's visit too or raises a number that the parent keeps, and numbers are capped.

from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport free, realloc

from ddz_core.base.cards cimport DECK_SIZE
from ddz_core.base.checks cimport check
from ddz_core.base.system cimport write64
from ddz_core.eval.evaluation cimport predict
from ddz_core.eval.network cimport Network
from ddz_core.eval.node cimport OPEN, Node, make_child, side_of
from ddz_core.eval.static_eval cimport (
    EvalContext, free_context, grow_caches, load_hands, reload_hand, sure_winner, surely_wins,
)
from ddz_core.game.state cimport State
from ddz_core.plays.movegen cimport MAX_MOVES, generate_with_pass
from ddz_core.plays.moves cimport Move
from ddz_core.search.keys cimport Key, bucket_hash, make_key, position_hash
from ddz_core.search.proof_numbers cimport (
    NO_LIMIT, Child, Choice, ProofNumber, adjust_for_plays_left, choose, initial_numbers,
)
from ddz_core.search.pruning cimport moves_to_try
from ddz_core.search.smp cimport BusySet, avoid_busy_child, mark, unmark
from ddz_core.search.transposition cimport (
    TranspositionTable, prefetch_bucket, prefetch_entry, probe, probe_numbers, store, store_numbers,
)

cdef enum:
    MAX_DEPTH = 3 * DECK_SIZE + 3  # a play and two passes for each card
    OUT_OF_MEMORY = -2  # in place of a side

# A position on the path. Its open children are `count` in a row from `first`.
cdef struct Frame:
    Key key
    uint64_t bucket
    uint64_t hash
    uint64_t nodes_before
    ProofNumber thresholds[2]
    int mover  # a side
    int first
    int count
    int current

cdef struct Worker:
    EvalContext context
    TranspositionTable* table
    const Network* network
    BusySet* busy  # NULL when it works alone
    Child* children
    int room  # in `children`
    int depth  # frames in use
    int winner  # of the root: a side, OPEN or OUT_OF_MEMORY
    Move move  # a move of the root; one that wins, if it is won
    uint64_t nodes
    uint64_t open_moves  # at the root
    int64_t idle_visits  # those that solved nothing, less two for each that did; never negative
    Frame frames[MAX_DEPTH]


cdef inline void free_worker(Worker* worker) noexcept nogil:
    free_context(&worker.context)
    free(worker.children)
    worker.children = NULL
    worker.room = 0


cdef inline bint make_room_for(Worker* worker, int children) noexcept nogil:
    cdef Child* moved
    if children > worker.room:
        moved = <Child*>realloc(worker.children, 2 * children * sizeof(Child))
        if not moved:
            return False
        worker.children = moved
        worker.room = 2 * children
    return True


cdef inline int expand(Worker* worker, Frame* frame, const Node* node, Move* won_by) noexcept nogil:
    """List the position's open children, with their numbers. Returns who wins, if that is plain from them.

    The cheapest tests come first, for all children, since one winning move makes the rest needless.
    """
    cdef const State* state = &node.state
    cdef EvalContext* context = &worker.context
    cdef Move moves[MAX_MOVES]
    cdef Key keys[MAX_MOVES]
    cdef uint64_t buckets[MAX_MOVES]
    cdef Child* child
    cdef int count = moves_to_try(moves, state, &context.rules, context.shortcuts) - moves
    cdef int seat = state.turn, mover = frame.mover, kept = 0, at, winner
    if not grow_caches(context) or not make_room_for(worker, frame.first + count):
        return OUT_OF_MEMORY
    cdef Child* children = worker.children + frame.first
    write64(&worker.nodes, worker.nodes + 1)

    for at in range(count):
        won_by[0] = moves[at]
        if moves[at].cards == state.hands[seat]:
            return mover

    load_hands(context, state)
    for at in range(count):
        child = &children[at]
        child.move = won_by[0] = moves[at]
        make_child(&child.node, node, moves[at])
        reload_hand(context, &child.node.state, seat)
        if surely_wins(context, &child.node, mover):
            return mover

    for at in range(count):
        child = &children[kept]
        child[0] = children[at]
        reload_hand(context, &child.node.state, seat)
        if not surely_wins(context, &child.node, 1 - mover):
            make_key(&keys[kept], &child.node, context.shortcuts)
            buckets[kept] = bucket_hash(&keys[kept])
            child.hash = position_hash(&keys[kept], buckets[kept])
            prefetch_bucket(worker.table, buckets[kept], child.hash)
            kept += 1

    for at in range(kept):
        prefetch_entry(worker.table, buckets[at])
    for at in range(kept):
        winner = probe(worker.table, &keys[at], buckets[at], context.shortcuts)
        if winner == mover:
            won_by[0] = children[at].move
            return mover
        children[frame.count] = children[at]
        frame.count += winner == OPEN

    for at in range(frame.count):
        child = &children[at]
        if not probe_numbers(worker.table, child.hash, child.numbers):
            reload_hand(context, &child.node.state, seat)
            initial_numbers(
                child.numbers, predict(context, worker.network, &child.node), side_of(child.node.state.turn)
            )
            adjust_for_plays_left(child.numbers, context, &child.node)
    return OPEN if frame.count else 1 - mover


cdef inline Frame* push(Worker* worker, const Node* node, const ProofNumber* thresholds) noexcept nogil:
    check(worker.depth < MAX_DEPTH)
    cdef Frame* frame = &worker.frames[worker.depth]
    make_key(&frame.key, node, worker.context.shortcuts)
    frame.bucket = bucket_hash(&frame.key)
    frame.hash = position_hash(&frame.key, frame.bucket)
    frame.nodes_before = worker.nodes
    frame.thresholds[0], frame.thresholds[1] = thresholds[0], thresholds[1]
    frame.mover = side_of(node.state.turn)
    frame.first = (frame - 1).first + (frame - 1).count if worker.depth else 0
    frame.count = 0
    worker.depth += 1
    if worker.busy:
        mark(worker.busy, frame.hash)
    return frame


cdef inline void pop(Worker* worker) noexcept nogil:
    check(worker.depth > 0)
    worker.depth -= 1
    if worker.busy:
        unmark(worker.busy, worker.frames[worker.depth].hash)


cdef inline void backpropagate(Worker* worker, int winner, bint is_news) noexcept nogil:
    """Leave the deepest position as solved, and each one before it that this solves in turn."""
    cdef Frame* frame = &worker.frames[worker.depth - 1]
    cdef Child* child
    while True:
        if is_news:
            worker.idle_visits = max(worker.idle_visits - 2, 0)
            store(worker.table, &frame.key, frame.bucket, winner, worker.nodes - frame.nodes_before)
        pop(worker)
        if not worker.depth:
            worker.winner = winner
            return
        frame -= 1
        child = &worker.children[frame.first + frame.current]
        if worker.depth == 1:
            worker.move = child.move
            write64(&worker.open_moves, frame.count - 1)
        if winner != frame.mover:
            frame.count -= 1
            child[0] = worker.children[frame.first + frame.count]
            if frame.count:
                return
        is_news = True


cdef inline void visit(Worker* worker, Frame* frame, const Node* node, Move* won_by) noexcept nogil:
    cdef int winner = expand(worker, frame, node, won_by)
    if winner == OUT_OF_MEMORY:
        worker.winner = OUT_OF_MEMORY
    elif winner != OPEN:
        backpropagate(worker, winner, True)


cdef inline void begin_search(Worker* worker, Node* root, bint needs_move) noexcept nogil:
    """No hand is empty, and the table is linked."""
    cdef ProofNumber[2] thresholds = [NO_LIMIT, NO_LIMIT]
    cdef Move moves[MAX_MOVES]
    cdef const State* state = &root.state
    worker.depth = 0
    worker.nodes = worker.open_moves = worker.idle_visits = 0
    worker.winner = OPEN
    cdef Frame* frame = push(worker, root, thresholds)
    cdef int winner = probe(worker.table, &frame.key, frame.bucket, worker.context.shortcuts)
    if winner == OPEN:
        winner = sure_winner(&worker.context, root)
    if winner == OPEN or (needs_move and winner == frame.mover):
        visit(worker, frame, root, &worker.move)
        worker.open_moves = frame.count
    else:
        worker.nodes = 1
        worker.move = (generate_with_pass(moves, state.hands[state.turn], state.last, &worker.context.rules) - 1)[0]
        backpropagate(worker, winner, False)


cdef inline void join_smp(Worker* worker, BusySet* busy) noexcept nogil:
    cdef int depth
    worker.busy = busy
    for depth in range(worker.depth):
        mark(busy, worker.frames[depth].hash)


cdef inline void catch_up(Worker* worker) noexcept nogil:
    """Look whether another thread has solved a position on the path: one a call, in turn, but never the root."""
    cdef int depth = worker.nodes // 4 % worker.depth
    cdef Frame* frame = &worker.frames[depth]
    cdef int winner = probe(worker.table, &frame.key, frame.bucket, worker.context.shortcuts) if depth else OPEN
    if winner != OPEN:
        while worker.depth > depth + 1:
            pop(worker)
        backpropagate(worker, winner, False)


cdef inline void advance_search(Worker* worker) noexcept nogil:
    """Go one position deeper, or one back."""
    cdef Frame* frame = &worker.frames[worker.depth - 1]
    cdef Child* children = worker.children + frame.first
    cdef Choice choice = choose(children, frame.count, frame.mover, frame.thresholds)
    cdef Node node
    cdef Move won_by
    cdef int winner
    check(frame.count > 0 and (choice.child >= 0 or worker.depth > 1))
    if choice.child < 0:
        worker.idle_visits += 1
        store_numbers(worker.table, frame.hash, choice.numbers)
        pop(worker)
        children = &worker.children[(frame - 1).first + (frame - 1).current]
        children.numbers[0], children.numbers[1] = choice.numbers[0], choice.numbers[1]
        return
    if worker.busy:
        avoid_busy_child(worker.busy, &choice, children, frame.count, frame.mover, frame.thresholds)
    if worker.idle_visits > worker.table.max_capacity:  # more than the table can hold the numbers of
        choice.thresholds[0] = choice.thresholds[1] = NO_LIMIT
    frame.current = choice.child
    node = children[choice.child].node
    frame = push(worker, &node, choice.thresholds)
    winner = probe(worker.table, &frame.key, frame.bucket, worker.context.shortcuts)
    if winner != OPEN:
        backpropagate(worker, winner, False)
        return
    visit(worker, frame, &node, &won_by)
    if worker.busy and worker.winner == OPEN and not worker.nodes % 4:
        catch_up(worker)
