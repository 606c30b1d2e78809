# What a move is worth in one sampled deal: the policy plays on for all three seats, each from its own view, and the
# critic judges where that leads. So no seat acts on a card that it couldn't know of.

from libc.stdint cimport int64_t, uint16_t, uint64_t

from ddz_core.base.cards cimport count_ranks
from ddz_core.base.rng cimport Rng, below, seeded
from ddz_core.bots.critic cimport Prospect, chance_for, points_for_seat, prospect_of
from ddz_core.bots.mlp cimport Mlp
from ddz_core.bots.policy cimport look, rate_moves
from ddz_core.bots.policy_features cimport Mover
from ddz_core.bots.replay cimport role_of
from ddz_core.eval.context cimport EvalContext
from ddz_core.eval.splits cimport bombs_of
from ddz_core.game.game_moves cimport legal_actions, make_move
from ddz_core.game.game_state cimport NO_SEAT, OVER, PLAYING, SEATS, GameRules, GameState
from ddz_core.game.scoring cimport may_spring
from ddz_core.plays.movegen cimport MAX_MOVES
from ddz_core.plays.moves cimport NO_BODY, Move

cdef enum:
    FIRST_STOP = 6  # moves
    STOPS = 3  # each twice as far as the last

# For one seat.
cdef struct Forecast:
    double chance
    double points

cdef struct Rollouts:
    const Mlp* policy
    const Mlp* critic
    const GameRules* rules
    EvalContext* context
    bint for_score  # all three are taken to play for the same
    int64_t work  # the positions that a network has looked at
    int careless  # a bit for each seat that doesn't follow the policy
    uint64_t seed  # of those seats' moves


cdef inline int careless_place(const Rollouts* rollouts, const GameState* game, int count) noexcept nogil:
    """Any of the legal actions but a pass, which is the last of the replies."""
    cdef Rng rng = seeded(rollouts.seed, game.move_count)
    return below(&rng, count - (game.state.last != NO_BODY))


cdef inline int policy_action(Rollouts* rollouts, const GameState* game) noexcept nogil:
    cdef uint16_t actions[MAX_MOVES]
    cdef int advantages[MAX_MOVES]
    cdef Move scratch[MAX_MOVES]
    cdef Mover mover
    cdef int count = legal_actions(actions, scratch, game, rollouts.rules)
    if count == 1:
        return actions[0]
    if rollouts.careless >> game.state.turn & 1:
        rollouts.work += 1
        return actions[careless_place(rollouts, game, count)]
    rollouts.work += count + 1
    look(&mover, game, rollouts.rules, &rollouts.context.caches[role_of(game, game.state.turn) % SEATS], 0)
    return actions[rate_moves(
        advantages, actions, count, rollouts.policy, &mover, game, rollouts.rules, rollouts.for_score
    )]


cdef inline double highest_factor(const GameState* game, const GameRules* rules, bint landlord_wins) noexcept nogil:
    """If every bomb is played. The critic may expect doublings that the cards can't give."""
    cdef int seat, doublings = game.bombs + may_spring(game, rules, landlord_wins)
    for seat in range(SEATS):
        doublings += count_ranks(bombs_of(game.state.hands[seat], &rules.plays))
    return 1 << doublings


cdef inline Forecast judge(Rollouts* rollouts, const GameState* game, int seat) noexcept nogil:
    """For a game that is past the bidding and the doubling."""
    cdef Prospect prospect
    rollouts.work += 2
    if game.state.landlord == NO_SEAT:
        return Forecast(0.5, 0)  # all have passed, and the next deal is as good for each
    prospect = prospect_of(
        rollouts.critic, rollouts.context, game, rollouts.rules, ((1 << SEATS) - 1) * rollouts.for_score
    )
    prospect.won = min(prospect.won, prospect.chance * highest_factor(game, rollouts.rules, True))
    prospect.lost = min(prospect.lost, (1 - prospect.chance) * highest_factor(game, rollouts.rules, False))
    return Forecast(chance_for(&prospect, game, seat), points_for_seat(&prospect, game, seat))


cdef inline void play_on(Rollouts* rollouts, GameState* game, int moves) noexcept nogil:
    """Finishes the bidding and the doubling, and then makes up to so many moves."""
    cdef int last = game.move_count + moves
    while game.phase < PLAYING or (game.phase != OVER and game.move_count < last):
        make_move(game, policy_action(rollouts, game), rollouts.rules)


cdef inline Forecast roll_out(Rollouts* rollouts, GameState* game, int seat) noexcept nogil:
    """The mean of the critic's judgements at several stops. A far one errs less, and a near one is less noisy."""
    cdef Forecast total = Forecast(0, 0), forecast
    cdef int stop, start = game.move_count
    for stop in range(STOPS):
        play_on(rollouts, game, start + (FIRST_STOP << stop) - game.move_count)
        forecast = judge(rollouts, game, seat)
        total.chance += forecast.chance
        total.points += forecast.points
    return Forecast(total.chance / <int>STOPS, total.points / <int>STOPS)
