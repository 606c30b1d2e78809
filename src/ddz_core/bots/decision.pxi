# The search bot's work on one view: its candidates, and their rollouts.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint64_t

from ddz_core.base.cards cimport DECK, JOKERS, at_least, highest_bit, holds
from ddz_core.bots.calibration cimport calibrated
from ddz_core.bots.deal_weights cimport is_certain
from ddz_core.bots.endgame cimport Endgame, free_endgame, solved_winner, start_endgame
from ddz_core.bots.networks cimport Networks
from ddz_core.bots.policy cimport WHOLE_GAME, look, rate_moves, swing_of, temper_bids
from ddz_core.bots.policy_features cimport Mover
from ddz_core.bots.rollout cimport Forecast, Rollouts, judge, play_on, roll_out
from ddz_core.bots.root_moves cimport RootMoves, list_root_moves, rng_of
from ddz_core.bots.sampler cimport Sampler, next_deal, start_sampler
from ddz_core.bots.tidy_deals cimport TidyDeals, next_tidy_deal
from ddz_core.eval.weights cimport Weights
from ddz_core.game.actions cimport move_of
from ddz_core.game.game cimport View
from ddz_core.game.game_moves cimport make_move
from ddz_core.game.game_state cimport BIDDING, PLAYING, SEATS, GameRules, GameState
from ddz_core.plays.movegen cimport MAX_MOVES
from ddz_core.plays.moves cimport Move, is_bomb

cdef enum:
    SLICE = 5000  # the work between two looks for Ctrl-C
    FINALISTS = 5  # the most moves that are rolled out
    DOUBTFUL = WHOLE_GAME // 8  # none that the policy puts this far behind, bombs aside
    PRIOR_DEALS = 8  # the policy's opinion counts as so many deals,
    PRIOR_SHARE = 15  # and as this percentage however many there are
    BARRED = 100  # games, by which such a move is behind
    BID_COST = 3  # whole hands are slow to profile, so a position of the bidding counts as so many
    SOLVER_NODES = 300  # for each move
    MOST_SOLVER_NODES = 5000

cdef double CLEAR_LEAD = 0.5  # a move is out when it is this far behind, over the root of the number of deals
cdef double HOPELESS = 0.2  # a chance below which it looks for swindles

# A legal move.
cdef struct Candidate:
    int action
    double prior  # the policy's advantage
    double behind  # the best of those that are in
    bint is_barred  # it is never brought in
    bint is_sure  # it is proved to win
    int64_t deals  # that it was tried in
    Forecast total  # over those
    double squares  # of how many points it was behind the first move that was tried with it


@cython.final
@cython.internal
cdef class Decision:
    """The work on one view. Moves are compared on the same deals, in rounds, each of which drops the worse half.

    A worth is a chance; or for the score, points over `swing`.
    """

    cdef const GameState* infoset
    cdef const GameRules* rules
    cdef bint for_score
    cdef double swing
    cdef Endgame endgame
    cdef Rollouts rollouts
    cdef Sampler sampler
    cdef TidyDeals chain
    cdef int count
    cdef int left  # how many of the candidates, the first ones, are still in
    cdef Candidate candidates[MAX_MOVES]
    cdef int64_t deals
    cdef bint may_swindle
    cdef double hope  # the leading move's chance less HOPELESS, summed over the deals with sound foes

    def __dealloc__(self):
        free_endgame(&self.endgame)

    cdef int start(
        self, Weights weights, Networks networks, View view, uint64_t seed, bint for_score, barred
    ) except -1:
        """Lists the moves, in the policy's order."""
        cdef RootMoves root_moves
        cdef Mover mover
        cdef int at
        self.infoset, self.rules = &view.data, &view.rule_set
        self.for_score = for_score or view.data.phase != PLAYING
        self.swing = swing_of(self.infoset)
        if not start_endgame(&self.endgame, weights.network, &self.rules.plays):
            raise MemoryError("no memory for the bot's search")
        self.rollouts = Rollouts(
            &networks.policy, &networks.critic, self.rules, &self.endgame.worker.context, self.for_score,
            0, 0, 0,
        )
        start_sampler(&self.sampler, &networks.belief, self.infoset, view.seat, self.rules, rng_of(self.infoset, seed))
        list_root_moves(&root_moves, view)
        look(&mover, self.infoset, self.rules, &self.endgame.worker.context.caches[0], 0)
        rate_moves(
            root_moves.values, root_moves.ids, root_moves.count, &networks.policy, &mover, self.infoset, self.rules,
            self.for_score,
        )
        temper_bids(root_moves.values, root_moves.ids, root_moves.count, self.infoset)
        self.count = self.left = root_moves.count
        for at in range(self.count):
            self.candidates[at].action = root_moves.ids[at]
            self.candidates[at].is_barred = bool(barred) and move_of(root_moves.ids[at], self.rules) in barred
            self.candidates[at].prior = <double>root_moves.values[at] / <int>WHOLE_GAME
            self.candidates[at].prior -= BARRED * self.candidates[at].is_barred
        self.sort_by_worth()
        return 0

    cdef double mean_of(self, const Candidate* candidate) noexcept nogil:
        return (candidate.total.points / self.swing if self.for_score else candidate.total.chance) / max(self.deals, 1)

    cdef void sort_by_worth(self) noexcept nogil:
        """Those that are in, keeping the order of equals."""
        cdef double share = (100 - PRIOR_SHARE) / 100.0 * self.deals / (self.deals + PRIOR_DEALS), least
        cdef Candidate candidate
        cdef int at, to
        for at in range(self.left):
            candidate = self.candidates[at]
            candidate.behind = -share * self.mean_of(&candidate) - (1 - share) * candidate.prior
            to = at
            while to and self.candidates[to - 1].behind > candidate.behind:
                self.candidates[to] = self.candidates[to - 1]
                to -= 1
            self.candidates[to] = candidate
        least = self.candidates[0].behind
        for at in range(self.left):
            self.candidates[at].behind -= least

    cdef bint is_clearly_behind(self, double behind) noexcept nogil:
        cdef double lead = CLEAR_LEAD * (1 + self.for_score)  # points scatter more than wins
        return behind * behind * self.deals > lead * lead

    cdef void promote(self, int at) noexcept nogil:
        """Brings a move in."""
        cdef Candidate candidate = self.candidates[at]
        if candidate.is_barred:
            return
        while at > self.left:
            self.candidates[at] = self.candidates[at - 1]
            at -= 1
        self.candidates[at] = candidate
        self.left += 1

    cdef bint keep_proved_wins(self, int64_t effort) noexcept nogil:
        """Where only one deal is possible, keeps the moves that the solver finds to win, if there are any."""
        cdef GameState dealt = self.infoset[0], game
        cdef int at, side = dealt.state.turn != dealt.state.landlord
        cdef int nodes = SOLVER_NODES
        if not is_certain(&self.sampler.deals):
            return False
        if dealt.state.hands[(dealt.state.turn + 1) % SEATS] or dealt.state.hands[(dealt.state.turn + 2) % SEATS]:
            nodes = min(max(effort // self.count, nodes), MOST_SOLVER_NODES)  # a shown hand may be a long one
        next_deal(&self.sampler, dealt.state.hands)
        for at in range(self.count):
            game = dealt
            make_move(&game, self.candidates[at].action, self.rules)
            if game.phase != PLAYING or solved_winner(&self.endgame, &game.state, nodes) == side:
                self.promote(at)
        return self.left > 0

    cdef void keep_finalists(self, int64_t effort) noexcept nogil:
        """The policy's favourites, a move that goes out, and for the score the bombs and the best other move."""
        cdef int at
        cdef bint is_bid = self.infoset.phase != PLAYING, bombs, all_bomb = True
        self.left = 0
        if not is_bid and self.keep_proved_wins(effort):
            return
        for at in range(self.count):
            bombs = not is_bid and is_bomb(self.rules.actions.moves[self.candidates[at].action].body)
            if (
                is_bid or (at < FINALISTS and self.candidates[at].behind * <int>WHOLE_GAME < DOUBTFUL)
                or self.goes_out(at) or (self.for_score and (bombs or all_bomb))
            ):
                self.promote(at)
            all_bomb &= bombs

    cdef bint goes_out(self, int at) noexcept nogil:
        return self.infoset.phase == PLAYING and (
            self.rules.actions.moves[self.candidates[at].action].cards
            == self.infoset.state.hands[self.infoset.state.turn]
        )

    cdef bint may_gain_by_waiting(self, int at) noexcept nogil:
        """For the score, whether a move that goes out spends a bomb without its doubling."""
        cdef Move move = self.rules.actions.moves[self.candidates[at].action]
        return self.for_score and not is_bomb(move.body) and (at_least(move.cards, 4) or holds(move.cards, JOKERS))

    cdef int careless_seats(self) noexcept nogil:
        """In a game that looks lost, the foes of every second deal. Against sound ones, all moves would look alike."""
        cdef int landlord = self.infoset.state.landlord
        if not (self.may_swindle and self.hope < 0 and self.deals % 2):
            return 0
        return (1 << SEATS) - 1 - (1 << landlord) if self.infoset.state.turn == landlord else 1 << landlord

    cdef void try_deal(self, int first, int last, bint is_deep) noexcept nogil:
        cdef GameState dealt = self.infoset[0], game
        cdef Candidate* candidate
        cdef Forecast forecast
        cdef double points = 0
        cdef int at
        self.rollouts.work += next_tidy_deal(dealt.state.hands, &self.chain, &self.sampler, self.rollouts.context)
        self.rollouts.careless, self.rollouts.seed = self.careless_seats(), self.sampler.rng.state
        if dealt.phase == BIDDING:
            dealt.kitty = DECK - dealt.state.hands[0] - dealt.state.hands[1] - dealt.state.hands[2]
        for at in range(first, last):
            game, candidate = dealt, &self.candidates[at]
            make_move(&game, candidate.action, self.rules)
            if is_deep and dealt.phase == PLAYING:
                forecast = roll_out(&self.rollouts, &game, dealt.state.turn)
            else:
                play_on(&self.rollouts, &game, 0)
                forecast = judge(&self.rollouts, &game, dealt.state.turn)
            if candidate.is_sure:  # whatever the policy makes of it
                forecast = Forecast(1, max(forecast.points, self.swing / 2))
            if at == 0 and not self.rollouts.careless:
                self.hope += forecast.chance - HOPELESS
            if at == first:
                points = forecast.points
            candidate.deals += 1
            candidate.total.chance += forecast.chance
            candidate.total.points += forecast.points
            candidate.squares += (points - forecast.points) * (points - forecast.points)
        self.deals += 1

    cdef int try_deals(self, int first, int last, bint is_deep, int64_t work, int64_t most_deals) except -1:
        """Until that much more work is done, and one deal at least."""
        cdef int64_t pause
        work += self.rollouts.work
        while True:
            pause = min(work, self.rollouts.work + SLICE)
            with nogil:
                self.try_deal(first, last, is_deep)
                while self.rollouts.work < pause and self.deals < most_deals:
                    self.try_deal(first, last, is_deep)
            PyErr_CheckSignals()
            if self.rollouts.work >= work or self.deals >= most_deals:
                return 0

    cdef int choose(self, int64_t effort) except -1:
        """Brings the best move to the front."""
        cdef int at, halvings
        cdef int64_t goal
        if self.infoset.phase != PLAYING:
            effort //= BID_COST
        for at in range(self.count):
            if self.goes_out(at) and not self.may_gain_by_waiting(at):
                self.left = 0
                self.promote(at)
                return 0
        with nogil:
            self.keep_finalists(effort)
        if self.endgame.lacks_memory:
            raise MemoryError("no memory for the bot's search")
        self.may_swindle = not self.for_score  # for the score, false hope would have it bomb
        while self.left > 1:
            halvings = highest_bit(self.left - 1) + 1
            goal = self.rollouts.work + (effort - self.rollouts.work) // halvings
            at = (self.left + 1) // 2
            while True:
                self.try_deals(0, self.left, True, goal - self.rollouts.work, self.deals * 3 // 2 + PRIOR_DEALS)
                self.sort_by_worth()
                while self.is_clearly_behind(self.candidates[self.left - 1].behind):
                    self.left -= 1
                if self.left <= at or self.rollouts.work >= goal:
                    break
            self.left = min(self.left, at)
        self.may_swindle = False
        return 0

    cdef void forget_deals(self) noexcept nogil:
        cdef int at
        self.deals = 0
        for at in range(self.count):
            self.candidates[at].deals, self.candidates[at].total, self.candidates[at].squares = 0, Forecast(0, 0), 0

    cdef list forecast(self, int64_t effort):
        """(move, chance, points) for each move, from new deals, which luck hasn't tilted towards the chosen one."""
        cdef int at, few = min(self.count, FINALISTS)
        cdef Forecast* best = &self.candidates[0].total
        cdef Forecast* mean
        self.forget_deals()
        for at in range(self.count):
            if at == 0 or at == few:
                self.deals = 0
                self.try_deals(at, self.count if at else few, not at, effort // 4 if at else effort, effort)
            mean = &self.candidates[at].total
            mean[0] = calibrated(Forecast(mean.chance / self.deals, mean.points / self.deals), self.infoset)
            if self.for_score and self.goes_out(at):
                best.points = max(best.points, mean.points)  # which is exact
        rows = []
        for at in range(self.count):
            # Where the two sets of deals disagree, a move is as good as the chosen one, as far as can be told.
            mean = &self.candidates[at].total
            if self.for_score:
                mean.points = min(mean.points, best.points)
            else:
                mean.chance = min(mean.chance, best.chance)
            rows.append((move_of(self.candidates[at].action, self.rules), mean.chance, mean.points))
        return rows
