# The start of a game at the border with Python: seeds, seats and given hands. The deal is in dealing.pxd.

from libc.stdint cimport uint8_t, uint64_t

from ddz_core.base.cards cimport Cards
from ddz_core.game.game_state cimport GameRules, GameState


# A seed argument; a random one for None.
cdef uint64_t read_seed(object seed) except? 1

cdef int read_seat(object seat, str name) except -1

# The argument `bid`, of a game whose landlord is given.
cdef int read_given_bid(object bid, const GameRules* rules) except -1

# Three cards; none for None.
cdef Cards read_kitty(object kitty) except? 15

# The items of a list argument, of which there may be `most`.
cdef list read_list(object items, str name, int most)

# A dict by seat, with ints for keys; an empty one for None.
cdef dict read_by_seat(object given, str name)

# Writes the multiplier of each seat that the argument `shown` has.
cdef int read_shown(uint8_t* out, object shown) except -1

# Raises unless three hands are a deal. Returns the seat that has 20 cards, or NO_SEAT if each has 17.
cdef int check_deal(const Cards* hands) except -1

# Starts a game on the arguments `hands` and `kitty`, up to the bidding. `landlord` is a seat or NO_SEAT.
cdef int start_given(GameState* game, object hands, object kitty, int landlord, int first_bidder) except -1
