"""Self-play: games down the lines that a proof would follow, and what one step of lookahead says of each position."""

cimport cython
from libc.math cimport exp2f, expf, logf
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from ddz_core.base.cards cimport DECK, DECK_SIZE, MAX_HAND, count_ranks
from ddz_core.base.rng cimport Pile, Rng, below, draw, fill_pile, next_word, seeded
from ddz_core.eval.context cimport EvalContext, free_context, load_hands_for_goal, reset_context
from ddz_core.eval.evaluation cimport Evaluation, evaluate
from ddz_core.eval.features cimport MAX_FEATURES, Features, find_features
from ddz_core.eval.network cimport UNIT, Prediction
from ddz_core.eval.node cimport ANY_PLAYS, OPEN, Node, has_goal, make_child, root_node, side_of
from ddz_core.eval.profiles cimport MAX_PROFILE_BITS
from ddz_core.eval.shortcuts cimport ALL_SHORTCUTS
from ddz_core.eval.splits cimport bombs_of
from ddz_core.eval.sure_wins cimport drop_idle_partner
from ddz_core.eval.weights cimport Weights
from ddz_core.game.position_state cimport State
from ddz_core.plays.fewest_plays cimport new_splitter
from ddz_core.plays.movegen cimport MAX_MOVES
from ddz_core.plays.moves cimport NO_BODY, Move
from ddz_core.plays.rules cimport Rules
from ddz_core.search.pruning cimport GOES_OUT, list_moves
from examples cimport Example, Examples, example_at, examples_in, rows_of

MOST_ROWS = MAX_FEATURES

cdef float LAMBDA = 0.7  # the weight of what the played line found, against the network's own guess
cdef float RISK = 3  # a move's score is its proof's size over this power of its chance
cdef float NOISE = 0.4  # in the choice of a side that plays its best
cdef float SPREAD = 0.5  # the other side picks moves in proportion to this power of the prover's score
cdef float CONTESTED = 0.3  # the share of games in which both sides play their best
cdef float LOPSIDED = 0.3  # the share of one-sided deals that are played; the hard ones are close
cdef float DUELS = 0.25  # the share of deals with two hands
cdef float GOAL_DUELS = 0.5  # under a goal, which is seldom asked of a whole deal
cdef float MAX_PROOF = 30
cdef float HOPELESS = 1000  # the score of a move that surely loses

cdef enum:
    MAX_TURNS = 3 * DECK_SIZE
    BRANCHES = 3  # further games from the positions of a deal's first, whose hands are still in the caches
    LIMIT_PERCENT = 70  # of the goals; the others are doublings

# By side.
cdef struct Value:
    float proofs[2]
    float chances[2]

# What the moves of a position add up to.
cdef struct Tally:
    int moves
    float score  # the mover's best
    float proof  # of that move
    float chance  # the mover's highest
    float refutations  # the other side's proofs, summed

cdef struct Turn:
    Node node
    Features features
    int mover
    Tally others  # all moves but the one played
    Value played


cdef inline Value settled(int winner) noexcept nogil:
    cdef Value value
    value.proofs[0] = value.proofs[1] = 0
    value.chances[0], value.chances[1] = 1 - winner, winner
    return value


cdef inline float score_of(const Value* value, int side) noexcept nogil:
    return value.proofs[side] - RISK * logf(value.chances[side]) if value.chances[side] else HOPELESS


cdef inline void add_move(Tally* tally, const Value* value, int mover) noexcept nogil:
    cdef float score = score_of(value, mover)
    tally.moves += 1
    tally.chance = max(tally.chance, value.chances[mover])
    tally.refutations += expf(value.proofs[1 - mover])
    if score < tally.score:
        tally.score = score
        tally.proof = value.proofs[mover]


cdef inline Value value_of(const Tally* tally, int mover) noexcept nogil:
    """A proof's size counts the moves that it looks at."""
    cdef Value value
    value.proofs[mover] = min(logf(expf(tally.proof) + tally.moves), MAX_PROOF)
    value.proofs[1 - mover] = min(logf(tally.refutations + 1), MAX_PROOF)
    value.chances[mover] = tally.chance
    value.chances[1 - mover] = 1 - tally.chance
    return value


@cython.final
cdef class SelfPlay:
    """A seeded stream of games under one rule set."""

    cdef Weights weights
    cdef Rng rng
    cdef EvalContext context
    cdef object splitter
    cdef Turn turns[MAX_TURNS]

    def __cinit__(self, Weights weights not None, Rules rules not None, uint64_t seed):
        self.weights = weights
        self.rng = seeded(seed, 0)
        self.splitter = new_splitter(&rules.switches, MAX_HAND)
        self.context.splitter = <void*>self.splitter
        if not reset_context(&self.context, &rules.switches, ALL_SHORTCUTS, MAX_PROFILE_BITS - 1):
            raise MemoryError()

    def __dealloc__(self):
        free_context(&self.context)

    def play(self, array, bint with_goals):
        """Fills the rows with examples. Their targets are the two proofs' sizes, the chance, and the network."""
        cdef Examples examples = examples_in(array, MAX_FEATURES)
        cdef Node starts[1 + BRANCHES]
        cdef Py_ssize_t done = 0
        cdef int game, branch, turns
        with nogil:
            while done < examples.count:
                starts[0] = self.deal(GOAL_DUELS if with_goals else DUELS)
                if not (self.set_goal(starts) if with_goals else self.is_worth_playing(starts)):
                    continue
                for game in range(1 + BRANCHES):
                    turns = self.play_game(starts[game])
                    for branch in range(0 if game else BRANCHES):
                        starts[1 + branch] = self.turns[below(&self.rng, (turns + 1) // 2)].node
                    done += self.look_back(turns, &examples, done)

    cdef float uniform(self) noexcept nogil:
        """Strictly between 0 and 1."""
        return (<float>(next_word(&self.rng) >> 42) + <float>0.5) / (1 << 22)

    cdef Node deal(self, float duels) noexcept nogil:
        """`duels` is the share of deals with two hands. Half of all are thinned."""
        cdef State state
        cdef Pile pile
        cdef int seat, size
        cdef float share = 1 if self.uniform() < 0.5 else 0.35 + 0.65 * self.uniform()
        fill_pile(&pile, DECK)
        state.players = 2 if self.uniform() < duels else 3
        state.landlord = 0
        state.turn = state.last_by = <int>(self.uniform() * state.players) if self.uniform() > share + 0.2 else 0
        state.last = NO_BODY
        for seat in range(3):
            size = min(<int>(share * (17 if seat else 20) + self.uniform()), 17 if seat else 20)
            state.hands[seat] = draw(&pile, size, &self.rng) if seat < state.players else 0
        return root_node(&state)

    cdef bint is_worth_playing(self, Node* node) noexcept nogil:
        cdef Value value
        if self.evaluate_node(node, &value) != OPEN:
            return False
        return self.uniform() < LOPSIDED + 8 * value.chances[0] * value.chances[1]

    cdef bint set_goal(self, Node* node) noexcept nogil:
        """For the likely winner, as a search would ask it. False if that leaves no game."""
        cdef Value value
        cdef Node hurried
        cdef int doublings, plays
        cdef bint has_limit = below(&self.rng, 100) < LIMIT_PERCENT
        while not has_limit and not self.count_bombs(node, 0) + self.count_bombs(node, 1):
            node[0] = self.deal(GOAL_DUELS)
        self.evaluate_node(node, &value)
        cdef int side = self.uniform() < value.chances[1]
        if not has_limit or (self.count_bombs(node, side) and not below(&self.rng, 4)):
            node.spring = 1 + below(&self.rng, 1 + side) if not below(&self.rng, 10) else 0
            doublings = self.count_bombs(node, side) + (node.spring > 0)
            node.due[side] = 1 + below(&self.rng, max(doublings, 1))
        if not has_limit:
            return self.evaluate_node(node, &value) == OPEN
        # The last limit that fails, and the first that doesn't, are most of a search's work.
        cdef float enough = self.uniform() ** 2
        for plays in range(1, MAX_HAND):
            hurried = node[0]
            hurried.plays_left[side] = plays
            self.evaluate_node(&hurried, &value)
            if value.chances[side] > enough:
                break
        node.plays_left[side] = plays - below(&self.rng, 2)
        return self.evaluate_node(node, &value) == OPEN

    cdef int count_bombs(self, const Node* node, int side) noexcept nogil:
        cdef int seat, bombs = 0
        for seat in range(side, node.state.players if side else 1):
            bombs += count_ranks(bombs_of(node.state.hands[seat], &self.context.rules))
        return bombs

    cdef int evaluate_node(self, Node* node, Value* value) noexcept nogil:
        """Sets the value, and returns the side that surely wins, or OPEN."""
        if node.plays_left[1] != ANY_PLAYS:
            load_hands_for_goal(&self.context, node)
            drop_idle_partner(&self.context, node)
        cdef Evaluation evaluation = evaluate(&self.context, self.weights.network, node)
        cdef Prediction prediction = evaluation.prediction
        cdef int side = side_of(node.state.turn)
        if evaluation.winner != OPEN:
            value[0] = settled(evaluation.winner)
            return evaluation.winner
        cdef float odds = exp2f(<float>min(max(prediction.odds, -40 * UNIT), 40 * UNIT) / UNIT)
        value.proofs[side] = min(max(prediction.own_proof, 0) * logf(2) / UNIT, MAX_PROOF)
        value.proofs[1 - side] = min(max(prediction.other_proof, 0) * logf(2) / UNIT, MAX_PROOF)
        value.chances[side] = odds / (odds + 1)
        value.chances[1 - side] = 1 / (odds + 1)
        return OPEN

    cdef int play_game(self, Node node) noexcept nogil:
        """From an open node, until one step of lookahead settles it or its goal is met. Returns the turns."""
        cdef Move moves[MAX_MOVES]
        cdef Value values[MAX_MOVES]
        cdef Node child, chosen
        cdef Turn* turn
        cdef int turns = 0, count, at, played, winner
        cdef bint contested = self.uniform() < CONTESTED, won
        cdef float appeal, best
        self.evaluate_node(&node, values)
        cdef int prover = self.uniform() < 0.15 + 0.7 * values[0].chances[1]
        while True:
            turn = &self.turns[turns]
            turns += 1
            turn.node, turn.mover = node, side_of(node.state.turn)
            load_hands_for_goal(&self.context, &node)
            find_features(&turn.features, &self.context, &node)
            count = list_moves(moves, &self.context, &node)
            values[0] = settled(turn.mover if count == GOES_OUT else 1 - turn.mover)  # unless there are moves to try
            played, won, best = 0, False, -HOPELESS
            for at in range(count):
                make_child(&child, &node, moves[at])
                winner = self.evaluate_node(&child, &values[at])
                won |= winner == turn.mover
                if winner != OPEN:
                    continue
                appeal = -logf(-logf(self.uniform()))
                if contested or turn.mover == prover:
                    appeal = NOISE * appeal - score_of(&values[at], turn.mover)
                else:
                    appeal += SPREAD * score_of(&values[at], prover)
                if appeal > best:
                    played, best, chosen = at, appeal, child
            turn.played = values[played]
            turn.others = Tally(0, HOPELESS, 0, 0, 0)
            for at in range(count):
                if at != played:
                    add_move(&turn.others, &values[at], turn.mover)
            if won or best == -HOPELESS or (has_goal(&node) and not has_goal(&chosen)):
                return turns
            node = chosen

    cdef int look_back(self, int turns, const Examples* examples, Py_ssize_t done) noexcept nogil:
        """Write the game's examples, the last first, as far as they fit."""
        cdef Turn* turn
        cdef Value found
        cdef Example* example
        cdef float* targets
        cdef int at, side, count = min(turns, examples.count - done)
        for at in range(count):
            turn = &self.turns[turns - 1 - at]
            for side in range(2 if at else 0):
                # A proof's size means nothing where that side turned out to lose.
                if found.chances[side]:
                    turn.played.proofs[side] += LAMBDA * (found.proofs[side] - turn.played.proofs[side])
                turn.played.chances[side] += LAMBDA * (found.chances[side] - turn.played.chances[side])
            add_move(&turn.others, &turn.played, turn.mover)
            found = value_of(&turn.others, turn.mover)
            example = example_at(examples, done + at)
            example.head, example.items = turn.features.situation, 1
            example.ends[0], example.ends[1] = 0, turn.features.count
            memcpy(rows_of(example), turn.features.rows, sizeof(turn.features.rows))
            targets = example.targets.values
            targets[0], targets[1] = found.proofs[turn.mover], found.proofs[1 - turn.mover]
            targets[2], targets[3] = found.chances[turn.mover], turn.features.network
        return count
