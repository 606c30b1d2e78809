# The search bot. It is compiled twice: as search_plain, and for AVX2 as search_avx2.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport int64_t, uint64_t

from ddz_core.bots.root_moves cimport Choices, list_choices, ranked, read_view, rng_of
from ddz_core.bots.sampler cimport Dealer, next_deal, start_dealer
from ddz_core.bots.greedy cimport Outlook, best_bid, look_from, score_play
from ddz_core.bots.leaf_eval cimport CERTAIN, Judge, chance_for, free_judge, start_judge
from ddz_core.base.cards cimport DECK, Cards, highest_bit
from ddz_core.game.game cimport View
from ddz_core.plays.hand cimport hand_of
from ddz_core.game.game_state cimport BIDDING, OVER, SEATS, GameRules, Match, make_bid
from ddz_core.plays.movegen cimport MAX_MOVES
from ddz_core.eval.static_eval cimport Scene, play_on, scene_of, side_of
from ddz_core.eval.network cimport Network
from ddz_core.game.state cimport State

cdef enum:
    SLICE = 10000  # the work between two looks for Ctrl-C
    DEAL_WORK = 16  # the positions that drawing a deal counts for

cdef enum:
    MOVES_AHEAD = 2
    FINALISTS = 5  # the moves that are left after the first round
    FIRST_ROUND_SHARE = 20  # of the effort, in percent
    DEEP_WEIGHT = 4  # what a deal counts in a later round, against one in the first
    HABIT = 3  # what a point of the greedy bot's score adds to a move's chance
    MOST_HABIT = 300  # in points
    CLEAR_LEAD = 20000  # a move is out when it is this far behind, over the root of the number of deals


@cython.final
cdef class Decision:
    """The work on one view. Moves are compared on the same deals, in rounds, each of which drops the worse half."""

    cdef const Match* sight
    cdef const GameRules* rules
    cdef Judge judge
    cdef Dealer dealer
    cdef Choices choices
    cdef int left  # how many moves are still in
    cdef int order[MAX_MOVES]  # their places in `choices`, and then those of the others
    cdef int habits[MAX_MOVES]
    cdef int64_t sums[MAX_MOVES]
    cdef int64_t weight  # of all deals so far

    def __dealloc__(self):
        free_judge(&self.judge)

    cdef void try_bids(self) noexcept nogil:
        """Adds each bid's score in one deal, in which the greedy bot's rule finishes the bidding."""
        cdef Match dealt = self.sight[0], match
        cdef Scene scene
        cdef int edges[SEATS]  # by landlord: what the viewer gains for each point of the bid
        cdef int at, landlord, viewer = dealt.state.turn, known = 0
        next_deal(&self.dealer, dealt.state.hands)
        dealt.kitty = DECK - dealt.state.hands[0] - dealt.state.hands[1] - dealt.state.hands[2]
        for at in range(self.choices.count):
            match = dealt
            make_bid(&match, self.choices.ids[at] - self.rules.actions.pass_id, self.rules)
            while match.phase == BIDDING:
                make_bid(&match, best_bid(&match), self.rules)
            if match.phase == OVER:
                continue
            landlord = match.state.landlord
            if not known >> landlord & 1:
                known |= 1 << landlord
                scene = scene_of(&match.state)
                edges[landlord] = (1 + (landlord == viewer)) * (
                    2 * chance_for(&self.judge, &scene, landlord != viewer, 0) - CERTAIN
                )
            self.sums[at] += match.bid * edges[landlord]
        self.weight += 1

    cdef void try_plays(self, int moves_ahead) noexcept nogil:
        """Adds each remaining move's chance in one deal."""
        cdef State state = self.sight.state
        cdef Scene scene, child
        cdef int at, weight = DEEP_WEIGHT if moves_ahead else 1
        next_deal(&self.dealer, state.hands)
        scene = scene_of(&state)
        for at in self.order[:self.left]:
            play_on(&child, &scene, self.rules.actions.moves[self.choices.ids[at]])
            self.sums[at] += weight * chance_for(&self.judge, &child, side_of(scene.state.turn), moves_ahead)
        self.weight += weight

    cdef int work_until(self, int64_t work, int moves_ahead) except -1:
        """One deal at least."""
        cdef int64_t pause
        while True:
            pause = min(work, self.judge.work + SLICE)
            with nogil:
                while True:
                    self.judge.work += DEAL_WORK
                    if self.sight.phase == BIDDING:
                        self.try_bids()
                    else:
                        self.try_plays(moves_ahead)
                    if self.judge.work >= pause:
                        break
            if self.judge.lacks_memory:
                raise MemoryError("no memory for the bot's search")
            PyErr_CheckSignals()
            if self.judge.work >= work:
                return 0

    cdef void keep_best(self, int count) noexcept:
        """Values the moves that are in, and keeps so many at most. The others stay as far behind as they were."""
        cdef int* values = self.choices.values
        cdef int at, to, place, was = values[self.order[0]]
        cdef int64_t gap
        for at in range(self.left):
            place = self.order[at]
            values[place] = self.sums[place] // self.weight + self.habits[place]
            to = at
            while to and values[self.order[to - 1]] < values[place]:
                self.order[to] = self.order[to - 1]
                to -= 1
            self.order[to] = place
        for place in self.order[self.left:self.choices.count]:
            values[place] += values[self.order[0]] - was
        self.left = min(self.left, count)
        while True:
            gap = values[self.order[0]] - values[self.order[self.left - 1]]
            if gap * gap * min(self.weight // DEEP_WEIGHT, 100) <= <int64_t>CLEAR_LEAD * CLEAR_LEAD:
                break
            self.left -= 1

    cdef void find_habits(self) noexcept:
        """The greedy bot's scores decide between moves that the deals can't tell apart."""
        cdef Outlook outlook
        cdef int at, best
        look_from(&outlook, self.sight, self.rules, &self.judge.prover.glance.caches[
            (self.sight.state.turn + SEATS - self.sight.state.landlord) % SEATS
        ])
        for at in range(self.choices.count):
            self.habits[at] = score_play(&outlook, self.rules.actions.moves[self.choices.ids[at]])
            best = max(best, self.habits[at]) if at else self.habits[at]
        for at in range(self.choices.count):
            self.habits[at] = HABIT * max(self.habits[at] - best, -MOST_HABIT)

    cdef int value_plays(self, int64_t effort) except -1:
        cdef int rounds
        self.find_habits()
        self.work_until(effort * FIRST_ROUND_SHARE // 100, 0)
        self.keep_best(FINALISTS)
        while self.left > 1:
            rounds = highest_bit(self.left - 1) + 1
            self.work_until(self.judge.work + (effort - self.judge.work) // rounds, MOVES_AHEAD)
            self.keep_best((self.left + 1) // 2)
        return 0


cdef Decision decision_on(View view):
    cdef Decision decision = Decision.__new__(Decision)
    cdef int at
    decision.sight = &view.match
    decision.rules = &view.rule_set
    list_choices(&decision.choices, view)
    decision.left = decision.choices.count
    for at in range(decision.left):
        decision.order[at] = at
    return decision


def search_values(evaluator, view, uint64_t seed, int64_t effort, bint only_best):
    """{move: value}, best first. With `only_best`, a forced move is not valued."""
    cdef View seen = read_view(view)
    cdef const Network* network = <Network*>PyCapsule_GetPointer(evaluator.capsule(), "ddz.network")
    cdef Decision decision = decision_on(seen)
    if only_best and decision.left == 1:
        return ranked(&decision.choices, seen, CERTAIN)
    if not start_judge(&decision.judge, network, &seen.rule_set.plays):
        raise MemoryError("no memory for the bot's search")
    start_dealer(&decision.dealer, &seen.match, &seen.rule_set, rng_of(&seen.match, seed))
    if seen.match.phase == BIDDING:
        decision.work_until(effort // 4, 0)
        decision.keep_best(1)
        return ranked(&decision.choices, seen, CERTAIN)
    decision.value_plays(effort)
    return {move: max(value, 0.0) for move, value in ranked(&decision.choices, seen, CERTAIN).items()}


def sample_deals(view, uint64_t seed, int count):
    """The three hands of the first deals that `search_values` would look at."""
    cdef View seen = read_view(view)
    cdef Cards hands[SEATS]
    cdef Dealer dealer
    start_dealer(&dealer, &seen.match, &seen.rule_set, rng_of(&seen.match, seed))
    deals = []
    for _ in range(count):
        next_deal(&dealer, hands)
        deals.append((hand_of(hands[0]), hand_of(hands[1]), hand_of(hands[2])))
    return deals
