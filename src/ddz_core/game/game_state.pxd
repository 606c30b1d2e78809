# The state of a whole game, and what can be read off it.
#
# The rules that change it are in dealing.pxd, bidding.pxd, doubling.pxd and game_moves.pxd. What it is worth is in
# scoring.pxd.

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from ddz_core.base.cards cimport Cards, size_of
from ddz_core.base.checks cimport static_check
from ddz_core.base.system cimport CACHE_LINE
from ddz_core.game.position_state cimport State
from ddz_core.plays.action_ids cimport Actions
from ddz_core.plays.moves cimport Move, PlayRules

# The phases, in order.
cdef enum:
    BIDDING
    DOUBLING
    PLAYING
    OVER

cdef enum:
    SEATS = 3
    NO_SEAT = 3  # the landlord, until there is one
    DEALT = 17
    KITTY = 3
    MAX_BIDS = 7  # pass, pass, 1, pass, 2, pass, 3
    MAX_HISTORY = 154  # no more than 51 cards played singly with two passes after each, and then a last card

# What is said before the first lead, as an action id less the pass's. 0 is the pass, and 1 to TOP_BID are points.
cdef enum:
    TOP_BID = 3
    CALL = 4
    ROB = 5
    DOUBLE = 6
    SUPER_DOUBLE = 7

# By how much a shown hand multiplies the stake.
cdef enum:
    LEAST_SHOWN = 2
    MOST_SHOWN = 5

cdef struct GameRules:
    PlayRules plays
    const Actions* actions
    uint8_t bidding  # ONCE, AUCTION or ROBBING
    uint8_t springs
    uint8_t doubling
    uint8_t super_double
    uint8_t shuffle

# The bytes of a GameState, part by part. It fills whole cache lines, so that each game of an array starts on one.
cdef enum:
    COUNTER_BYTES = 8  # from `phase` to `has_seed`, which end the first line
    DEAL_BYTES = 24  # `kitty`, `seed` and `redeals`
    BIDDING_BYTES = MAX_BIDS + 2  # `bids`, `double_count` and `doubled`
    TABLE_BYTES = 2 * SEATS + 3  # from `shown` to `table_moves`, and a byte that aligns `moves`
    MOVE_BYTES = 2
    FIELD_BYTES = CACHE_LINE + DEAL_BYTES + BIDDING_BYTES + TABLE_BYTES + MOVE_BYTES * MAX_HISTORY
    GAME_STATE_BYTES = 7 * CACHE_LINE

# Plain data: assignment copies a game. A move reads only the first cache line.
#
# A game that is joined at a table lacks the start of its history. Nobody says who played the cards that went before, so
# `played` shares them out at will, as many to each seat as it has played. `surely_played` leaves them out.
cdef struct GameState:
    State state
    Cards played[SEATS]
    uint8_t phase
    uint8_t bombs  # with the rocket
    uint8_t move_count
    uint8_t bid_count
    uint8_t bid  # in points: the highest so far, or 0
    uint8_t bidder  # who bid, called or robbed last
    uint8_t first_bidder
    uint8_t has_seed  # whether the cards are dealt again if all pass
    Cards kitty  # none if the game began with 20 cards in a hand, and nobody was told which came last
    uint64_t seed
    uint64_t redeals
    uint8_t bids[MAX_BIDS]
    uint8_t double_count  # how many have doubled or declined to
    uint8_t doubled  # a bit for each seat, and then one more for each whose double is a super double
    uint8_t shown[SEATS]  # the multiplier of a hand that all can see, or 0
    uint8_t unrecorded[SEATS]  # how many cards each had played before `moves`
    uint8_t is_joined
    uint8_t table_moves  # those of `moves` that came before the joining: the play to beat, and a pass after it
    uint16_t moves[MAX_HISTORY]  # from the landlord's first lead, unless the game is joined
    uint8_t padding[GAME_STATE_BYTES - FIELD_BYTES]


cdef inline void check_layout() noexcept nogil:
    """Nothing calls it: the compiler does the checking."""
    static_check(sizeof(State) + SEATS * sizeof(Cards) + COUNTER_BYTES == CACHE_LINE)
    static_check(sizeof(GameState) == GAME_STATE_BYTES)


cdef inline int cards_left(const GameState* game, int seat) noexcept nogil:
    """Counted from what all can see, so it also serves where the hand is hidden."""
    return DEALT + KITTY * (seat == game.state.landlord) - size_of(game.played[seat])


cdef inline int first_mover(const GameState* game) noexcept nogil:
    """The seat that made `moves[0]`."""
    return (game.state.turn + 2 * game.move_count) % SEATS


cdef inline Cards surely_played(const GameState* game, int seat, const GameRules* rules) noexcept nogil:
    """The cards of that seat's `moves`."""
    cdef Cards cards = 0
    cdef int at
    if not game.is_joined:
        return game.played[seat]
    for at in range(game.move_count):
        if (first_mover(game) + at) % SEATS == seat:
            cards += rules.actions.moves[game.moves[at]].cards
    return cards


cdef inline Cards recent_cards(const GameState* game, int back, const GameRules* rules) noexcept nogil:
    """The cards of the move `back` moves ago, 1 for the latest; none before the first lead."""
    return rules.actions.moves[game.moves[game.move_count - back]].cards if back <= game.move_count else 0


cdef inline Move on_table(const GameState* game, const GameRules* rules) noexcept nogil:
    """The play to beat; the pass at a lead."""
    return Move(recent_cards(game, 1, rules) or recent_cards(game, 2, rules), game.state.last)


cdef inline int winner_of(const GameState* game) noexcept nogil:
    """The seat whose hand is empty, or NO_SEAT."""
    return game.state.last_by if game.phase == OVER and game.move_count else NO_SEAT
