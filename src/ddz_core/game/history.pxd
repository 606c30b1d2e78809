# A seat's infoset, built from the bids and moves that it saw. Each call raises if that can't be.

from ddz_core.base.cards cimport Cards
from ddz_core.game.game_state cimport GameRules, GameState


# On the arguments of ddz.View.
cdef int infoset_from_history(
    GameState* infoset, int seat, object hand, object landlord, object bid, object kitty, object first_bidder,
    object bids, object doubles, object moves, object shown, object known, const GameRules* rules,
) except -1

# Puts the cards of the argument `known` in their hands, once the rest of the infoset is as it is now.
cdef int tell_known(GameState* infoset, int seat, object known) except -1

# Makes a move whose cards, if it has any, must be among those that `seat` hasn't seen. It may leave `infoset` changed
# when it raises.
cdef int observe_move(GameState* infoset, int seat, int action, const GameRules* rules) except -1

# Follows each move, with the kitty that was shown, if any. Only the move that ends the bidding may have one.
cdef int take_kitty(GameState* infoset, int seat, Cards shown, bint was_bidding) except -1

# Gives an infoset all three hands as they are now. Raises unless they fit it.
cdef int tell_hands(GameState* infoset, int seat, object hands) except -1
