# How well a hand fits what its seat has bid, doubled and played.
#
# A surprisal is minus the binary logarithm of a likelihood, in sixteenths. None rules a hand out, since a player
# may do anything.

from ddz_core.base.cards cimport CHAIN_RANKS, TWO, Cards, Ranks, at_least, highest_rank, ranks_from, size_of
from ddz_core.bots.bid_heuristic cimport points_for, points_of
from ddz_core.eval.chains cimport exactly, loose_ranks
from ddz_core.eval.splits cimport KING
from ddz_core.game.bidding cimport bid_after, bidder_at
from ddz_core.game.doubling cimport doubler_at, has_doubled
from ddz_core.game.game_state cimport CALL, DEALT, DOUBLE, KITTY, NO_SEAT, ROB, SEATS, TOP_BID, GameRules, GameState
from ddz_core.game.position_state cimport State, advance, same_side
from ddz_core.plays.classification cimport body_cards
from ddz_core.plays.movegen cimport body_width, higher_bodies, kicker_width
from ddz_core.plays.moves cimport NO_BODY, PAIR, PAIR_CHAIN, STRAIGHT, Body, Move, is_bomb, kind_of, rank_of
from ddz_core.plays.rules cimport ROBBING

cdef enum:
    BIT = 16

cdef enum:
    PASSED_LOOSE = 26  # it passed on a foe's single or pair, with a loose one under the 2 that beats it
    PASSED_HIGHER = 16  # with any that does
    PASSED_LONG = 34  # on a longer play that it could beat
    PASSED_URGENT = 26  # more, if that foe was nearly out
    PASSED_PARTNER = 18  # on the partner's single or pair, with a low loose one that beats it
    SKIPPED_LEAD = 24  # it led a single, pair or triple, and kept a lower loose one
    SKIPPED_REPLY = 38  # the same in a reply
    SKIPPED_KICKER = 44
    BROKE_LEAD = 64  # it led part of a loose rank under the 2
    BROKE_REPLY = 28
    BROKE_KICKER = 64
    BROKE_FOUR = 40
    CUT_CHAIN = 32  # it led a chain, and kept a loose rank that would lengthen it
    KEPT_CHAIN = 8  # it led a single or a pair, with a chain in hand
    MISSED_POINT = 4  # for each point by which the hand is too weak for its bid, or too strong
    MAX_BID_SURPRISAL = 56

cdef enum:
    MAX_OBSERVED = 52  # a seat's share of MAX_HISTORY
    NEARLY_OUT = 4

# A move of a seat whose hand is hidden.
cdef struct ObservedMove:
    Move move
    Cards later  # what the seat has played since
    Body last  # what was on the table
    bint on_partner
    bint is_urgent

# What a seat's words say of its points. Each is 0 if they say nothing.
cdef struct Claim:
    int least
    int under

cdef struct Evidence:
    int count
    ObservedMove moves[MAX_OBSERVED]
    Cards played
    Cards kitty  # if it took one
    Claim bidding  # of the hand that it was dealt
    Claim doubling  # of the hand with the kitty


cdef inline void clear_evidence(Evidence* evidence) noexcept nogil:
    evidence.count = 0
    evidence.bidding = evidence.doubling = Claim(0, 0)


cdef inline bint has_claim(const Claim* claim) noexcept nogil:
    return claim.least | claim.under


cdef inline void gather_claims(
    Evidence* evidence, const GameState* infoset, int seat, const GameRules* rules
) noexcept nogil:
    """A seat has the points for its highest bid, and lacks those for the lowest that it last declined."""
    cdef int at, bid, declined, points, highest = 0
    for at in range(infoset.bid_count):
        bid = infoset.bids[at]
        if bidder_at(infoset, at) == seat:
            if bid:
                evidence.bidding.least = points_for(bid, highest, False)
            if rules.bidding == ROBBING:
                declined = 0 if bid else ROB if highest else CALL
            else:
                declined = 0 if bid == TOP_BID else max(highest, bid) + 1
            evidence.bidding.under = points_for(declined, highest, False) if declined else 0
        highest = bid_after(highest, bid)
    for at in range(infoset.double_count):
        if doubler_at(infoset, at) == seat:
            points = points_for(DOUBLE, highest, seat == infoset.state.landlord)
            evidence.doubling = Claim(points, 0) if has_doubled(infoset, seat) else Claim(0, points)


cdef inline void gather_evidence(
    Evidence* evidence, const GameState* infoset, int seat, const GameRules* rules
) noexcept nogil:
    cdef State state = infoset.state
    cdef Cards played[SEATS]
    cdef Move move
    cdef int at
    clear_evidence(evidence)
    evidence.played = infoset.played[seat]
    evidence.kitty = infoset.kitty if seat == state.landlord else 0
    gather_claims(evidence, infoset, seat, rules)
    if state.landlord == NO_SEAT:
        return
    played[0] = played[1] = played[2] = 0
    state.turn = state.last_by = state.landlord
    state.last = NO_BODY
    for at in range(infoset.move_count):
        move = rules.actions.moves[infoset.moves[at]]
        played[state.turn] += move.cards
        if state.turn == seat and not is_bomb(move.body) and not is_bomb(state.last):
            evidence.moves[evidence.count] = ObservedMove(
                move, evidence.played - played[seat], state.last, same_side(&state, seat, state.last_by),
                DEALT + KITTY * (state.last_by == state.landlord) - size_of(played[state.last_by]) <= NEARLY_OUT,
            )
            evidence.count += 1
        advance(&state, move.cards, move.body)


cdef inline int surprisal_of_pass(const ObservedMove* observed, Cards hand) noexcept nogil:
    cdef Ranks higher = higher_bodies(hand, observed.last)
    cdef int kind = kind_of(observed.last)
    if not higher:
        return 0
    if kind > PAIR:
        return 0 if observed.on_partner else PASSED_LONG + PASSED_URGENT * observed.is_urgent
    higher &= loose_ranks(hand) & exactly(hand, body_width(kind))
    if observed.on_partner:
        return PASSED_PARTNER * (higher & ~ranks_from(KING) != 0)
    return PASSED_HIGHER + PASSED_URGENT * observed.is_urgent + PASSED_LOOSE * (higher & ~ranks_from(TWO) != 0)


cdef inline int surprisal_of_play(const ObservedMove* observed, Cards rest) noexcept nogil:
    cdef int kind = kind_of(observed.move.body), rank = rank_of(observed.move.body), surprisal
    cdef bint leads = observed.last == NO_BODY
    cdef Cards hand = rest + observed.move.cards
    cdef Ranks body = at_least(body_cards(observed.move.body), 1), kickers = at_least(observed.move.cards, 1) - body
    cdef Ranks loose = loose_ranks(rest), low = loose & ~ranks_from(TWO), alike = low & exactly(rest, body_width(kind))
    surprisal = BROKE_FOUR * (at_least(hand, 4) & at_least(rest, 1) & (body | kickers) & ~ranks_from(TWO) != 0)
    if kickers:
        surprisal += BROKE_KICKER * (low & kickers != 0) + SKIPPED_KICKER * (
            low & exactly(rest, kicker_width(kind)) & ~ranks_from(highest_rank(kickers)) != 0
        )
    if STRAIGHT <= kind <= PAIR_CHAIN:
        return surprisal + CUT_CHAIN * (leads and alike & (body << 4 | body >> 4) & CHAIN_RANKS != 0)
    alike &= ~ranks_from(rank)
    if leads:
        return (
            surprisal + BROKE_LEAD * (low & body != 0) + SKIPPED_LEAD * (alike != 0)
            + KEPT_CHAIN * (kind <= PAIR and at_least(rest, 1) & ~loose & CHAIN_RANKS != 0)
        )
    alike &= ranks_from(rank_of(observed.last) + 1)
    return surprisal + BROKE_REPLY * (low & body != 0) + SKIPPED_REPLY * (alike != 0)


cdef inline int surprisal_of_claim(const Claim* claim, Cards hand) noexcept nogil:
    cdef int points = points_of(hand), missed = 0
    if claim.least:
        missed += max(claim.least - points, 0)
    if claim.under:
        missed += max(points + 1 - claim.under, 0)
    return min(MISSED_POINT * missed, MAX_BID_SURPRISAL)


cdef inline int surprisal_of(const Evidence* evidence, Cards hand) noexcept nogil:
    """If the seat now holds `hand`."""
    cdef const ObservedMove* observed
    cdef int at, surprisal = 0
    if has_claim(&evidence.bidding):
        surprisal = surprisal_of_claim(&evidence.bidding, hand + evidence.played - evidence.kitty)
    if has_claim(&evidence.doubling):
        surprisal += surprisal_of_claim(&evidence.doubling, hand + evidence.played)
    for at in range(evidence.count):
        observed = &evidence.moves[at]
        if observed.move.cards:
            surprisal += surprisal_of_play(observed, hand + observed.later)
        else:
            surprisal += surprisal_of_pass(observed, hand + observed.later)
    return surprisal
