# What a position with open hands is worth to a side, in whole numbers, so that every CPU agrees.

from libc.stdint cimport int64_t

from ddz_core.base.cards cimport size_of
from ddz_core.plays.movegen cimport MAX_MOVES
from ddz_core.plays.moves cimport Move, PlayRules
from ddz_core.eval.features cimport Features, find_features
from ddz_core.eval.static_eval cimport OPEN, Glance, Scene, play_on, reset_glance, side_of, sure_winner
from ddz_core.eval.network cimport UNIT, Network, chance_of, guess
from ddz_core.search.dfpn cimport OUT_OF_MEMORY, Prover, advance_search, begin, free_prover
from ddz_core.search.pruning cimport moves_to_try
from ddz_core.eval.shortcuts cimport ALL_SHORTCUTS
from ddz_core.search.transposition cimport Table, clear_table, has_room, make_some_room
from ddz_core.game.state cimport State

cdef enum:
    CERTAIN = 1 << 16  # a chance of 1
    SURE = 1000 * UNIT  # in place of log odds
    TABLE_ENTRIES = 1 << 14

cdef enum:
    TEMPER = 55  # the percentage of the evaluator's log odds that holds when the hands are hidden
    SMALL_HANDS = 12  # the solver takes over at so many cards in all
    SOLVER_NODES = 50  # for one position
    NODE_WORK = 6  # the positions that a node counts for
    SOLVER_SHARE = 70  # percent
    PROFILE_BITS = 9

cdef struct Judge:
    Prover prover
    Table table
    int64_t work  # about the number of positions looked at
    bint lacks_memory


cdef inline bint start_judge(Judge* judge, const Network* network, const PlayRules* rules) noexcept nogil:
    """The struct must be zeroed. False if there is no memory."""
    judge.prover.network = network
    judge.prover.table = &judge.table
    judge.table.max_capacity = TABLE_ENTRIES
    return reset_glance(&judge.prover.glance, rules, ALL_SHORTCUTS, PROFILE_BITS)


cdef inline void free_judge(Judge* judge) noexcept nogil:
    free_prover(&judge.prover)
    clear_table(&judge.table)


cdef inline int odds_for(Judge* judge, Scene* scene, int side) noexcept nogil:
    """The evaluator's log odds; SURE or -SURE where a hand is empty or the bounds know."""
    cdef Features features
    cdef int winner = side_of(scene.state.last_by), odds
    judge.work += 1
    if scene.state.hands[scene.state.last_by]:
        winner = sure_winner(&judge.prover.glance, scene)
    if winner != OPEN:
        return SURE if winner == side else -SURE
    find_features(&features, &judge.prover.glance, scene)
    odds = guess(judge.prover.network, &features).odds
    return odds if side_of(scene.state.turn) == side else -odds


cdef inline int tempered(int odds) noexcept nogil:
    if odds == SURE or odds == -SURE:
        return CERTAIN * (odds > 0)
    return <int>(CERTAIN * chance_of(odds * TEMPER // 100))


cdef inline int look_ahead(Judge* judge, Scene scene, int side, int moves_ahead) noexcept nogil:
    """The odds after the evaluator has made so many moves, one or more, for whoever is to move."""
    cdef Move moves[MAX_MOVES]
    cdef Scene child, chosen
    cdef int _move, at, odds, best = 0, mover = side
    for _move in range(moves_ahead):
        mover = side_of(scene.state.turn)
        best = -SURE - 1
        for at in range(moves_to_try(moves, &scene.state, &judge.prover.glance.rules, ALL_SHORTCUTS) - moves):
            play_on(&child, &scene, moves[at])
            odds = odds_for(judge, &child, mover)
            if odds > best:
                best, chosen = odds, child
            if odds == SURE:
                break
        if best == SURE or best == -SURE:
            break
        scene = chosen
    return best if mover == side else -best


cdef inline bint keep_room(Judge* judge) noexcept nogil:
    while not has_room(&judge.table) and not judge.lacks_memory:
        judge.lacks_memory = not make_some_room(&judge.table)
    return not judge.lacks_memory


cdef inline int solved_winner(Judge* judge, Scene scene) noexcept nogil:
    """A side, or OPEN if the solver needs too many nodes."""
    cdef Prover* prover = &judge.prover
    if not keep_room(judge):
        return OPEN
    begin(prover, &scene, False)
    while prover.winner == OPEN and prover.nodes < SOLVER_NODES and keep_room(judge):
        advance_search(prover)
    judge.work += NODE_WORK * prover.nodes
    judge.lacks_memory |= prover.winner == OUT_OF_MEMORY
    return OPEN if judge.lacks_memory else prover.winner


cdef inline int chance_for(Judge* judge, Scene* scene, int side, int moves_ahead) noexcept nogil:
    """Up to CERTAIN."""
    cdef const State* state = &scene.state
    cdef int odds = odds_for(judge, scene, side), winner = OPEN
    if odds == SURE or odds == -SURE:
        return tempered(odds)
    if size_of(state.hands[0] + state.hands[1] + state.hands[2]) <= SMALL_HANDS:
        winner = solved_winner(judge, scene[0])
    if winner != OPEN:
        # Players who can't see the cards may miss the win, so the evaluator keeps a say in how near it is.
        return (SOLVER_SHARE * CERTAIN * (winner == side) + (100 - SOLVER_SHARE) * tempered(odds)) // 100
    return tempered(look_ahead(judge, scene[0], side, moves_ahead) if moves_ahead else odds)
