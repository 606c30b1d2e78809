# Best-first minimax over the evaluator: a guess at the winner and the best move, where a proof would cost too much.
#
# Each step follows the best-looking moves from the root, with a bonus for those seldom followed, expands the leaf that
# it reaches, and backs the log odds up. It reads the table, so it never guesses against a proof, and writes nothing.
# All is in integers, so every build makes the same guess. Only the bounds and the table make a leaf CERTAIN, and only
# plain minimax a branch. So a CERTAIN root is proved.

from libc.stdint cimport int16_t, uint16_t

from ddz_core.base.cards cimport Cards
from ddz_core.eval.context cimport grow_caches
from ddz_core.eval.evaluation cimport predict
from ddz_core.eval.network cimport UNIT, abs_of, chance_of
from ddz_core.eval.node cimport OPEN, Node, make_child, side_of
from ddz_core.eval.sure_wins cimport sure_winner
from ddz_core.plays.movegen cimport MAX_MOVES
from ddz_core.plays.moves cimport Body, Move
from ddz_core.search.keys cimport Key, bucket_hash, make_key
from ddz_core.search.proof_numbers cimport log_of
from ddz_core.search.pruning cimport moves_to_try
from ddz_core.search.transposition cimport is_linked, probe
from ddz_core.search.worker cimport MAX_DEPTH, Worker

cdef enum:
    MAX_BRANCHES = 1 << 15
    CERTAIN = 100 * UNIT  # in place of the log odds of a position that is solved
    MOST_GUESSED = 40 * UNIT

# Tuning.
cdef enum:
    EXPLORATION = 5 * UNIT // 4  # a move's bonus is this times sqrt(log2(its position's visits) / its own visits)
    SUPPORT = UNIT // 4  # what a second move as good as the best adds to the log odds, and the lack of one takes off
    SUPPORT_RANGE = 2 * UNIT  # a second move this far behind is of no help
    TRUSTED_NODES = 1000  # the log odds that come out are too timid; after this many nodes, twice them is calibrated
    MOST_TRUSTED = 10 * UNIT

# A move, and the position after it.
cdef struct Branch:
    Cards cards
    Body body
    int16_t odds  # that the landlord wins
    uint16_t visits
    uint16_t root_of_visits  # times UNIT
    uint16_t first  # its own branches are `count` in a row from here
    uint16_t count  # 0 for a leaf

cdef struct Tree:
    Branch* branches  # the first is the root
    int room  # from MAX_MOVES + 1 to MAX_BRANCHES
    int used

cdef struct Guess:
    double chance  # of the mover's side; never 0 or 1
    Move move
    int nodes  # the positions expanded, without the root
    bint is_proved  # the tree has grown into a proof of what the chance leans to


cdef inline int square_root(int number) noexcept nogil:
    """Rounded down, for a number under 2 ** 30."""
    cdef int root = 0, bit
    for bit in range(14, -1, -1):
        if (root | 1 << bit) * (root | 1 << bit) <= number:
            root |= 1 << bit
    return root


cdef inline int for_side(int odds, int side) noexcept nogil:
    """Turns the landlord's log odds into a side's, and back."""
    return -odds if side else odds


cdef inline int guessed(int odds) noexcept nogil:
    return min(max(odds, -MOST_GUESSED), MOST_GUESSED)


cdef inline int leaf_odds(Worker* worker, Node* node) noexcept nogil:
    cdef Key key
    cdef int odds, winner = side_of(node.state.last_by)
    if node.state.hands[node.state.last_by]:
        winner = sure_winner(&worker.context, node)
    if winner == OPEN and is_linked(worker.table):
        make_key(&key, node, worker.context.shortcuts)
        winner = probe(worker.table, &key, bucket_hash(&key), worker.context.shortcuts)
    if winner != OPEN:
        return for_side(CERTAIN, winner)
    odds = predict(&worker.context, worker.network, node).odds
    return for_side(guessed(odds), side_of(node.state.turn))


cdef inline void expand_leaf(Worker* worker, Tree* tree, Branch* leaf, const Node* node) noexcept nogil:
    """The tree has room for MAX_MOVES more."""
    cdef Move moves[MAX_MOVES]
    cdef Node child
    cdef int at
    grow_caches(&worker.context)  # without the memory for that, they serve as they are
    leaf.first = tree.used
    leaf.count = moves_to_try(moves, &node.state, &worker.context.rules, worker.context.shortcuts) - moves
    for at in range(leaf.count):
        make_child(&child, node, moves[at])
        tree.branches[tree.used] = Branch(moves[at].cards, moves[at].body, leaf_odds(worker, &child), 1, UNIT, 0, 0)
        tree.used += 1


cdef inline Branch* best_branch(const Tree* tree, const Branch* parent, int mover, int bonus) noexcept nogil:
    """The mover's best, where one that has had a single visit gets that bonus."""
    cdef Branch* branches = tree.branches + parent.first
    cdef int at, score, best = 0, best_score = -2 * CERTAIN
    for at in range(parent.count):
        score = for_side(branches[at].odds, mover) + bonus * UNIT // branches[at].root_of_visits
        if score > best_score:
            best, best_score = at, score
    return &branches[best]


cdef inline int backed_up(const Tree* tree, const Branch* parent, int mover) noexcept nogil:
    """The odds of the mover's best move. Any guess may be wrong, so a second good move counts for a little."""
    cdef int at, odds, best = -CERTAIN, second = -CERTAIN
    for at in range(parent.first, parent.first + parent.count):
        odds = for_side(tree.branches[at].odds, mover)
        second = max(second, min(best, odds))
        best = max(best, odds)
    if abs_of(best) != CERTAIN and parent.count > 1:
        best = guessed(best + SUPPORT - 2 * SUPPORT * min(best - second, SUPPORT_RANGE) // SUPPORT_RANGE)
    return for_side(best, mover)


cdef inline void grow_tree(Worker* worker, Tree* tree, const Node* root) noexcept nogil:
    """By one expansion. Unless the root is CERTAIN, no branch that this follows is: no bonus is that large."""
    cdef Branch* path[MAX_DEPTH]
    cdef int movers[MAX_DEPTH]
    cdef Branch* branch = tree.branches
    cdef Node child, node = root[0]
    cdef int depth = 0, bonus
    while True:
        path[depth], movers[depth] = branch, side_of(node.state.turn)
        if not branch.count:
            break
        bonus = EXPLORATION * square_root(log_of(branch.visits * UNIT) * UNIT) // UNIT
        branch = best_branch(tree, branch, movers[depth], bonus)
        make_child(&child, &node, Move(branch.cards, branch.body))
        node = child
        depth += 1
    expand_leaf(worker, tree, branch, &node)
    while depth >= 0:
        branch = path[depth]
        branch.odds = backed_up(tree, branch, movers[depth])
        branch.visits += 1
        branch.root_of_visits = square_root(min(branch.visits, (1 << 14) - 1) * UNIT * UNIT)
        depth -= 1


cdef inline Guess guess(Worker* worker, Tree* tree, const Node* root, int nodes) noexcept nogil:
    """Expands the root, and up to so many more positions. The root has no goal."""
    cdef int mover = side_of(root.state.turn), done = 0
    tree.branches[0] = Branch(0, 0, 0, 1, UNIT, 0, 0)
    tree.used = 1
    grow_tree(worker, tree, root)
    cdef const Branch* best = best_branch(tree, tree.branches, mover, 0)
    while done < nodes and abs_of(tree.branches[0].odds) != CERTAIN and tree.used + MAX_MOVES <= tree.room:
        grow_tree(worker, tree, root)
        done += 1
        if tree.branches[0].odds != for_side(-CERTAIN, mover):  # else the move that held out longest is kept
            best = best_branch(tree, tree.branches, mover, 0)
    cdef int odds = for_side(tree.branches[0].odds, mover) * (TRUSTED_NODES + min(done, TRUSTED_NODES)) // TRUSTED_NODES
    cdef double chance = chance_of(min(max(odds, -MOST_TRUSTED), MOST_TRUSTED))
    cdef bint is_proof = done > 0 and abs_of(tree.branches[0].odds) == CERTAIN  # else no node would have paid for it
    return Guess(chance, Move(best.cards, best.body), done, is_proof)
