# The search bot. It is compiled twice: as search_plain, and for AVX2 as search_avx2.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint64_t

from ddz_core.base.cards cimport DECK, Cards, highest_bit
from ddz_core.bots.greedy cimport SeatContext, best_bid, load_seat, score_play
from ddz_core.bots.leaf_eval cimport CERTAIN, LeafEval, chance_for, free_leaf_eval, start_leaf_eval
from ddz_core.bots.root_moves cimport RootMoves, list_root_moves, ranked, read_view, rng_of
from ddz_core.bots.sampler cimport Sampler, next_deal, start_sampler
from ddz_core.eval.node cimport Node, make_child, root_node, side_of
from ddz_core.eval.weights cimport Weights
from ddz_core.game.bidding cimport make_bid
from ddz_core.game.game cimport View
from ddz_core.game.game_state cimport BIDDING, OVER, PLAYING, SEATS, GameRules, GameState
from ddz_core.game.position_state cimport State
from ddz_core.game.scoring cimport stakes_at_risk
from ddz_core.plays.hand cimport hand_of
from ddz_core.plays.movegen cimport MAX_MOVES

cdef enum:
    SLICE = 10000  # the work between two looks for Ctrl-C
    DEAL_WORK = 16  # the positions that drawing a deal counts for

cdef enum:
    MOVES_AHEAD = 2
    FINALISTS = 5  # the moves that are left after the first round
    FIRST_ROUND_SHARE = 20  # of the effort, in percent
    DEEP_WEIGHT = 4  # what a deal counts in a later round, against one in the first
    PRIOR_WEIGHT = 3  # what a point of the greedy bot's score adds to a move's chance
    MAX_PRIOR = 300  # in points
    CLEAR_LEAD = 20000  # a move is out when it is this far behind, over the root of the number of deals


@cython.final
cdef class Decision:
    """The work on one view. Moves are compared on the same deals, in rounds, each of which drops the worse half."""

    cdef const GameState* infoset
    cdef const GameRules* rules
    cdef LeafEval leaf
    cdef Sampler sampler
    cdef RootMoves root_moves
    cdef int left  # how many moves are still in
    cdef int order[MAX_MOVES]  # their places in `root_moves`, and then those of the others
    cdef int priors[MAX_MOVES]
    cdef int64_t sums[MAX_MOVES]
    cdef int64_t weight  # of all deals so far

    def __dealloc__(self):
        free_leaf_eval(&self.leaf)

    cdef void try_bids(self) noexcept nogil:
        """Adds each bid's score in one deal, in which the greedy bot's rule finishes the bidding and the doubling."""
        cdef GameState dealt = self.infoset[0], game
        cdef Node node
        cdef int edges[SEATS]  # by landlord: what the viewer gains for each point that it risks
        cdef int at, landlord, viewer = dealt.state.turn, known = 0
        next_deal(&self.sampler, dealt.state.hands)
        if dealt.phase == BIDDING:
            dealt.kitty = DECK - dealt.state.hands[0] - dealt.state.hands[1] - dealt.state.hands[2]
        for at in range(self.root_moves.count):
            game = dealt
            make_bid(&game, self.root_moves.ids[at] - self.rules.actions.pass_id, self.rules)
            while game.phase < PLAYING:
                make_bid(&game, best_bid(&game, self.rules), self.rules)
            if game.phase == OVER:
                continue
            landlord = game.state.landlord
            if not known >> landlord & 1:
                known |= 1 << landlord
                node = root_node(&game.state)
                edges[landlord] = 2 * chance_for(&self.leaf, &node, landlord != viewer, 0) - CERTAIN
            self.sums[at] += game.bid * stakes_at_risk(&game, viewer) * edges[landlord]
        self.weight += 1

    cdef void try_plays(self, int moves_ahead) noexcept nogil:
        """Adds each remaining move's chance in one deal."""
        cdef State state = self.infoset.state
        cdef Node node, child
        cdef int at, weight = DEEP_WEIGHT if moves_ahead else 1
        next_deal(&self.sampler, state.hands)
        node = root_node(&state)
        for at in self.order[:self.left]:
            make_child(&child, &node, self.rules.actions.moves[self.root_moves.ids[at]])
            self.sums[at] += weight * chance_for(&self.leaf, &child, side_of(node.state.turn), moves_ahead)
        self.weight += weight

    cdef int work_until(self, int64_t work, int moves_ahead) except -1:
        """One deal at least."""
        cdef int64_t pause
        while True:
            pause = min(work, self.leaf.work + SLICE)
            with nogil:
                while True:
                    self.leaf.work += DEAL_WORK
                    if self.infoset.phase != PLAYING:
                        self.try_bids()
                    else:
                        self.try_plays(moves_ahead)
                    if self.leaf.work >= pause:
                        break
            if self.leaf.lacks_memory:
                raise MemoryError("no memory for the bot's search")
            PyErr_CheckSignals()
            if self.leaf.work >= work:
                return 0

    cdef void keep_best(self, int count) noexcept:
        """Values the moves that are in, and keeps so many at most. The others stay as far behind as they were."""
        cdef int* values = self.root_moves.values
        cdef int at, to, place, was = values[self.order[0]]
        cdef int64_t gap
        for at in range(self.left):
            place = self.order[at]
            values[place] = self.sums[place] // self.weight + self.priors[place]
            to = at
            while to and values[self.order[to - 1]] < values[place]:
                self.order[to] = self.order[to - 1]
                to -= 1
            self.order[to] = place
        for place in self.order[self.left:self.root_moves.count]:
            values[place] += values[self.order[0]] - was
        self.left = min(self.left, count)
        while True:
            gap = values[self.order[0]] - values[self.order[self.left - 1]]
            if gap * gap * min(self.weight // DEEP_WEIGHT, 100) <= <int64_t>CLEAR_LEAD * CLEAR_LEAD:
                break
            self.left -= 1

    cdef void set_priors(self) noexcept:
        """The greedy bot's scores decide between moves that the deals can't tell apart."""
        cdef SeatContext context
        cdef int at, best
        load_seat(&context, self.infoset, self.rules, &self.leaf.worker.context.caches[
            (self.infoset.state.turn + SEATS - self.infoset.state.landlord) % SEATS
        ])
        for at in range(self.root_moves.count):
            self.priors[at] = score_play(&context, self.rules.actions.moves[self.root_moves.ids[at]])
            best = max(best, self.priors[at]) if at else self.priors[at]
        for at in range(self.root_moves.count):
            self.priors[at] = PRIOR_WEIGHT * max(self.priors[at] - best, -MAX_PRIOR)

    cdef int value_plays(self, int64_t effort) except -1:
        cdef int rounds
        self.set_priors()
        self.work_until(effort * FIRST_ROUND_SHARE // 100, 0)
        self.keep_best(FINALISTS)
        while self.left > 1:
            rounds = highest_bit(self.left - 1) + 1
            self.work_until(self.leaf.work + (effort - self.leaf.work) // rounds, MOVES_AHEAD)
            self.keep_best((self.left + 1) // 2)
        return 0


cdef Decision decision_on(View view):
    cdef Decision decision = Decision.__new__(Decision)
    cdef int at
    decision.infoset = &view.data
    decision.rules = &view.rule_set
    list_root_moves(&decision.root_moves, view)
    decision.left = decision.root_moves.count
    for at in range(decision.left):
        decision.order[at] = at
    return decision


def search_values(Weights weights not None, view, uint64_t seed, int64_t effort, bint only_best):
    """{move: value}, best first. With `only_best`, a forced move is not valued."""
    cdef View seen = read_view(view)
    cdef Decision decision = decision_on(seen)
    if only_best and decision.left == 1:
        return ranked(&decision.root_moves, seen, CERTAIN)
    if not start_leaf_eval(&decision.leaf, weights.network, &seen.rule_set.plays):
        raise MemoryError("no memory for the bot's search")
    start_sampler(&decision.sampler, &seen.data, &seen.rule_set, rng_of(&seen.data, seed))
    if seen.data.phase != PLAYING:
        decision.work_until(effort // 4, 0)
        decision.keep_best(1)
        return ranked(&decision.root_moves, seen, CERTAIN)
    decision.value_plays(effort)
    return {move: max(value, 0.0) for move, value in ranked(&decision.root_moves, seen, CERTAIN).items()}


def sample_deals(view, uint64_t seed, int count):
    """The three hands of the first deals that `search_values` would look at."""
    cdef View seen = read_view(view)
    cdef Cards hands[SEATS]
    cdef Sampler sampler
    start_sampler(&sampler, &seen.data, &seen.rule_set, rng_of(&seen.data, seed))
    deals = []
    for _ in range(count):
        next_deal(&sampler, hands)
        deals.append((hand_of(hands[0]), hand_of(hands[1]), hand_of(hands[2])))
    return deals
