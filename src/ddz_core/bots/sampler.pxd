# Deals of the unseen cards, each about as often as it is likely: a Metropolis chain that swaps two cards a step.

from ddz_core.base.cards cimport Cards, card
from ddz_core.base.rng cimport Pile, Rng, below, fill_pile, next_word
from ddz_core.bots.likelihood cimport BIT, Evidence, clear_evidence, gather_evidence, has_claim, surprisal_of
from ddz_core.eval.network cimport UNIT, power_of_two
from ddz_core.game.game_state cimport SEATS, GameRules, GameState
from ddz_core.game.infoset cimport kitty_left, sample_hands, unseen_by

cdef enum:
    FIRST_SWAPS = 100
    SWAPS = 50  # between two deals

cdef struct Sampler:
    const GameState* infoset
    int seat
    Rng rng
    bint has_evidence
    # By seat. In the viewer's own place is a kitty that is face down.
    Evidence evidence[SEATS]
    Cards hands[SEATS]
    Pile piles[SEATS]  # the cards of each that may move
    int surprisals[SEATS]


cdef inline void swap_cards(Sampler* sampler, int swaps) noexcept nogil:
    cdef int _swap, one, other, at, to, surprisal, other_surprisal, rise
    cdef Cards change
    for _swap in range(swaps):
        one = below(&sampler.rng, SEATS) if sampler.piles[sampler.seat].size else (sampler.seat + 1) % SEATS
        other = (one + 1) % SEATS
        at = below(&sampler.rng, sampler.piles[one].size)
        to = below(&sampler.rng, sampler.piles[other].size)
        change = card(sampler.piles[other].ranks[to]) - card(sampler.piles[one].ranks[at])
        # A step that sometimes stays put keeps two single cards from changing places in time with the deals.
        if not change or not below(&sampler.rng, 8):
            continue
        surprisal = surprisal_of(&sampler.evidence[one], sampler.hands[one] + change)
        other_surprisal = surprisal_of(&sampler.evidence[other], sampler.hands[other] - change)
        rise = min(surprisal + other_surprisal - sampler.surprisals[one] - sampler.surprisals[other], 20 * BIT)
        if rise > 0 and (next_word(&sampler.rng) >> 32) * power_of_two(rise * (UNIT // BIT)) >> 32 >= UNIT:
            continue
        sampler.hands[one] += change
        sampler.hands[other] -= change
        sampler.surprisals[one], sampler.surprisals[other] = surprisal, other_surprisal
        sampler.piles[one].ranks[at], sampler.piles[other].ranks[to] = (
            sampler.piles[other].ranks[to], sampler.piles[one].ranks[at]
        )


cdef inline void start_sampler(
    Sampler* sampler, const GameState* infoset, const GameRules* rules, Rng rng
) noexcept nogil:
    """For the infoset of the seat to move, which must outlast the sampler."""
    cdef int seat, viewer = infoset.state.turn
    cdef Evidence* evidence
    cdef Cards known
    sampler.infoset = infoset
    sampler.seat = viewer
    sampler.rng = rng
    sampler.has_evidence = False
    sample_hands(sampler.hands, infoset, viewer, &sampler.rng)
    sampler.hands[viewer] += unseen_by(infoset, viewer) - sampler.hands[0] - sampler.hands[1] - sampler.hands[2]
    for seat in range(SEATS):
        evidence = &sampler.evidence[seat]
        clear_evidence(evidence)
        if seat != viewer:
            gather_evidence(evidence, infoset, seat, rules)
        sampler.has_evidence |= evidence.count > 0 or has_claim(&evidence.bidding) or has_claim(&evidence.doubling)
        sampler.surprisals[seat] = surprisal_of(evidence, sampler.hands[seat])
        known = kitty_left(infoset) if viewer != seat == infoset.state.landlord else 0
        fill_pile(&sampler.piles[seat], sampler.hands[seat] - known)
    sampler.has_evidence &= sampler.piles[(viewer + 1) % SEATS].size and sampler.piles[(viewer + 2) % SEATS].size
    if sampler.has_evidence:
        swap_cards(sampler, FIRST_SWAPS)


cdef inline void next_deal(Sampler* sampler, Cards* hands) noexcept nogil:
    """Writes all three hands."""
    cdef int seat
    if not sampler.has_evidence:
        sample_hands(hands, sampler.infoset, sampler.seat, &sampler.rng)
        return
    swap_cards(sampler, SWAPS)
    for seat in range(SEATS):
        hands[seat] = sampler.infoset.state.hands[seat] if seat == sampler.seat else sampler.hands[seat]
