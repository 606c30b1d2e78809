# A seat's infoset, built from the bids and moves that it saw. Each call raises if that can't be.

from ddz_core.game.game_state cimport GameRules, GameState


# On the arguments of ddz.View.
cdef int infoset_from_history(
    GameState* infoset, int seat, object hand, object landlord, object bid, object kitty, object first_bidder,
    object bids, object doubles, object moves, const GameRules* rules,
) except -1

# On the arguments of View.after. It may leave `infoset` changed when it raises.
cdef int advance_infoset(GameState* infoset, int seat, object move, object kitty, const GameRules* rules) except -1
