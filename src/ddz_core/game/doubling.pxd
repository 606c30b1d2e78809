# The doubling (加倍): once the landlord has the kitty, each seat doubles or passes, and the landlord speaks last.
# A super double (超级加倍) counts as two doubles.

from ddz_core.base.checks cimport check
from ddz_core.game.game_state cimport DOUBLE, DOUBLING, PLAYING, SEATS, SUPER_DOUBLE, GameState


cdef inline int doubler_at(const GameState* game, int at) noexcept nogil:
    """The seat that speaks after `at` others have."""
    return (game.state.landlord + 1 + at) % SEATS


cdef inline bint has_doubled(const GameState* game, int seat) noexcept nogil:
    """In either way."""
    return game.doubled >> seat & 1


cdef inline bint has_super_doubled(const GameState* game, int seat) noexcept nogil:
    return game.doubled >> SEATS + seat & 1


cdef inline int doublings_of(const GameState* game, int seat) noexcept nogil:
    return has_doubled(game, seat) + has_super_doubled(game, seat)


cdef inline int double_at(const GameState* game, int at) noexcept nogil:
    """What that seat said: DOUBLE, SUPER_DOUBLE, or 0 for a pass."""
    cdef int seat = doubler_at(game, at)
    return SUPER_DOUBLE if has_super_doubled(game, seat) else DOUBLE * has_doubled(game, seat)


cdef inline void ask_to_double(GameState* game) noexcept nogil:
    """Gives the turn to the first seat that hasn't spoken."""
    game.phase = DOUBLING
    game.state.turn = game.state.last_by = doubler_at(game, game.double_count)


cdef inline void make_double(GameState* game, int bid) noexcept nogil:
    check(game.phase == DOUBLING)
    check(bid == 0 or bid == DOUBLE or bid == SUPER_DOUBLE)
    game.doubled |= ((bid != 0) | (bid == SUPER_DOUBLE) << SEATS) << game.state.turn
    game.double_count += 1
    if game.double_count == SEATS:
        game.phase = PLAYING
    else:
        ask_to_double(game)


cdef inline int take_back_double(GameState* game) noexcept nogil:
    check(game.double_count > 0)
    game.double_count -= 1
    cdef int bid = double_at(game, game.double_count)
    ask_to_double(game)
    game.doubled &= ~((1 | 1 << SEATS) << game.state.turn)
    return bid
