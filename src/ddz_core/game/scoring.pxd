# What a game is worth to each seat: the score, and the measures of Zha et al., "DouZero" (ICML 2021).
#
# A landlord who bid 3 and wins with one bomb and a spring has a score of 24, and each peasant -12. Their ADP is 4 and
# -2. As rewards, WP gives them 1 and -1, and both ADP and logADP 2 and -2.
#
# A bid of 8, a hand shown for 5, 14 bombs, a spring and three super doubles make 5 * 2 ** 23 points. So an int holds
# every score, and so does a float, exactly.

from ddz_core.base.cards cimport size_of
from ddz_core.game.doubling cimport doublings_of
from ddz_core.game.game_state cimport NO_SEAT, SEATS, GameRules, GameState, winner_of
from ddz_core.game.position_state cimport same_side

# The kinds of reward, in the order of `enums.REWARDS`.
cdef enum:
    SCORE
    WP
    ADP
    LOGADP

cdef enum:
    MOST_PLAYS_TO_STOP_SPRING = 2  # the landlord's first lead, and one more


cdef inline int plays_to_stop_spring(const GameState* game, const GameRules* rules, bint for_landlord) noexcept nogil:
    """How many more plays of that side's foes would end its chance of a spring; 0 if it has none.

    This is the rule of the spring: the foes make no play, but for the landlord's first lead.
    """
    cdef int landlord = game.state.landlord
    if not rules.springs:
        return 0
    if not game.move_count and not game.unrecorded[landlord]:
        return 1 if for_landlord else MOST_PLAYS_TO_STOP_SPRING
    if for_landlord:
        return game.played[0] + game.played[1] + game.played[2] == game.played[landlord]
    if game.unrecorded[landlord]:  # nobody said in how many plays, but one card is one play
        return size_of(game.played[landlord]) == 1
    return game.played[landlord] == rules.actions.moves[game.moves[0]].cards


cdef inline bint may_spring(const GameState* game, const GameRules* rules, bint for_landlord) noexcept nogil:
    return plays_to_stop_spring(game, rules, for_landlord) > 0


cdef inline bint is_spring(const GameState* game, const GameRules* rules) noexcept nogil:
    return winner_of(game) != NO_SEAT and may_spring(game, rules, winner_of(game) == game.state.landlord)


cdef inline int shown_factor(const GameState* game) noexcept nogil:
    return max(game.shown[0], game.shown[1], game.shown[2], 1)


cdef inline int base_stake(const GameState* game) noexcept nogil:
    """Before bombs and a spring."""
    return game.bid * shown_factor(game)


cdef inline int stake_of(const GameState* game, const GameRules* rules) noexcept nogil:
    return base_stake(game) << (game.bombs + is_spring(game, rules))


cdef inline int result_of(const GameState* game, int seat) noexcept nogil:
    """1 if the seat's side has won, -1 if it has lost, else 0."""
    if winner_of(game) == NO_SEAT:
        return 0
    return 1 if same_side(&game.state, seat, winner_of(game)) else -1


cdef inline int stakes_at_risk(const GameState* game, int seat) noexcept nogil:
    """Each peasant settles with the landlord alone: one stake, twice for each doubling of the two."""
    cdef int landlord = game.state.landlord
    cdef int stakes = 1 << doublings_of(game, seat)
    if not game.doubled:
        return 1 + (seat == landlord)
    if seat == landlord:
        stakes = (1 << doublings_of(game, (seat + 1) % SEATS)) + (1 << doublings_of(game, (seat + 2) % SEATS))
    return stakes << doublings_of(game, landlord)


cdef inline int least_points(const GameState* game, int seat) noexcept nogil:
    """What the seat gets if its side wins with no more bombs and no spring."""
    return base_stake(game) * stakes_at_risk(game, seat) << game.bombs


cdef inline int score_of(const GameState* game, int seat, const GameRules* rules) noexcept nogil:
    return result_of(game, seat) * stakes_at_risk(game, seat) * stake_of(game, rules)


cdef inline int adp_of(const GameState* game, int seat) noexcept nogil:
    """The difference in points, whose average the paper reports: the score without the bid, doubles and a spring."""
    return result_of(game, seat) * ((1 + (seat == game.state.landlord)) << game.bombs)


cdef inline int reward_of(const GameState* game, int seat, int kind, const GameRules* rules) noexcept nogil:
    """DouZero's rewards are of one size for all three seats, so there the landlord's ADP is half of `adp_of`."""
    if kind == SCORE:
        return score_of(game, seat, rules)
    if kind == WP:
        return result_of(game, seat)
    return result_of(game, seat) * (1 << game.bombs if kind == ADP else game.bombs + 1)
