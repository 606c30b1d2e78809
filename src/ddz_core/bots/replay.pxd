# What everybody at the table has seen: each move of the history with the trick that it met, and what each seat said.

from ddz_core.base.cards cimport size_of
from ddz_core.game.bidding cimport bidder_at
from ddz_core.game.game_state cimport DEALT, KITTY, NO_SEAT, SEATS, GameRules, GameState, first_mover
from ddz_core.game.position_state cimport State, advance
from ddz_core.plays.moves cimport BOMB, NO_BODY, PAIR_CHAIN, PASS, STRAIGHT, TRIPLE, Body, Move, kind_of

# The kinds of play, in the groups that a player treats alike. Singles and pairs keep their own numbers.
cdef enum:
    TRIPLES = 2
    STRAIGHTS
    LONG_PLAYS
    BOMBS
    PASSES
    GROUPS

cdef enum:
    SILENT = 6  # in place of a bid, for a seat that hasn't spoken
    BID_WORDS = 7

# The history, a move at a time. All but `move` and `count` describe the table before that move.
cdef struct Replay:
    State state
    int sizes[SEATS]
    Move move
    int count


cdef inline int group_of(Body body) noexcept nogil:
    cdef int kind = kind_of(body)
    return min(kind, TRIPLE) + (kind >= STRAIGHT) + (kind >= PAIR_CHAIN) + (kind >= BOMB) + (kind == PASS)


cdef inline int role_of(const GameState* game, int seat) noexcept nogil:
    """0 for the landlord, 1 for the seat after it and 2 for the last; NO_SEAT during the bidding."""
    return NO_SEAT if game.state.landlord == NO_SEAT else (seat + SEATS - game.state.landlord) % SEATS


cdef inline int best_word(const GameState* game, int seat) noexcept nogil:
    """The seat's highest bid, or SILENT."""
    cdef int at, word = -1
    for at in range(game.bid_count):
        if bidder_at(game, at) == seat:
            word = max(word, game.bids[at])
    return SILENT if word < 0 else word


cdef inline void start_replay(Replay* replay, const GameState* game) noexcept nogil:
    cdef int seat
    replay.state = game.state
    replay.state.turn = replay.state.last_by = first_mover(game)
    replay.state.last = NO_BODY
    replay.count = 0
    for seat in range(SEATS):
        replay.sizes[seat] = DEALT + KITTY * (seat == game.state.landlord) - game.unrecorded[seat]


cdef inline bint next_move(Replay* replay, const GameState* game, const GameRules* rules) noexcept nogil:
    if replay.count == game.move_count:
        return False
    if replay.count:
        replay.sizes[replay.state.turn] -= size_of(replay.move.cards)
        advance(&replay.state, replay.move.cards, replay.move.body)
    replay.move = rules.actions.moves[game.moves[replay.count]]
    replay.count += 1
    return True
