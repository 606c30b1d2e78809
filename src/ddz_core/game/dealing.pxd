# The deal. A seed's cards are stored data, so the order of the draws never changes.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from ddz_core.base.cards cimport DECK, Cards, size_of
from ddz_core.base.checks cimport check
from ddz_core.base.rng cimport Pile, Rng, draw, fill_pile, seeded
from ddz_core.game.game_state cimport DEALT, KITTY, NO_SEAT, SEATS, GameState
from ddz_core.plays.moves cimport NO_BODY


cdef inline void start(GameState* game, const Cards* hands, Cards kitty, int first_bidder) noexcept nogil:
    """Starts the bidding on given cards. `hands` may not point into `game`."""
    cdef int seat
    check(0 <= first_bidder < SEATS)
    memset(game, 0, <char*>&game.moves[0] - <char*>game)
    for seat in range(SEATS):
        game.state.hands[seat] = hands[seat]
    game.kitty = kitty
    game.state.players = SEATS
    game.state.landlord = NO_SEAT
    game.state.last = NO_BODY
    game.first_bidder = game.state.turn = game.state.last_by = first_bidder


cdef inline void deal(GameState* game, uint64_t seed, uint64_t redeals, int first_bidder) noexcept nogil:
    """Starts the bidding on the cards that a seed gives after all have passed `redeals` times."""
    cdef Rng rng = seeded(seed, redeals)
    cdef Pile pile
    cdef Cards[SEATS] hands
    fill_pile(&pile, DECK)
    hands[0] = draw(&pile, DEALT, &rng)
    hands[1] = draw(&pile, DEALT, &rng)
    cdef Cards kitty = draw(&pile, KITTY, &rng)
    hands[2] = DECK - hands[0] - hands[1] - kitty
    check(size_of(hands[2]) == DEALT)
    start(game, hands, kitty, first_bidder)
    game.has_seed = True
    game.seed = seed
    game.redeals = redeals
