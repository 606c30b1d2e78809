# Depth-first proof-number search, for one thread. Its path is a stack of its own, not the C stack, so that it
# can stop after any node and go on exactly where it was.
#
# A position is solved only by the bounds, by the table, or by its children. Proof numbers choose the order alone.
# The search ends whatever the numbers and the table hold. A child comes back open only when its number has reached a
# threshold. That ends the parent's visit too, or raises a number that the parent keeps, or uses up one of its retries;
# and numbers are capped.

from libc.stdint cimport uint64_t

from ddz_core.base.checks cimport check
from ddz_core.base.system cimport write64
from ddz_core.eval.node cimport OPEN, Node, side_of
from ddz_core.eval.sure_wins cimport sure_winner
from ddz_core.game.position_state cimport State
from ddz_core.plays.movegen cimport MAX_MOVES, generate_with_pass
from ddz_core.plays.moves cimport Move
from ddz_core.search.expansion cimport expand
from ddz_core.search.history cimport fingerprint, killer_slot, learn
from ddz_core.search.keys cimport bucket_hash, make_key, position_hash
from ddz_core.search.proof_numbers cimport (
    KILLER, NODE_PN, NO_LIMIT, REAL, RELAXED, Child, Choice, ProofNumber, choose, side_to_prove,
)
from ddz_core.search.revisits cimport Visit, find_visit, restore_children, save_visit
from ddz_core.search.smp cimport BusySet, avoid_busy_child, mark, unmark
from ddz_core.search.transposition cimport probe, store, store_numbers
from ddz_core.search.worker cimport MAX_DEPTH, MUST_EXPAND, OUT_OF_MEMORY, Frame, Worker


cdef inline Frame* push(Worker* worker, const Child* position, const ProofNumber* thresholds) noexcept nogil:
    check(worker.depth < MAX_DEPTH)
    cdef Frame* frame = &worker.frames[worker.depth]
    frame.position = position[0]
    make_key(&frame.key, &position.node, worker.context.shortcuts)
    frame.bucket = bucket_hash(&frame.key)
    frame.position.hash = position_hash(&frame.key, frame.bucket)
    frame.nodes_before = worker.nodes
    frame.thresholds[0], frame.thresholds[1] = thresholds[0], thresholds[1]
    frame.mover = side_of(position.node.state.turn)
    frame.first = (frame - 1).first + (frame - 1).count if worker.depth else 0
    frame.count = frame.retries = 0
    worker.depth += 1
    if worker.busy:
        mark(worker.busy, frame.position.hash)
    return frame


cdef inline void pop(Worker* worker) noexcept nogil:
    check(worker.depth > 0)
    worker.depth -= 1
    if worker.busy:
        unmark(worker.busy, worker.frames[worker.depth].position.hash)


cdef inline int probe_frame(const Worker* worker, const Frame* frame) noexcept nogil:
    return probe(worker.table, &frame.key, frame.bucket, worker.context.shortcuts)


cdef inline void learn_from(Worker* worker, const Frame* frame, const ProofNumber* left, int loser) noexcept nogil:
    """A side's true number is the work that the position has had, and what is left of it."""
    cdef ProofNumber found[2]
    cdef int side
    if not worker.experience or not frame.position.is_predicted:
        return
    for side in range(2):
        found[side] = 0 if side == loser else left[side] + NODE_PN * max(worker.nodes - frame.nodes_before, <uint64_t>1)
    learn(&worker.experience.history, &frame.position.node.state, frame.position.predicted, found)


cdef inline void record_result(Worker* worker, const Frame* frame, int winner) noexcept nogil:
    cdef ProofNumber[2] nothing = [0, 0]
    worker.idle_visits = max(worker.idle_visits - 2, 0)
    store(worker.table, &frame.key, frame.bucket, winner, worker.nodes - frame.nodes_before)
    learn_from(worker, frame, nothing, 1 - winner)


cdef inline void backpropagate(Worker* worker, int winner, bint is_news) noexcept nogil:
    """Leave the deepest position as solved, and each one before it that this solves in turn."""
    cdef Frame* frame = &worker.frames[worker.depth - 1]
    cdef Child* child
    while True:
        if is_news:
            record_result(worker, frame, winner)
        pop(worker)
        if not worker.depth:
            worker.winner = winner
            return
        frame -= 1
        child = &worker.children[frame.first + frame.current]
        if worker.depth == 1:
            check(child.role == REAL)
            worker.move = child.move
            write64(&worker.open_moves, frame.count - 1)
        if child.role == (RELAXED if winner == frame.mover else KILLER):
            frame.count = MUST_EXPAND
            return
        if winner != frame.mover:
            frame.count -= 1
            child[0] = worker.children[frame.first + frame.count]
            if frame.count:
                return
        elif worker.experience:
            killer_slot(&worker.experience.history, &frame.position.node.state)[0] = fingerprint(child.move)
        is_news = True


cdef inline void visit(Worker* worker, Frame* frame, Move* won_by) noexcept nogil:
    write64(&worker.nodes, worker.nodes + 1)
    cdef int winner = expand(worker, frame, won_by)
    if winner == OUT_OF_MEMORY:
        worker.winner = OUT_OF_MEMORY
    elif winner != OPEN:
        backpropagate(worker, winner, True)


cdef inline bint revisit(Worker* worker, Frame* frame) noexcept nogil:
    """Takes up the children that the position had when it was left, if they are still kept."""
    if not worker.experience or frame.position.is_predicted:
        return False
    cdef const Visit* saved = find_visit(&worker.experience.revisits, frame.position.hash, &frame.position.node)
    if not saved or frame.first + saved.count > worker.room:
        return False
    restore_children(&worker.experience.revisits, saved, worker.children + frame.first)
    frame.count, frame.retries = saved.count, saved.retries
    write64(&worker.nodes, worker.nodes + 1)
    return True


cdef inline void leave_open(Worker* worker, Frame* frame, const ProofNumber* numbers) noexcept nogil:
    check(worker.depth > 1)
    cdef Frame* parent = frame - 1
    cdef Child* child = &worker.children[parent.first + parent.current]
    worker.idle_visits += 1
    learn_from(worker, frame, numbers, OPEN)
    store_numbers(worker.table, frame.position.hash, numbers)
    if worker.experience:
        save_visit(
            &worker.experience.revisits, frame.position.hash, &frame.position.node, worker.children + frame.first,
            frame.count, frame.retries,
        )
    pop(worker)
    child.numbers[0], child.numbers[1] = numbers[0], numbers[1]
    child.is_predicted = False
    if child.role != REAL and numbers[side_to_prove(child, parent.mover)] >= child.patience:
        parent.count = MUST_EXPAND


cdef inline void begin_search(Worker* worker, Node* root, bint needs_move) noexcept nogil:
    """No hand is empty, and the table is linked."""
    cdef ProofNumber[2] thresholds = [NO_LIMIT, NO_LIMIT]
    cdef Move moves[MAX_MOVES]
    cdef const State* state = &root.state
    cdef Child position
    position.node = root[0]
    position.numbers[0] = position.numbers[1] = position.is_predicted = 0
    worker.depth = 0
    worker.nodes = worker.open_moves = worker.idle_visits = 0
    worker.winner = OPEN
    cdef Frame* frame = push(worker, &position, thresholds)
    cdef int winner = probe_frame(worker, frame)
    if winner == OPEN:
        winner = sure_winner(&worker.context, root)
    if winner != frame.mover or not needs_move:
        worker.move = (generate_with_pass(moves, state.hands[state.turn], state.last, &worker.context.rules) - 1)[0]
    if winner == OPEN or (needs_move and winner == frame.mover):
        visit(worker, frame, &worker.move)
        worker.open_moves = frame.count
    else:
        worker.nodes = 1
        backpropagate(worker, winner, False)


cdef inline void join_smp(Worker* worker, BusySet* busy) noexcept nogil:
    cdef int depth
    worker.busy = busy
    for depth in range(worker.depth):
        mark(busy, worker.frames[depth].position.hash)


cdef inline void catch_up(Worker* worker) noexcept nogil:
    """Look whether another thread has solved a position on the path: one a call, in turn, but never the root."""
    cdef int depth = worker.nodes // 4 % worker.depth
    cdef int winner = probe_frame(worker, &worker.frames[depth]) if depth else OPEN
    if winner != OPEN:
        while worker.depth > depth + 1:
            pop(worker)
        backpropagate(worker, winner, False)


cdef inline void advance_search(Worker* worker) noexcept nogil:
    """Go one position deeper, or one back."""
    cdef Frame* frame = &worker.frames[worker.depth - 1]
    cdef Child* children = worker.children + frame.first
    cdef Move won_by
    cdef int winner, side
    if frame.count == MUST_EXPAND:
        frame.retries += 1
        visit(worker, frame, &won_by)
        return
    check(frame.count > 0)
    cdef Choice choice = choose(children, frame.count, frame.mover, frame.thresholds)
    if choice.child < 0:
        leave_open(worker, frame, choice.numbers)
        return
    if worker.busy:
        avoid_busy_child(worker.busy, &choice, children, frame.count, frame.mover, frame.thresholds)
    if worker.idle_visits > worker.table.max_capacity:  # open positions outnumber the slots for their numbers
        choice.thresholds[0] = choice.thresholds[1] = NO_LIMIT
    frame.current = choice.child
    cdef const Child* child = &children[choice.child]
    if child.role != REAL:
        side = side_to_prove(child, frame.mover)
        choice.thresholds[side] = min(choice.thresholds[side], child.patience)
    frame = push(worker, child, choice.thresholds)
    winner = probe_frame(worker, frame)
    if winner != OPEN:
        backpropagate(worker, winner, False)
        return
    if not revisit(worker, frame):
        visit(worker, frame, &won_by)
    if worker.busy and worker.winner == OPEN and not worker.nodes % 4:
        catch_up(worker)
