# Depth-first proof-number search, for one thread. Its path is a stack of its own, not the C stack, so that it
# can stop after any node and go on exactly where it was.
#
# A position is solved only by the bounds, by the table, or by its children. Costs choose the order alone.
# It ends with any costs and any table: a child comes back open only when its cost has reached a limit, which
# ends the parent's visit too or raises a cost that the parent keeps, and costs are capped.

from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport free, realloc

from ddz_core.base.cards cimport DECK_SIZE
from ddz_core.plays.movegen cimport MAX_MOVES, generate_with_pass
from ddz_core.plays.moves cimport Move
from ddz_core.search.smp cimport Crowd, give_way, mark, unmark
from ddz_core.eval.features cimport Features, find_features
from ddz_core.eval.static_eval cimport (
    OPEN, Glance, Scene, fit_glance, free_glance, look, look_again, play_on, side_of, sure_winner, surely_wins,
)
from ddz_core.search.keys cimport Key, hash_of_form, hash_of_position, make_key
from ddz_core.eval.network cimport Network, guess
from ddz_core.search.proof_numbers cimport NO_LIMIT, Child, Choice, Cost, choose, first_costs, heed_plays_left
from ddz_core.search.pruning cimport moves_to_try
from ddz_core.base.system cimport write64
from ddz_core.search.transposition cimport (
    Table, known_winner, prepare_entry, prepare_lookup, recall_costs, remember_costs, remember_winner,
)
from ddz_core.game.state cimport State

cdef enum:
    MAX_DEPTH = 3 * DECK_SIZE + 3  # a play and two passes for each card
    OUT_OF_MEMORY = -2  # in place of a side

# A position on the path. Its open children are `count` in a row from `first`.
cdef struct Frame:
    Key key
    uint64_t form
    uint64_t name
    uint64_t nodes_before
    Cost limits[2]
    int mover  # a side
    int first
    int count
    int current

cdef struct Prover:
    Glance glance
    Table* table
    const Network* network
    Crowd* crowd  # NULL when it works alone
    Child* children
    int room  # in `children`
    int depth  # frames in use
    int winner  # of the root: a side, OPEN or OUT_OF_MEMORY
    Move move  # a move of the root; one that wins, if it is won
    uint64_t nodes
    uint64_t open_moves  # at the root
    int64_t idle_visits  # those that solved nothing, less two for each that did; never negative
    Frame frames[MAX_DEPTH]


cdef inline void free_prover(Prover* prover) noexcept nogil:
    free_glance(&prover.glance)
    free(prover.children)
    prover.children = NULL
    prover.room = 0


cdef inline bint make_room_for(Prover* prover, int children) noexcept nogil:
    cdef Child* moved
    if children > prover.room:
        moved = <Child*>realloc(prover.children, 2 * children * sizeof(Child))
        if not moved:
            return False
        prover.children = moved
        prover.room = 2 * children
    return True


cdef inline int expand(Prover* prover, Frame* frame, const Scene* scene, Move* won_by) noexcept nogil:
    """List the position's open children, with their costs. Returns who wins, if that is plain from them.

    The cheapest tests come first, for all children, since one winning move makes the rest needless.
    """
    cdef const State* state = &scene.state
    cdef Glance* glance = &prover.glance
    cdef Move moves[MAX_MOVES]
    cdef Key keys[MAX_MOVES]
    cdef uint64_t forms[MAX_MOVES]
    cdef Features features
    cdef Child* child
    cdef int count = moves_to_try(moves, state, &glance.rules, glance.shortcuts) - moves
    cdef int seat = state.turn, mover = frame.mover, kept = 0, at, winner
    if not fit_glance(glance) or not make_room_for(prover, frame.first + count):
        return OUT_OF_MEMORY
    cdef Child* children = prover.children + frame.first
    write64(&prover.nodes, prover.nodes + 1)

    for at in range(count):
        won_by[0] = moves[at]
        if moves[at].cards == state.hands[seat]:
            return mover

    look(glance, state)
    for at in range(count):
        child = &children[at]
        child.move = won_by[0] = moves[at]
        play_on(&child.scene, scene, moves[at])
        look_again(glance, &child.scene.state, seat)
        if surely_wins(glance, &child.scene, mover):
            return mover

    for at in range(count):
        child = &children[kept]
        child[0] = children[at]
        look_again(glance, &child.scene.state, seat)
        if not surely_wins(glance, &child.scene, 1 - mover):
            make_key(&keys[kept], &child.scene, glance.shortcuts)
            forms[kept] = hash_of_form(&keys[kept])
            child.name = hash_of_position(&keys[kept], forms[kept])
            prepare_lookup(prover.table, forms[kept], child.name)
            kept += 1

    for at in range(kept):
        prepare_entry(prover.table, forms[at])
    for at in range(kept):
        winner = known_winner(prover.table, &keys[at], forms[at], glance.shortcuts)
        if winner == mover:
            won_by[0] = children[at].move
            return mover
        children[frame.count] = children[at]
        frame.count += winner == OPEN

    for at in range(frame.count):
        child = &children[at]
        if not recall_costs(prover.table, child.name, child.costs):
            look_again(glance, &child.scene.state, seat)
            find_features(&features, glance, &child.scene)
            first_costs(child.costs, guess(prover.network, &features), side_of(child.scene.state.turn))
            heed_plays_left(child.costs, glance, &child.scene)
    return OPEN if frame.count else 1 - mover


cdef inline Frame* push(Prover* prover, const Scene* scene, const Cost* limits) noexcept nogil:
    cdef Frame* frame = &prover.frames[prover.depth]
    make_key(&frame.key, scene, prover.glance.shortcuts)
    frame.form = hash_of_form(&frame.key)
    frame.name = hash_of_position(&frame.key, frame.form)
    frame.nodes_before = prover.nodes
    frame.limits[0], frame.limits[1] = limits[0], limits[1]
    frame.mover = side_of(scene.state.turn)
    frame.first = (frame - 1).first + (frame - 1).count if prover.depth else 0
    frame.count = 0
    prover.depth += 1
    if prover.crowd:
        mark(prover.crowd, frame.name)
    return frame


cdef inline void pop(Prover* prover) noexcept nogil:
    prover.depth -= 1
    if prover.crowd:
        unmark(prover.crowd, prover.frames[prover.depth].name)


cdef inline void settle(Prover* prover, int winner, bint is_news) noexcept nogil:
    """Leave the deepest position as solved, and each one before it that this solves in turn."""
    cdef Frame* frame = &prover.frames[prover.depth - 1]
    cdef Child* child
    while True:
        if is_news:
            prover.idle_visits = max(prover.idle_visits - 2, 0)
            remember_winner(prover.table, &frame.key, frame.form, winner, prover.nodes - frame.nodes_before)
        pop(prover)
        if not prover.depth:
            prover.winner = winner
            return
        frame -= 1
        child = &prover.children[frame.first + frame.current]
        if prover.depth == 1:
            prover.move = child.move
            write64(&prover.open_moves, frame.count - 1)
        if winner != frame.mover:
            frame.count -= 1
            child[0] = prover.children[frame.first + frame.count]
            if frame.count:
                return
        is_news = True


cdef inline void visit(Prover* prover, Frame* frame, const Scene* scene, Move* won_by) noexcept nogil:
    cdef int winner = expand(prover, frame, scene, won_by)
    if winner == OUT_OF_MEMORY:
        prover.winner = OUT_OF_MEMORY
    elif winner != OPEN:
        settle(prover, winner, True)


cdef inline void begin(Prover* prover, Scene* root, bint needs_move) noexcept nogil:
    """No hand is empty, and the table is linked."""
    cdef Cost[2] limits = [NO_LIMIT, NO_LIMIT]
    cdef Move moves[MAX_MOVES]
    cdef const State* state = &root.state
    prover.depth = 0
    prover.nodes = prover.open_moves = prover.idle_visits = 0
    prover.winner = OPEN
    cdef Frame* frame = push(prover, root, limits)
    cdef int winner = known_winner(prover.table, &frame.key, frame.form, prover.glance.shortcuts)
    if winner == OPEN:
        winner = sure_winner(&prover.glance, root)
    if winner == OPEN or (needs_move and winner == frame.mover):
        visit(prover, frame, root, &prover.move)
        prover.open_moves = frame.count
    else:
        prover.nodes = 1
        prover.move = (generate_with_pass(moves, state.hands[state.turn], state.last, &prover.glance.rules) - 1)[0]
        settle(prover, winner, False)


cdef inline void join_crowd(Prover* prover, Crowd* crowd) noexcept nogil:
    cdef int depth
    prover.crowd = crowd
    for depth in range(prover.depth):
        mark(crowd, prover.frames[depth].name)


cdef inline void catch_up(Prover* prover) noexcept nogil:
    """Look whether another thread has solved a position on the path: one a call, in turn, but never the root."""
    cdef int depth = prover.nodes // 4 % prover.depth
    cdef Frame* frame = &prover.frames[depth]
    cdef int winner = known_winner(prover.table, &frame.key, frame.form, prover.glance.shortcuts) if depth else OPEN
    if winner != OPEN:
        while prover.depth > depth + 1:
            pop(prover)
        settle(prover, winner, False)


cdef inline void advance_search(Prover* prover) noexcept nogil:
    """Go one position deeper, or one back."""
    cdef Frame* frame = &prover.frames[prover.depth - 1]
    cdef Child* children = prover.children + frame.first
    cdef Choice choice = choose(children, frame.count, frame.mover, frame.limits)
    cdef Scene scene
    cdef Move won_by
    cdef int winner
    if choice.child < 0:
        prover.idle_visits += 1
        remember_costs(prover.table, frame.name, choice.costs)
        pop(prover)
        children = &prover.children[(frame - 1).first + (frame - 1).current]
        children.costs[0], children.costs[1] = choice.costs[0], choice.costs[1]
        return
    if prover.crowd:
        give_way(prover.crowd, &choice, children, frame.count, frame.mover, frame.limits)
    if prover.idle_visits > prover.table.max_capacity:  # more than the table can hold the costs of
        choice.limits[0] = choice.limits[1] = NO_LIMIT
    frame.current = choice.child
    scene = children[choice.child].scene
    frame = push(prover, &scene, choice.limits)
    winner = known_winner(prover.table, &frame.key, frame.form, prover.glance.shortcuts)
    if winner != OPEN:
        settle(prover, winner, False)
        return
    visit(prover, frame, &scene, &won_by)
    if prover.crowd and prover.winner == OPEN and not prover.nodes % 4:
        catch_up(prover)
