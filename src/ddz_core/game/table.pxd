# A seat's infoset, built from the table alone.

from ddz_core.base.cards cimport Cards
from ddz_core.game.game_state cimport GameRules, GameState


# On the arguments of ddz.View.from_table. Raises if they can't all be true.
cdef int infoset_from_table(
    GameState* infoset, int seat, object hand, object landlord, object unseen, object hand_sizes, object last,
    object last_by, object turn, object known, const GameRules* rules,
) except -1

# Adds cards that nobody saw played to `played`, so many for each seat.
cdef void share_out(GameState* game, Cards earlier, const int* counts) noexcept nogil
