# What one seat knows of a game, and whole games that agree with it.
#
# A seat's sight is a Match without the other hands, the seed, and a kitty that is still face down. What only
# reads a seat's own hand and the public fields, as `unseen_by` does, serves a sight and a whole game alike.

from ddz_core.base.cards cimport DECK, Cards, at_least, holds, size_of
from ddz_core.game.game_state cimport KITTY, NO_SEAT, PLAYING, SEATS, GameRules, Match, cards_left, make_move
from ddz_core.base.rng cimport Pile, Rng, draw, fill_pile


cdef inline void hide_from(Match* match, int seat) noexcept nogil:
    """Turns a game into a seat's sight."""
    match.state.hands[(seat + 1) % SEATS] = match.state.hands[(seat + 2) % SEATS] = 0
    match.has_seed = match.seed = match.redeals = 0
    if match.state.landlord == NO_SEAT:
        match.kitty = 0


cdef inline Cards unseen_by(const Match* match, int seat) noexcept nogil:
    """The other hands together, and during the bidding the kitty."""
    return DECK - match.state.hands[seat] - match.played[0] - match.played[1] - match.played[2]


cdef inline Cards kitty_left(const Match* match) noexcept nogil:
    """The cards of the kitty that the landlord is known to hold still."""
    cdef Cards left = match.kitty
    cdef int count
    if match.state.landlord == NO_SEAT:
        return 0
    for count in range(1, KITTY + 1):
        left -= at_least(left, 1) & at_least(match.played[match.state.landlord], count)
    return left


cdef inline bint kitty_fits(const Match* sight, int seat) noexcept nogil:
    """Whether the landlord can hold what is left of the kitty."""
    cdef Cards left = kitty_left(sight)
    if seat == sight.state.landlord:
        return holds(sight.state.hands[seat], left)
    return not left or (
        holds(unseen_by(sight, seat), left) and size_of(left) <= cards_left(sight, sight.state.landlord)
    )


cdef inline void witness(Match* sight, int action, const GameRules* rules) noexcept nogil:
    """Makes a move that `may_follow`, with cards that come from no hand in sight."""
    if sight.phase == PLAYING:
        sight.state.hands[sight.state.turn] += rules.actions.moves[action].cards
    make_move(sight, action, rules)


cdef inline void sample_hands(Cards* hands, const Match* sight, int seat, Rng* rng) noexcept nogil:
    """Writes all three hands as they could be now.

    The landlord gets what is left of the kitty, and the other unseen cards are shuffled.
    """
    cdef Cards known = 0 if seat == sight.state.landlord else kitty_left(sight)
    cdef Cards rest = unseen_by(sight, seat) - known
    cdef int first = (seat + 1) % SEATS, second = (seat + 2) % SEATS
    cdef Pile pile
    if first == sight.state.landlord:
        first, second = second, first
    fill_pile(&pile, rest)
    hands[seat] = sight.state.hands[seat]
    hands[first] = draw(&pile, cards_left(sight, first), rng)
    if sight.state.landlord == NO_SEAT:
        hands[second] = draw(&pile, cards_left(sight, second), rng)
    else:
        hands[second] = rest - hands[first] + known


cdef inline void sample_match(Match* match, const Match* sight, int seat, Rng* rng) noexcept nogil:
    """Writes a whole game, with given hands, that agrees with a sight."""
    cdef int landlord = sight.state.landlord
    cdef Pile pile
    match[0] = sight[0]
    sample_hands(match.state.hands, sight, seat, rng)
    if landlord == NO_SEAT:
        match.kitty = DECK - match.state.hands[0] - match.state.hands[1] - match.state.hands[2]
    elif match.bid_count and not match.kitty:  # a game that had bidding must be able to go back to it
        fill_pile(&pile, match.state.hands[landlord] + match.played[landlord])
        match.kitty = draw(&pile, KITTY, rng)
