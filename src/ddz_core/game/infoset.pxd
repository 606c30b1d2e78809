# Information sets: what one seat knows of a game, and whole games that agree with it.
#
# A seat's infoset is a GameState without the seed and a kitty that is still face down. Of the other hands it has only
# the cards that it was shown or told of. What only reads a seat's own hand and the public fields, as `unseen_by` does,
# serves an infoset and a whole game alike.

from ddz_core.base.cards cimport DECK, Cards, beyond, size_of
from ddz_core.base.checks cimport check
from ddz_core.base.rng cimport Pile, Rng, draw, fill_pile
from ddz_core.game.game_moves cimport make_move
from ddz_core.game.game_state cimport KITTY, NO_SEAT, PLAYING, SEATS, GameRules, GameState, cards_left


cdef inline void hide_from(GameState* game, int seat) noexcept nogil:
    """Turns a game into a seat's infoset."""
    cdef int other
    for other in range(SEATS):
        if other != seat and not game.shown[other]:
            game.state.hands[other] = 0
    game.has_seed = game.seed = game.redeals = 0
    if game.state.landlord == NO_SEAT:
        game.kitty = 0


cdef inline Cards unseen_by(const GameState* game, int seat) noexcept nogil:
    """The other hands together, and during the bidding the kitty."""
    return DECK - game.state.hands[seat] - game.played[0] - game.played[1] - game.played[2]


cdef inline Cards kitty_left(const GameState* game) noexcept nogil:
    """The cards of the kitty that the landlord is known to hold still."""
    return 0 if game.state.landlord == NO_SEAT else beyond(game.kitty, game.played[game.state.landlord])


cdef inline Cards known_to(const GameState* game, int seat) noexcept nogil:
    """The cards unseen by a seat that it knows the landlord to hold, from the kitty."""
    return 0 if seat == game.state.landlord else kitty_left(game)


cdef inline Cards known_in(const GameState* infoset, int other) noexcept nogil:
    """All that another seat is known to hold. Only for an infoset."""
    cdef Cards told = infoset.state.hands[other]
    if other != infoset.state.landlord:
        return told
    return told + beyond(infoset.kitty, infoset.played[other] + told)


cdef inline void apply_observed(GameState* infoset, int action, const GameRules* rules) noexcept nogil:
    """Makes a move that `may_follow`, whose cards the infoset doesn't have in the mover's hand."""
    if infoset.phase == PLAYING:
        infoset.state.hands[infoset.state.turn] += rules.actions.moves[action].cards
    make_move(infoset, action, rules)


cdef inline void sample_hands(Cards* hands, const GameState* infoset, int seat, Rng* rng) noexcept nogil:
    """Writes all three hands as they could be now. Each gets its known cards, and the rest are shuffled."""
    cdef int first = (seat + 1) % SEATS, second = (seat + 2) % SEATS
    cdef Pile pile
    if first == infoset.state.landlord:
        first, second = second, first
    cdef Cards unseen = unseen_by(infoset, seat)
    hands[seat] = infoset.state.hands[seat]
    hands[first], hands[second] = infoset.state.hands[first], known_in(infoset, second)  # `first` has no kitty
    fill_pile(&pile, unseen - hands[first] - hands[second])
    hands[first] += draw(&pile, cards_left(infoset, first) - size_of(hands[first]), rng)
    if infoset.state.landlord == NO_SEAT:
        hands[second] += draw(&pile, cards_left(infoset, second) - size_of(hands[second]), rng)
    else:
        hands[second] = unseen - hands[first]
    check(size_of(hands[second]) == cards_left(infoset, second))


cdef inline void sample_game(GameState* game, const GameState* infoset, int seat, Rng* rng) noexcept nogil:
    """Writes a whole game, with given hands, that agrees with an infoset."""
    cdef int landlord = infoset.state.landlord
    cdef Pile pile
    game[0] = infoset[0]
    sample_hands(game.state.hands, infoset, seat, rng)
    if landlord == NO_SEAT:
        game.kitty = DECK - game.state.hands[0] - game.state.hands[1] - game.state.hands[2]
    elif game.bid_count and not game.kitty:  # a game that had bidding must be able to go back to it
        fill_pile(&pile, game.state.hands[landlord] + game.played[landlord])
        game.kitty = draw(&pile, KITTY, rng)
