# The evaluator as users see it: one number for a position.

from ddz_core.eval.features cimport Features, find_features
from ddz_core.eval.static_eval cimport OPEN, Glance, Scene, scene_of, side_of, sure_winner
from ddz_core.eval.network cimport Network, chance_of, guess
from ddz_core.search.pruning cimport skip_passes
from ddz_core.game.state cimport State


cdef inline double chance_to_win(Glance* glance, const Network* network, const State* state) noexcept nogil:
    """For the side of the seat to move; 0 or 1 only where the bounds prove it. No hand may be empty."""
    cdef Scene scene = scene_of(state)
    cdef Features features
    cdef int side = side_of(scene.state.turn)
    skip_passes(&scene.state)
    cdef int winner = sure_winner(glance, &scene)
    if winner != OPEN:
        return winner == side
    find_features(&features, glance, &scene)
    cdef int odds = guess(network, &features).odds
    return chance_of(odds if side_of(scene.state.turn) == side else -odds)
