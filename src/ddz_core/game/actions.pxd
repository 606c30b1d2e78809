# A game's moves at the border with Python: reading one, and saying why it can't be made.

from ddz_core.game.game_state cimport GameRules, GameState


cdef GameRules game_rules(object rules) except *

# The Play or Bid of an action id.
cdef object move_of(int action, const GameRules* rules)

# The action id of a Play, a Bid, a Hand or text, as the next move. It may still be illegal.
cdef int read_action(const GameState* game, object move, const GameRules* rules) except -1

# Raises the IllegalPlayError for any number that is not legal.
cdef int refuse(const GameState* game, int action, const GameRules* rules) except -1
