# The policy: how much better or worse than the others each legal move is, from one seat's view and with no search.

from libc.stdint cimport uint16_t, uint64_t

from ddz_core.base.cards cimport Cards
from ddz_core.base.checks cimport check
from ddz_core.base.rng cimport Rng, next_word
from ddz_core.bots.bid_heuristic cimport points_of, score_bid
from ddz_core.bots.greedy cimport load_seat
from ddz_core.bots.mlp cimport ONE, Head, Mlp, Row, Sum, add_rows, run_head
from ddz_core.bots.policy_features cimport MAX_MOVE_ROWS, MAX_SEAT_ROWS, Mover, add_move, add_seat, load_mover
from ddz_core.eval.network cimport UNIT, power_of_two
from ddz_core.eval.profiles cimport Profiles
from ddz_core.game.game_state cimport BIDDING, PLAYING, SUPER_DOUBLE, GameRules, GameState
from ddz_core.game.scoring cimport least_points, shown_factor

cdef enum:
    WHOLE_GAME = 40 * ONE  # the advantage of a sure win over a sure loss; for the score, of `swing_of` points
    LIKELIEST = 24  # the binary logarithm of the best move's weight
    SUPER_CAUTION = WHOLE_GAME // 10  # so a hand that is barely worth a double gets no super double
    BID_CAUTION = WHOLE_GAME // 32
    RARE_POINTS = 75  # of the rule of thumb; the rocket and four twos make 65


cdef inline double swing_of(const GameState* game) noexcept nogil:
    """The points between winning and losing the stake, for the seat to move. Before the first lead, about as many."""
    if game.phase != PLAYING:
        return 4 * max(game.bid, 2) * shown_factor(game)
    return 2.0 * least_points(game, game.state.turn)


cdef inline void temper_bids(int* advantages, const uint16_t* actions, int count, const GameState* game) noexcept nogil:
    """Corrects the policy for a real bid or double, whose first choice is the pass.

    Among bots, a low bid on a bad hand is nearly free, since somebody outbids it. People may not. And the very best
    hands are too rare for the policy to have learned, so they follow the rule of thumb.
    """
    cdef int at
    if game.phase == BIDDING:
        advantages[0] += BID_CAUTION
    if game.phase != PLAYING and points_of(game.state.hands[game.state.turn]) >= RARE_POINTS:
        for at in range(count):
            advantages[at] += WHOLE_GAME // 2 * score_bid(game, actions[at] - actions[0])


cdef inline void look(
    Mover* mover, const GameState* game, const GameRules* rules, Profiles* cache, Cards forgotten
) noexcept nogil:
    """Readies the seat to move. It takes the played cards among `forgotten` for unseen."""
    load_seat(&mover.context, game, rules, cache)
    mover.context.unseen += forgotten
    load_mover(mover, game, rules)


cdef inline int rate_moves(
    int* advantages, const uint16_t* actions, int count, const Mlp* policy, const Mover* mover,
    const GameState* game, const GameRules* rules, bint for_score,
) noexcept nogil:
    """Writes each action's advantage, of which only the differences count. Returns the place of the first best."""
    cdef const Head* head = &policy.heads[mover.head]
    cdef Row rows[MAX_SEAT_ROWS]
    cdef Row* end = add_seat(rows, mover, game, rules, for_score)
    cdef Sum shared, total
    cdef int at, best = 0
    check(end - rows < MAX_SEAT_ROWS)
    add_rows(&shared, head.bias, policy, rows, end)
    for at in range(count):
        end = add_move(rows, mover, actions[at], game, rules)
        check(end - rows < MAX_MOVE_ROWS)
        add_rows(&total, shared.at, policy, rows, end)
        run_head(&advantages[at], 1, head, &total)
        if advantages[at] > advantages[best]:
            best = at
    if actions[count - 1] == rules.actions.pass_id + SUPER_DOUBLE:
        return rate_super_double(advantages)
    return best


cdef inline int rate_super_double(int* advantages) noexcept nogil:
    """After the pass and the double. The network doesn't know it, but it adds three stakes where a double adds one."""
    cdef int gain = advantages[1] - advantages[0]
    advantages[2] = advantages[0] + 3 * gain - SUPER_CAUTION
    return 2 if advantages[2] > advantages[1] else gain > 0


cdef inline uint64_t weight_of(int behind, int temperature) noexcept nogil:
    """It halves for each `temperature` by which a move is behind the best."""
    cdef int exponent = LIKELIEST * UNIT - behind * UNIT // temperature
    return power_of_two(exponent) // UNIT if exponent >= 0 else 0


cdef inline int draw_move(const int* advantages, int count, int best, int temperature, Rng* rng) noexcept nogil:
    """The place of a move, each as often as its weight."""
    cdef uint64_t total = 0, weight
    cdef int at
    for at in range(count):
        total += weight_of(advantages[best] - advantages[at], temperature)
    total = next_word(rng) % total
    for at in range(count):
        weight = weight_of(advantages[best] - advantages[at], temperature)
        if total < weight:
            return at
        total -= weight
    return best
