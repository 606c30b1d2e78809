# A seat's sight, built from what Python says that it saw. Each call raises if that can't be.

from ddz_core.game.game_state cimport GameRules, Match


# On the arguments of ddz.View.
cdef int build_sight(
    Match* sight, int seat, object hand, object landlord, object kitty, object first_bidder, object bids,
    object moves, const GameRules* rules,
) except -1

# On the arguments of View.after. It may leave `sight` changed when it raises.
cdef int move_sight(Match* sight, int seat, object move, object kitty, const GameRules* rules) except -1
