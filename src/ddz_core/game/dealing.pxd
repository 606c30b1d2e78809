# The deal. A seed's cards are stored data, so the order of the draws never changes.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from ddz_core.base.cards cimport BLACK_JOKER, DECK, DECK_SIZE, RED_JOKER, Cards, card, size_of
from ddz_core.base.checks cimport check
from ddz_core.base.rng cimport Pile, Rng, below, draw, fill_pile, seeded
from ddz_core.game.game_state cimport DEALT, KITTY, NO_SEAT, SEATS, GameState
from ddz_core.plays.moves cimport NO_BODY

# Of an unshuffled deck.
cdef enum:
    GROUPS = 14  # each rank's four cards, and the two jokers
    SWAPS = 14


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


cdef inline void deal_shuffled(Cards* hands, Rng* rng) noexcept nogil:
    cdef Pile pile
    fill_pile(&pile, DECK)
    hands[0] = draw(&pile, DEALT, rng)
    hands[1] = draw(&pile, DEALT, rng)
    hands[2] = DECK - hands[0] - hands[1] - draw(&pile, KITTY, rng)


cdef inline void stack_groups(uint8_t* deck, Rng* rng) noexcept nogil:
    """Writes the ranks of a deck whose groups are whole, and in random order."""
    cdef uint8_t[GROUPS] groups
    cdef int at, left
    for at in range(GROUPS):
        groups[at] = at
    for left in range(GROUPS, 0, -1):
        at = below(rng, left)
        if groups[at] == BLACK_JOKER:
            deck[0], deck[1] = BLACK_JOKER, RED_JOKER
            deck += 2
        else:
            memset(deck, groups[at], 4)
            deck += 4
        groups[at] = groups[left - 1]


cdef inline void deal_unshuffled(Cards* hands, Rng* rng) noexcept nogil:
    """不洗牌. A swap may draw the same card twice."""
    cdef uint8_t[DECK_SIZE] deck
    cdef int _swap, at, other, cut
    stack_groups(deck, rng)
    for _swap in range(SWAPS):
        at = below(rng, DECK_SIZE)
        other = below(rng, DECK_SIZE)
        deck[at], deck[other] = deck[other], deck[at]
    cut = below(rng, DECK_SIZE)
    hands[0] = hands[1] = hands[2] = 0
    for at in range(SEATS * DEALT):
        hands[at // DEALT] += card(deck[(cut + at) % DECK_SIZE])


cdef inline void deal(GameState* game, uint64_t seed, uint64_t redeals, int first_bidder, bint shuffle) noexcept nogil:
    """Starts the bidding on the cards that a seed gives after all have passed `redeals` times."""
    cdef Rng rng = seeded(seed, redeals)
    cdef Cards[SEATS] hands
    if shuffle:
        deal_shuffled(hands, &rng)
    else:
        deal_unshuffled(hands, &rng)
    check(size_of(hands[2]) == DEALT)
    start(game, hands, DECK - hands[0] - hands[1] - hands[2], first_bidder)
    game.has_seed = True
    game.seed = seed
    game.redeals = redeals


cdef inline void redeal(GameState* game, uint64_t redeals, bint shuffle) noexcept nogil:
    """Another deal of the game's seed. A seat that showed its hand shows the new one."""
    cdef uint8_t[SEATS] shown
    memcpy(shown, game.shown, SEATS)
    deal(game, game.seed, redeals, game.first_bidder, shuffle)
    memcpy(game.shown, shown, SEATS)
