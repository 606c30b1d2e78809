"""The bot's self-play, in which each seat sees only its own cards, and the examples that its networks learn from.

At each decision the critic values the policy's best few moves in the true deal. Over many deals that teaches the policy
their values from one seat's view. The critic learns what the policy's own choices lead to, by tree backup.
"""

cimport cython
from libc.stdint cimport uint16_t, uint64_t

from ddz_core.base.cards cimport RANK_COUNT, Cards, count_of
from ddz_core.base.rng cimport Rng, below, next_word, seeded
from ddz_core.bots.belief_features cimport MAX_RANK_ROWS, Evidence, add_rank, add_table, gather_evidence
from ddz_core.bots.clumps cimport find_clumps
from ddz_core.bots.critic cimport MAX_CRITIC_ROWS, Prospect, chance_for, critic_rows, points_for_seat, prospect_of
from ddz_core.bots.deal_weights cimport DealWeights, set_pool
from ddz_core.bots.greedy cimport greedy_action
from ddz_core.bots.mlp cimport ONE, Row
from ddz_core.bots.networks cimport Networks
from ddz_core.bots.policy cimport WHOLE_GAME, draw_move, look, rate_moves, swing_of, weight_of
from ddz_core.bots.policy_features cimport MAX_MOVE_ROWS, MAX_SEAT_ROWS, Mover, add_move, add_seat
from ddz_core.bots.replay cimport role_of
from ddz_core.eval.context cimport EvalContext, free_context, reset_context
from ddz_core.eval.node cimport may_beat
from ddz_core.eval.profiles cimport Profiles
from ddz_core.eval.shortcuts cimport ALL_SHORTCUTS
from ddz_core.game.actions cimport game_rules
from ddz_core.game.bidding cimport seat_landlord
from ddz_core.game.dealing cimport deal
from ddz_core.game.game_moves cimport legal_actions, make_move
from ddz_core.game.game_state cimport MAX_HISTORY, OVER, PLAYING, SEATS, GameRules, GameState
from ddz_core.plays.movegen cimport MAX_MOVES
from ddz_core.plays.moves cimport NO_BODY, Move
from examples cimport MAX_TARGETS, Example, Examples, Truth, example_at, examples_in, rows_of

cdef enum:
    MAX_RATED = MAX_TARGETS  # the moves of one decision that the policy learns from
    DECISION_ROWS = MAX_SEAT_ROWS + MAX_RATED * MAX_MOVE_ROWS
    VIEW_ROWS = 900

MOST_RATED = MAX_RATED
MOST_ROWS = (DECISION_ROWS, MAX_CRITIC_ROWS, VIEW_ROWS)  # in an example for the policy, the critic and the beliefs
WHOLE_GAME_ONES = WHOLE_GAME // ONE

cdef double LAMBDA = 0.75  # the weight of what the rest of the game found, against the critic's own guess

cdef enum:
    PROFILE_BITS = 10
    TOP_RATED = 4  # the best moves that are always valued; two more are drawn, so that none is overlooked for good
    # Temperatures: of the policy that the critic judges, of most players, and of careless ones.
    COLD = WHOLE_GAME // 500
    WARM = WHOLE_GAME // 200
    HOT = WHOLE_GAME // 40
    GREEDY = 0  # in place of one: the seat follows the greedy bot's rules

# A decision in play, kept until the game's end is known.
cdef struct Turn:
    Example* example  # the critic's
    Prospect expected  # over the policy's moves
    Prospect played
    double trace  # how likely the policy was to make the move that was played
    double factor  # from the bombs so far


cdef inline void add_times(Prospect* to, const Prospect* prospect, double weight) noexcept nogil:
    to.chance += weight * prospect.chance
    to.won += weight * prospect.won
    to.lost += weight * prospect.lost


@cython.final
cdef class BotSelfPlay:
    """A seeded stream of games under one rule set."""

    cdef Networks networks
    cdef GameRules rules
    cdef Rng rng
    cdef EvalContext context
    cdef int scorers  # a bit for each role
    cdef int temperatures[2][SEATS]  # before the first lead, and after
    cdef Turn turns[MAX_HISTORY]
    # Of the latest decision:
    cdef Mover mover
    cdef int count
    cdef int best
    cdef uint16_t actions[MAX_MOVES]
    cdef int advantages[MAX_MOVES]

    def __cinit__(self, Networks networks not None, rules, uint64_t seed):
        self.networks = networks
        self.rules = game_rules(rules)
        self.rng = seeded(seed, 0)
        if not reset_context(&self.context, &self.rules.plays, ALL_SHORTCUTS, PROFILE_BITS):
            raise MemoryError()

    def __dealloc__(self):
        free_context(&self.context)

    def play(self, int games, decisions, positions):
        """Writes examples for the policy and the critic, while they surely fit. Returns how many of each."""
        cdef Examples for_policy = examples_in(decisions, DECISION_ROWS)
        cdef Examples for_critic = examples_in(positions, MAX_CRITIC_ROWS)
        cdef Py_ssize_t room = min(for_policy.count, for_critic.count) - 2 * MAX_HISTORY
        cdef Py_ssize_t[2] counts = [0, 0]
        with nogil:
            while games and max(counts[0], counts[1]) < room:
                self.play_game(&for_policy, &for_critic, counts)
                games -= 1
        return counts[0], counts[1]

    def watch(self, views, int one_in):
        """Fills the rows with examples for the belief network, after each bid and one in so many plays."""
        cdef Examples examples = examples_in(views, VIEW_ROWS)
        cdef Py_ssize_t done = 0
        cdef GameState game
        with nogil:
            while done < examples.count:
                self.start_game(&game)
                while game.phase != OVER and done < examples.count:
                    make_move(&game, self.choose(&game), &self.rules)
                    if game.phase != OVER and (not game.move_count or not below(&self.rng, one_in)):
                        done += self.write_view(example_at(&examples, done), &game, below(&self.rng, SEATS))

    def match(self, int games):
        """The share of wins of the policy's best moves against the greedy bot, each deal from both sides."""
        cdef GameState game
        cdef int number, seat, wins = 0
        with nogil:
            self.scorers = 0
            for number in range(2 * games):
                deal(&game, number // 2, 0, 0, self.rules.shuffle)
                seat_landlord(&game, 0, &self.rules)
                for seat in range(SEATS):
                    self.temperatures[0][seat] = self.temperatures[1][seat] = (seat == 0) == (number % 2 == 0)
                while game.phase != OVER:
                    make_move(&game, self.choose(&game), &self.rules)
                wins += self.temperatures[1][game.state.last_by]
        return wins / (2.0 * games)

    cdef void start_game(self, GameState* game) noexcept nogil:
        """Two in five have no bidding, and a few of those hide the kitty. Some seats play unlike the policy."""
        cdef int seat, style
        deal(game, next_word(&self.rng), 0, 0, self.rules.shuffle)
        game.has_seed = False
        if below(&self.rng, 5) < 2:
            seat_landlord(game, 0, &self.rules)
            game.kitty *= below(&self.rng, 5) != 0
        self.scorers = below(&self.rng, 1 << SEATS)
        for seat in range(SEATS):
            style = below(&self.rng, 10)
            self.temperatures[0][seat] = GREEDY if style < 3 else HOT if style < 6 else WARM
            style = below(&self.rng, 20)
            self.temperatures[1][seat] = GREEDY if style < 2 else HOT if style < 5 else WARM

    cdef bint plays_for_score(self, const GameState* game) noexcept nogil:
        return game.phase != PLAYING or self.scorers >> role_of(game, game.state.turn) & 1

    cdef int choose(self, const GameState* game) noexcept nogil:
        """Rates the moves, and returns the action of the seat to move, in its style."""
        cdef Move scratch[MAX_MOVES]
        cdef int temperature = self.temperatures[game.phase == PLAYING][game.state.turn]
        cdef Profiles* cache = &self.context.caches[role_of(game, game.state.turn) % SEATS]
        self.count = legal_actions(self.actions, scratch, game, &self.rules)
        self.best = self.advantages[0] = 0
        if self.count == 1:
            return self.actions[0]
        look(&self.mover, game, &self.rules, cache, 0)
        self.best = rate_moves(
            self.advantages, self.actions, self.count, &self.networks.policy, &self.mover, game, &self.rules,
            self.plays_for_score(game),
        )
        if temperature == GREEDY:
            return greedy_action(game, &self.rules)
        return self.actions[draw_move(self.advantages, self.count, self.best, temperature, &self.rng)]

    cdef int pick_moves(self) noexcept nogil:
        """Brings the moves to value to the front, the best first, and returns how many."""
        cdef int at, other, place, count = min(self.count, MAX_RATED)
        for at in range(count):
            place = at
            if at >= TOP_RATED:
                place += below(&self.rng, self.count - at)
            for other in range(at + 1, self.count if at < TOP_RATED else 0):
                if self.advantages[other] > self.advantages[place]:
                    place = other
            self.actions[at], self.actions[place] = self.actions[place], self.actions[at]
            self.advantages[at], self.advantages[place] = self.advantages[place], self.advantages[at]
        return count

    cdef void write_decision(self, Example* example, const GameState* game, int count) noexcept nogil:
        cdef Row* end = add_seat(rows_of(example), &self.mover, game, &self.rules, self.plays_for_score(game))
        cdef int at
        example.head, example.items, example.ends[0] = self.mover.head, count, end - rows_of(example)
        for at in range(count):
            end = add_move(end, &self.mover, self.actions[at], game, &self.rules)
            example.ends[at + 1] = end - rows_of(example)

    cdef void value_bids(self, Example* example, const GameState* game) noexcept nogil:
        cdef uint16_t actions[MAX_RATED]
        cdef GameState after
        cdef Prospect prospect
        cdef int at, count = self.count
        self.write_decision(example, game, count)
        for at in range(count):
            actions[at] = self.actions[at]
        for at in range(count):
            after = game[0]
            make_move(&after, actions[at], &self.rules)
            while after.phase < PLAYING:
                make_move(&after, self.choose(&after), &self.rules)
            example.targets.values[at] = 0  # if all pass, the next deal is as good for each
            if after.phase == PLAYING:
                prospect = prospect_of(&self.networks.critic, &self.context, &after, &self.rules, self.scorers)
                example.targets.values[at] = points_for_seat(&prospect, &after, game.state.turn) / swing_of(game)

    cdef void value_plays(self, Example* example, Turn* turn, const GameState* game, int played) noexcept nogil:
        cdef GameState after
        cdef Prospect prospect
        cdef int at, seat = game.state.turn, count = self.pick_moves()
        cdef double weight, total = 0
        if count > 1:
            self.write_decision(example, game, count)
        turn.expected = turn.played = Prospect(0, 0, 0)
        turn.trace, turn.factor = 0, 1 << game.bombs
        for at in range(count):
            total += weight_of(self.advantages[0] - self.advantages[at], COLD)
        for at in range(count):
            after = game[0]
            make_move(&after, self.actions[at], &self.rules)
            prospect = prospect_of(&self.networks.critic, &self.context, &after, &self.rules, self.scorers)
            if self.plays_for_score(game):
                example.targets.values[at] = points_for_seat(&prospect, game, seat) / swing_of(game)
            else:
                example.targets.values[at] = chance_for(&prospect, game, seat)
            weight = weight_of(self.advantages[0] - self.advantages[at], COLD) / total
            add_times(&turn.expected, &prospect, weight)
            if self.actions[at] == played:
                turn.played, turn.trace = prospect, weight

    cdef void play_game(self, const Examples* decisions, const Examples* positions, Py_ssize_t* counts) noexcept nogil:
        cdef GameState game
        cdef Turn* turn = self.turns
        cdef int action, head
        self.start_game(&game)
        while game.phase != OVER:
            action = self.choose(&game)
            if game.phase != PLAYING:
                if below(&self.rng, 2):
                    self.value_bids(example_at(decisions, counts[0]), &game)
                    counts[0] += 1
            elif game.state.last == NO_BODY or may_beat(game.state.hands[game.state.turn], game.state.last):
                self.value_plays(example_at(decisions, counts[0]), turn, &game, action)
                turn.example = example_at(positions, counts[1])
                turn.example.ends[1] = critic_rows(
                    rows_of(turn.example), &head, &self.context, &game, &self.rules, self.scorers
                ) - rows_of(turn.example)
                turn.example.head, turn.example.items, turn.example.ends[0] = head, 1, 0
                counts[0] += self.count > 1
                counts[1] += 1
                turn += 1
            make_move(&game, action, &self.rules)
        self.back_up(turn - self.turns)

    cdef void back_up(self, int turns) noexcept nogil:
        """Writes the critic's targets, from the last turn to the first."""
        cdef Turn* turn
        cdef Prospect found, later
        cdef int at
        for at in range(turns - 1, -1, -1):
            turn = &self.turns[at]
            found = turn.expected
            if at < turns - 1:
                add_times(&found, &later, LAMBDA * turn.trace)
                add_times(&found, &turn.played, -LAMBDA * turn.trace)
            turn.example.targets.values[0] = found.chance
            turn.example.targets.values[1] = found.won / turn.factor
            turn.example.targets.values[2] = found.lost / turn.factor
            later = found

    cdef bint write_view(self, Example* example, const GameState* game, int seat) noexcept nogil:
        """An item for each rank of the pool. False if its rows might not fit, as in a very long game."""
        cdef Evidence evidence
        cdef DealWeights deals
        cdef Truth* truth = &example.targets.truth
        cdef int rank, other
        gather_evidence(&evidence, game, seat, &self.rules)
        cdef Cards of_next = evidence.known if (seat + 1) % SEATS == game.state.landlord else 0
        set_pool(&deals, game, seat, evidence.unseen, of_next, evidence.known - of_next)
        cdef Row* end = add_table(rows_of(example), &evidence)
        example.head, example.items, example.ends[0] = role_of(game, seat), 0, end - rows_of(example)
        for rank in range(RANK_COUNT):
            if end - rows_of(example) > VIEW_ROWS - MAX_RANK_ROWS:
                return False
            if count_of(deals.pool, rank):
                end = add_rank(end, &evidence, rank)
                example.items += 1
                example.ends[example.items] = end - rows_of(example)
        truth.pool, truth.kitty, truth.is_clumped = deals.pool, deals.kitty, not self.rules.shuffle
        find_clumps(&truth.clumps, game, seat, &self.rules)
        for other in range(2):
            truth.known[other], truth.hidden[other] = deals.known[other], game.state.hands[(seat + 1 + other) % SEATS]
        return True
