# From the mean of the rollouts to the forecast that people read. It doesn't bear on the choice of a move.
#
# Rollouts are too sure, since real players aren't the policy, and a little too hopeful for a peasant. The constants are
# a logistic fit to games among search bots.

from libc.math cimport sqrt

from ddz_core.bots.policy cimport swing_of
from ddz_core.bots.rollout cimport Forecast
from ddz_core.game.game_state cimport PLAYING, GameState

# Percentages of the odds.
cdef enum:
    LANDLORD_ODDS = 108
    PEASANT_ODDS = 78


cdef inline double softened(double chance) noexcept nogil:
    """To the power of 3/4, by square roots, which every CPU rounds alike."""
    return sqrt(chance * sqrt(chance))


cdef inline Forecast calibrated(Forecast mean, const GameState* infoset) noexcept nogil:
    """For the seat to move. A chance of 0 or 1 stays as it is."""
    if infoset.phase != PLAYING:
        return mean
    cdef int odds = LANDLORD_ODDS if infoset.state.turn == infoset.state.landlord else PEASANT_ODDS
    cdef double won = odds * softened(mean.chance), chance = won / (won + 100 * softened(1 - mean.chance))
    return Forecast(chance, mean.points + (chance - mean.chance) * swing_of(infoset))
