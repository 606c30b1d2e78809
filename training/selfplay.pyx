"""Self-play: games down the lines that a proof would follow, and what one step of lookahead says of each position."""

cimport cython
from libc.math cimport exp2f, expf, logf
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from ddz_core.base.cards cimport DECK, DECK_SIZE
from ddz_core.base.rng cimport Pile, Rng, draw, fill_pile, next_word, seeded
from ddz_core.eval.evaluation cimport Evaluation, evaluate
from ddz_core.eval.features cimport Features, find_features
from ddz_core.eval.network cimport UNIT, Network, Prediction
from ddz_core.eval.node cimport OPEN, Node, make_child, root_node, side_of
from ddz_core.eval.profiles cimport MAX_PROFILE_BITS
from ddz_core.eval.shortcuts cimport ALL_SHORTCUTS
from ddz_core.eval.sure_wins cimport EvalContext, free_context, load_hands, reset_context
from ddz_core.game.position_state cimport State
from ddz_core.plays.movegen cimport MAX_MOVES
from ddz_core.plays.moves cimport NO_BODY, Move
from ddz_core.plays.rules cimport Rules
from ddz_core.search.pruning cimport moves_to_try
from samples cimport Sample

SAMPLE_BYTES = sizeof(Sample)

cdef float LAMBDA = 0.7  # the weight of what the played line found, against the network's own guess
cdef float RISK = 3  # a move's score is its proof's size over this power of its chance
cdef float NOISE = 0.4  # in the choice of a side that plays its best
cdef float SPREAD = 0.5  # the other side picks moves in proportion to this power of the prover's score
cdef float CONTESTED = 0.3  # the share of games in which both sides play their best
cdef float LOPSIDED = 0.3  # the share of one-sided deals that are played; the hard ones are close
cdef float MAX_PROOF = 30
cdef float HOPELESS = 1000  # the score of a move that surely loses

cdef enum:
    MAX_TURNS = 3 * DECK_SIZE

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
    Features features
    int mover
    Tally others  # all moves but the one played
    Value played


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
    """One seeded stream of games."""

    cdef Rng rng
    cdef EvalContext context
    cdef Network network
    cdef Turn turns[MAX_TURNS]

    def __cinit__(self, uint64_t seed):
        self.rng = seeded(seed, 0)

    def __dealloc__(self):
        free_context(&self.context)

    def play(self, bytes weights not None, Rules rules not None, uint8_t[:, ::1] samples not None):
        """Fill the rows of `samples`, with that network playing."""
        cdef Py_ssize_t done = 0
        if len(weights) != sizeof(Network) or samples.shape[1] != sizeof(Sample):
            raise ValueError("the weights or the samples have the wrong size")
        memcpy(&self.network, <char*>weights, sizeof(Network))
        if not reset_context(&self.context, &rules.switches, ALL_SHORTCUTS, MAX_PROFILE_BITS):
            raise MemoryError()
        with nogil:
            while done < samples.shape[0]:
                done += self.look_back(self.play_game(), <Sample*>&samples[done, 0], samples.shape[0] - done)

    cdef float uniform(self) noexcept nogil:
        """Strictly between 0 and 1."""
        return (<float>(next_word(&self.rng) >> 42) + <float>0.5) / (1 << 22)

    cdef Node deal(self) noexcept nogil:
        """A quarter of the deals have two hands, and half are thinned."""
        cdef State state
        cdef Pile pile
        cdef int seat, size
        cdef float share = 1 if self.uniform() < 0.5 else 0.35 + 0.65 * self.uniform()
        fill_pile(&pile, DECK)
        state.players = 2 if self.uniform() < 0.25 else 3
        state.landlord = 0
        state.turn = state.last_by = <int>(self.uniform() * state.players) if self.uniform() > share + 0.2 else 0
        state.last = NO_BODY
        for seat in range(3):
            size = min(<int>(share * (17 if seat else 20) + self.uniform()), 17 if seat else 20)
            state.hands[seat] = draw(&pile, size, &self.rng) if seat < state.players else 0
        return root_node(&state)

    cdef int evaluate_node(self, Node* node, Value* value) noexcept nogil:
        """Sets the value, and returns the side that surely wins, or OPEN."""
        cdef Evaluation evaluation = evaluate(&self.context, &self.network, node)
        cdef Prediction prediction = evaluation.prediction
        cdef int side = side_of(node.state.turn)
        if evaluation.winner != OPEN:
            value.proofs[0] = value.proofs[1] = 0
            value.chances[0], value.chances[1] = 1 - evaluation.winner, evaluation.winner
            return evaluation.winner
        cdef float odds = exp2f(<float>min(max(prediction.odds, -40 * UNIT), 40 * UNIT) / UNIT)
        value.proofs[side] = min(max(prediction.own_proof, 0) * logf(2) / UNIT, MAX_PROOF)
        value.proofs[1 - side] = min(max(prediction.other_proof, 0) * logf(2) / UNIT, MAX_PROOF)
        value.chances[side] = odds / (odds + 1)
        value.chances[1 - side] = 1 / (odds + 1)
        return OPEN

    cdef int play_game(self) noexcept nogil:
        """Until one step of lookahead settles it. Returns how many turns that took."""
        cdef Move moves[MAX_MOVES]
        cdef Value values[MAX_MOVES]
        cdef Node node, child, chosen
        cdef Turn* turn
        cdef int turns = 0, count, at, played, winner, prover
        cdef bint contested = self.uniform() < CONTESTED, won
        cdef float appeal, best
        node = self.deal()
        if self.evaluate_node(&node, values) != OPEN:
            return 0
        if self.uniform() > LOPSIDED + 8 * values[0].chances[0] * values[0].chances[1]:
            return 0
        prover = self.uniform() < 0.15 + 0.7 * values[0].chances[1]
        while True:
            turn = &self.turns[turns]
            turns += 1
            turn.mover = side_of(node.state.turn)
            load_hands(&self.context, &node.state)
            find_features(&turn.features, &self.context, &node)
            count = moves_to_try(moves, &node.state, &self.context.rules, ALL_SHORTCUTS) - moves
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
            if won or best == -HOPELESS:
                return turns
            node = chosen

    cdef int look_back(self, int turns, Sample* out, Py_ssize_t room) noexcept nogil:
        """Write the game's samples, the last first, as far as they fit."""
        cdef Turn* turn
        cdef Value found
        cdef int at, side
        for at in range(min(turns, room)):
            turn = &self.turns[turns - 1 - at]
            for side in range(2 if at else 0):
                # A proof's size means nothing where that side turned out to lose.
                if found.chances[side]:
                    turn.played.proofs[side] += LAMBDA * (found.proofs[side] - turn.played.proofs[side])
                turn.played.chances[side] += LAMBDA * (found.chances[side] - turn.played.chances[side])
            add_move(&turn.others, &turn.played, turn.mover)
            found = value_of(&turn.others, turn.mover)
            out[at].features = turn.features
            out[at].own_proof = found.proofs[turn.mover]
            out[at].other_proof = found.proofs[1 - turn.mover]
            out[at].chance = found.chances[turn.mover]
        return min(turns, room)
