# The critic: it sees all cards, and says how the game ends when those who play it on see only their own.
#
# Its inputs are the evaluator's, and a few more. Here a bound is only an input: a player may not know of a sure win.

from ddz_core.base.checks cimport check
from ddz_core.bots.mlp cimport ONE, Mlp, Row, Sum, add_rows, run_head
from ddz_core.eval.context cimport EvalContext, load_hands
from ddz_core.eval.features cimport MAX_FEATURES, PLAIN_ROWS, Features, find_features
from ddz_core.eval.network cimport UNIT, chance_of, power_of_two
from ddz_core.eval.node cimport Node, root_node, skip_passes
from ddz_core.eval.sure_wins cimport has_last_play, landlord_margin, peasant_margin
from ddz_core.game.game_state cimport OVER, SEATS, GameRules, GameState, winner_of
from ddz_core.game.scoring cimport base_stake, is_spring, may_spring, stakes_at_risk

cdef enum:
    CRITIC_HEADS = SEATS * SEATS
    MAX_CRITIC_ROWS = MAX_FEATURES + 6
    MOST_DOUBLINGS = 6  # that it ever expects

cdef enum:
    SURE_ROWS = PLAIN_ROWS  # a role that the bounds give a sure win, or the mover if it can go out
    OBJECTIVE_ROWS = SURE_ROWS + SEATS + 1  # which roles play for the score
    SPRING_ROWS = OBJECTIVE_ROWS + 8  # which sides may still make a spring, and whether the deck was shuffled
    CRITIC_ROWS = SPRING_ROWS + 8

# How a game ends for the landlord.
cdef struct Prospect:
    double chance
    double won  # the stake's factor from bombs and a spring, as an expectation in which the lost games count as 0
    double lost  # the same, with the won games as 0


cdef inline Row* critic_rows(
    Row* out, int* head, EvalContext* context, const GameState* game, const GameRules* rules, int scorers
) noexcept nogil:
    """For a game in play. `scorers` has a bit for each role that plays for the score."""
    cdef Node node = root_node(&game.state)
    cdef Features features
    cdef int role, margin
    skip_passes(&node.state)
    load_hands(context, &node.state)
    for role in range(SEATS):
        margin = peasant_margin(context, &node, role, True) if role else landlord_margin(context, &node, True)
        node.margins[role] = min(margin, -1)
        out[0] = SURE_ROWS + role
        out += margin >= 0
    out[0] = SURE_ROWS + SEATS
    out += has_last_play(context, &node)
    out[0] = OBJECTIVE_ROWS + scorers
    out[1] = SPRING_ROWS + 2 * may_spring(game, rules, True) + may_spring(game, rules, False) + 4 * (not rules.shuffle)
    find_features(&features, context, &node)
    for role in range(features.count):
        out[2 + role] = features.rows[role]
    head[0] = features.situation
    return out + 2 + features.count


cdef inline double factor_of(int doublings) noexcept nogil:
    """2 ** (doublings / ONE), a little under 1 at the least, so that rounding leans neither way."""
    return <double>power_of_two(UNIT + min(max(doublings // (ONE // UNIT), -UNIT), MOST_DOUBLINGS * UNIT)) / (2 * UNIT)


cdef inline Prospect prospect_of(
    const Mlp* critic, EvalContext* context, const GameState* game, const GameRules* rules, int scorers
) noexcept nogil:
    """For a game in play, or one that somebody has won. It counts the bombs so far too."""
    cdef Row rows[MAX_CRITIC_ROWS]
    cdef Sum total
    cdef int outputs[3]  # binary logarithms: of the odds, and of the factors still to come in a win and in a loss
    cdef int head
    cdef double chance, factor = 1 << game.bombs
    if game.phase == OVER:
        chance = winner_of(game) == game.state.landlord
        factor *= 1 + is_spring(game, rules)
        return Prospect(chance, chance * factor, (1 - chance) * factor)
    cdef Row* end = critic_rows(rows, &head, context, game, rules, scorers)
    check(end - rows <= MAX_CRITIC_ROWS)
    add_rows(&total, critic.heads[head].bias, critic, rows, end)
    run_head(outputs, 3, &critic.heads[head], &total)
    chance = chance_of(outputs[0] // (ONE // UNIT))
    return Prospect(chance, chance * factor * factor_of(outputs[1]), (1 - chance) * factor * factor_of(outputs[2]))


cdef inline double chance_for(const Prospect* prospect, const GameState* game, int seat) noexcept nogil:
    return prospect.chance if seat == game.state.landlord else 1 - prospect.chance


cdef inline double points_for_seat(const Prospect* prospect, const GameState* game, int seat) noexcept nogil:
    cdef double points = base_stake(game) * stakes_at_risk(game, seat) * (prospect.won - prospect.lost)
    return points if seat == game.state.landlord else -points
