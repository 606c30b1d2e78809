# Deals of the unseen cards, each about as often as it fits the clues: a Metropolis chain that swaps two cards a step.

from ddz_core.bots.likelihood cimport BIT, Clues, gather_clues, surprise_of
from ddz_core.base.cards cimport Cards, card
from ddz_core.game.game_state cimport SEATS, GameRules, Match
from ddz_core.base.rng cimport Pile, Rng, below, fill_pile, next_word
from ddz_core.eval.network cimport UNIT, power_of_two
from ddz_core.game.infoset cimport kitty_left, sample_hands, unseen_by

cdef enum:
    FIRST_SWAPS = 100
    SWAPS = 50  # between two deals

cdef struct Dealer:
    const Match* sight
    int seat
    Rng rng
    bint has_clues
    # By seat. In the viewer's own place is a kitty that is face down.
    Clues clues[SEATS]
    Cards hands[SEATS]
    Pile piles[SEATS]  # the cards of each that may move
    int surprises[SEATS]


cdef inline void swap_cards(Dealer* dealer, int swaps) noexcept nogil:
    cdef int _swap, one, other, at, to, surprise, other_surprise, rise
    cdef Cards change
    for _swap in range(swaps):
        one = below(&dealer.rng, SEATS) if dealer.piles[dealer.seat].size else (dealer.seat + 1) % SEATS
        other = (one + 1) % SEATS
        at = below(&dealer.rng, dealer.piles[one].size)
        to = below(&dealer.rng, dealer.piles[other].size)
        change = card(dealer.piles[other].ranks[to]) - card(dealer.piles[one].ranks[at])
        # A step that sometimes stays put keeps two single cards from changing places in time with the deals.
        if not change or not below(&dealer.rng, 8):
            continue
        surprise = surprise_of(&dealer.clues[one], dealer.hands[one] + change)
        other_surprise = surprise_of(&dealer.clues[other], dealer.hands[other] - change)
        rise = min(surprise + other_surprise - dealer.surprises[one] - dealer.surprises[other], 20 * BIT)
        if rise > 0 and (next_word(&dealer.rng) >> 32) * power_of_two(rise * (UNIT // BIT)) >> 32 >= UNIT:
            continue
        dealer.hands[one] += change
        dealer.hands[other] -= change
        dealer.surprises[one], dealer.surprises[other] = surprise, other_surprise
        dealer.piles[one].ranks[at], dealer.piles[other].ranks[to] = (
            dealer.piles[other].ranks[to], dealer.piles[one].ranks[at]
        )


cdef inline void start_dealer(Dealer* dealer, const Match* sight, const GameRules* rules, Rng rng) noexcept nogil:
    """For the sight of the seat to move, which must outlast the dealer."""
    cdef int seat, viewer = sight.state.turn
    cdef Clues* clues
    cdef Cards known
    dealer.sight = sight
    dealer.seat = viewer
    dealer.rng = rng
    dealer.has_clues = False
    sample_hands(dealer.hands, sight, viewer, &dealer.rng)
    dealer.hands[viewer] += unseen_by(sight, viewer) - dealer.hands[0] - dealer.hands[1] - dealer.hands[2]
    for seat in range(SEATS):
        clues = &dealer.clues[seat]
        clues.count = clues.bid = clues.declined = 0
        if seat != viewer:
            gather_clues(clues, sight, seat, rules)
        dealer.has_clues |= clues.count or clues.bid or clues.declined
        dealer.surprises[seat] = surprise_of(clues, dealer.hands[seat])
        known = kitty_left(sight) if viewer != seat == sight.state.landlord else 0
        fill_pile(&dealer.piles[seat], dealer.hands[seat] - known)
    dealer.has_clues &= dealer.piles[(viewer + 1) % SEATS].size and dealer.piles[(viewer + 2) % SEATS].size
    if dealer.has_clues:
        swap_cards(dealer, FIRST_SWAPS)


cdef inline void next_deal(Dealer* dealer, Cards* hands) noexcept nogil:
    """Writes all three hands."""
    cdef int seat
    if not dealer.has_clues:
        sample_hands(hands, dealer.sight, dealer.seat, &dealer.rng)
        return
    swap_cards(dealer, SWAPS)
    for seat in range(SEATS):
        hands[seat] = dealer.sight.state.hands[seat] if seat == dealer.seat else dealer.hands[seat]
