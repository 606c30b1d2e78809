# Relaxed moves: one refutation for several of a losing player's singles, or of its pairs.
#
# Take some singles that it may play, and a loose single that is no higher than any. The relaxed move gives up just that
# loose card, and yet must be beaten as the highest of them would. It is at least as good as each: the hand keeps a
# card that can stand in for the loose one (see `takes_one_kicker`), and the others have no more replies. So if it
# loses, all of them do. A partner's card in between would spoil this, since a partner may want to overtake.
#
# Worked: the leads 4, 8 and J from 48J are all refuted if the player loses by "playing a J" and keeping 8J.
#
# If the relaxed move wins, or proves too dear, the position is expanded again without it.

from libc.stdint cimport int64_t

from ddz_core.base.cards cimport ALL_RANKS, RANK_COUNT, Cards, Ranks, card, count_of, highest_rank, ranks_from
from ddz_core.eval.chains cimport exactly, loose_ranks
from ddz_core.eval.node cimport OPEN, Node
from ddz_core.game.position_state cimport State
from ddz_core.plays.movegen cimport body_width
from ddz_core.plays.moves cimport PAIR, SINGLE, Body, Move, kind_of, rank_of
from ddz_core.search.assessment cimport assess
from ddz_core.search.proof_numbers cimport DROPPED, RELAXED, Child
from ddz_core.search.pruning cimport partner_ranks, takes_one_kicker
from ddz_core.search.worker cimport Frame, Worker

cdef enum:
    PATIENCE = 4  # a relaxed move is given up at this many times the numbers of the moves that it stands for


cdef inline int relax_from(Worker* worker, const Frame* frame, const int* places, int count, int width) noexcept nogil:
    """Replaces some of the children at these places, from the first on, if that promises a gain. Returns how many."""
    cdef const Node* node = &frame.position.node
    cdef Child* children = worker.children + frame.first
    cdef Cards hand = node.state.hands[node.state.turn]
    cdef int lowest = rank_of(children[places[0]].move.body)
    cdef Ranks loose = loose_ranks(hand) & exactly(hand, width) & ~ranks_from(lowest + 1)
    cdef int other = 1 - frame.mover, at, winner, covered = 1
    cdef int64_t total = children[places[0]].numbers[other], gain, best_gain = 0
    cdef Child relaxed, best
    cdef Body body
    if not loose:
        return 1
    cdef Ranks partner = partner_ranks(&node.state) & ranks_from(highest_rank(loose))
    for at in range(1, count):
        body = children[places[at]].move.body
        if partner & ~ranks_from(rank_of(body) + 1):
            break
        winner = assess(worker, &relaxed, node, Move(card(highest_rank(loose)) * width, body), other)
        if winner == frame.mover:
            break
        total += children[places[at]].numbers[other]
        gain = total * 3 // 4 - (<int64_t>relaxed.numbers[other] if winner == OPEN else 0)
        if gain > best_gain:
            best, best_gain, covered = relaxed, gain, at + 1
            best.role = RELAXED if winner == OPEN else DROPPED
            best.patience = PATIENCE * total
    if covered > 1:
        children[places[0]] = best
        for at in range(1, covered):
            children[places[at]].role = DROPPED
    return covered


cdef inline void relax_moves(Worker* worker, Frame* frame) noexcept nogil:
    """For a frame whose children are real, and in action-id order."""
    cdef Child* children = worker.children + frame.first
    cdef const State* state = &frame.position.node.state
    cdef Cards hand = state.hands[state.turn]
    cdef Ranks ranks
    cdef int places[RANK_COUNT]
    cdef int kind, at, count
    for kind in range(SINGLE, PAIR + 1):
        ranks = ALL_RANKS if takes_one_kicker(hand) else loose_ranks(hand) & exactly(hand, body_width(kind))
        count = 0
        for at in range(frame.count):
            if kind_of(children[at].move.body) == kind and count_of(ranks, rank_of(children[at].move.body)):
                places[count] = at
                count += 1
        at = 0
        while at < count - 1:
            at += relax_from(worker, frame, places + at, count - at, body_width(kind))
    count = 0
    for at in range(frame.count):
        children[count] = children[at]
        count += children[at].role != DROPPED
    frame.count = count
