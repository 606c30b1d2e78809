# Information sets: what one seat knows of a game, and whole games that agree with it.
#
# A seat's infoset is a GameState without the other hands, the seed, and a kitty that is still face down. What only
# reads a seat's own hand and the public fields, as `unseen_by` does, serves an infoset and a whole game alike.

from ddz_core.base.cards cimport DECK, Cards, at_least, holds, size_of
from ddz_core.base.checks cimport check
from ddz_core.base.rng cimport Pile, Rng, draw, fill_pile
from ddz_core.game.game_moves cimport make_move
from ddz_core.game.game_state cimport KITTY, NO_SEAT, PLAYING, SEATS, GameRules, GameState, cards_left


cdef inline void hide_from(GameState* game, int seat) noexcept nogil:
    """Turns a game into a seat's infoset."""
    game.state.hands[(seat + 1) % SEATS] = game.state.hands[(seat + 2) % SEATS] = 0
    game.has_seed = game.seed = game.redeals = 0
    if game.state.landlord == NO_SEAT:
        game.kitty = 0


cdef inline Cards unseen_by(const GameState* game, int seat) noexcept nogil:
    """The other hands together, and during the bidding the kitty."""
    return DECK - game.state.hands[seat] - game.played[0] - game.played[1] - game.played[2]


cdef inline Cards surely_left(Cards kitty, Cards played) noexcept nogil:
    """What is known to be left of some cards of the kitty, once the landlord has played those."""
    cdef int count
    for count in range(1, KITTY + 1):
        kitty -= at_least(kitty, 1) & at_least(played, count)
    return kitty


cdef inline Cards kitty_left(const GameState* game) noexcept nogil:
    """The cards of the kitty that the landlord is known to hold still."""
    return 0 if game.state.landlord == NO_SEAT else surely_left(game.kitty, game.played[game.state.landlord])


cdef inline Cards known_to(const GameState* game, int seat) noexcept nogil:
    """The cards unseen by a seat that it knows the landlord to hold."""
    return 0 if seat == game.state.landlord else kitty_left(game)


cdef inline bint kitty_fits(const GameState* infoset, int seat) noexcept nogil:
    """Whether the landlord can hold what is left of the kitty."""
    cdef Cards left = kitty_left(infoset)
    if seat == infoset.state.landlord:
        return holds(infoset.state.hands[seat], left)
    return not left or (
        holds(unseen_by(infoset, seat), left) and size_of(left) <= cards_left(infoset, infoset.state.landlord)
    )


cdef inline void apply_observed(GameState* infoset, int action, const GameRules* rules) noexcept nogil:
    """Makes a move that `may_follow`, whose cards the infoset doesn't have in the mover's hand."""
    if infoset.phase == PLAYING:
        infoset.state.hands[infoset.state.turn] += rules.actions.moves[action].cards
    make_move(infoset, action, rules)


cdef inline void sample_hands(Cards* hands, const GameState* infoset, int seat, Rng* rng) noexcept nogil:
    """Writes all three hands as they could be now.

    The landlord gets what is left of the kitty, and the other unseen cards are shuffled.
    """
    cdef Cards known = known_to(infoset, seat)
    cdef Cards rest = unseen_by(infoset, seat) - known
    cdef int first = (seat + 1) % SEATS, second = (seat + 2) % SEATS
    cdef Pile pile
    if first == infoset.state.landlord:
        first, second = second, first
    fill_pile(&pile, rest)
    hands[seat] = infoset.state.hands[seat]
    hands[first] = draw(&pile, cards_left(infoset, first), rng)
    if infoset.state.landlord == NO_SEAT:
        hands[second] = draw(&pile, cards_left(infoset, second), rng)
    else:
        hands[second] = rest - hands[first] + known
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
