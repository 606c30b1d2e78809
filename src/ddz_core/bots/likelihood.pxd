# How well a hand fits what its seat has bid and played.
#
# A surprise is minus the binary logarithm of a likelihood, in sixteenths. None rules a hand out, since a player
# may do anything.

from ddz_core.bots.bid_heuristic cimport loose_ranks, points_for, points_of
from ddz_core.base.cards cimport (
    CHAIN_RANKS, TWO, Cards, Ranks, at_least, highest_rank, ranks_from, size_of,
)
from ddz_core.game.game_state cimport DEALT, KITTY, NO_SEAT, SEATS, TOP_BID, GameRules, Match, is_bomb
from ddz_core.plays.movegen cimport body_width, higher_bodies, kicker_width
from ddz_core.plays.moves cimport NO_BODY, PAIR, PAIR_CHAIN, STRAIGHT, Body, Move, kind_of, rank_of
from ddz_core.plays.classification cimport body_cards
from ddz_core.eval.splits cimport KING
from ddz_core.game.state cimport State, advance, same_side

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
    MOST_BID_SURPRISE = 56

cdef enum:
    MAX_CLUES = 52  # a seat's share of MAX_HISTORY
    NEARLY_OUT = 4

# A move of a seat whose hand is hidden.
cdef struct Clue:
    Move move
    Cards later  # what the seat has played since
    Body last  # what was on the table
    bint on_partner
    bint is_urgent

cdef struct Clues:
    int count
    Clue moves[MAX_CLUES]
    Cards played
    Cards kitty  # if it took one
    int bid  # its highest, or 0
    int declined  # the lowest bid that it could have made and never did, or 0


cdef inline void gather_clues(Clues* clues, const Match* sight, int seat, const GameRules* rules) noexcept nogil:
    cdef State state = sight.state
    cdef Cards played[SEATS]
    cdef Move move
    cdef int at, highest = 0
    clues.count = clues.bid = clues.declined = 0
    clues.played = sight.played[seat]
    clues.kitty = sight.kitty if seat == state.landlord else 0
    for at in range(sight.bid_count):
        highest = max(highest, sight.bids[at])
        if (sight.first_bidder + at) % SEATS == seat:
            clues.bid = max(clues.bid, sight.bids[at])
            clues.declined = highest + 1 if highest < TOP_BID else 0
    if state.landlord == NO_SEAT:
        return
    played[0] = played[1] = played[2] = 0
    state.turn = state.last_by = state.landlord
    state.last = NO_BODY
    for at in range(sight.move_count):
        move = rules.actions.moves[sight.moves[at]]
        played[state.turn] += move.cards
        if state.turn == seat and not is_bomb(move.body) and not is_bomb(state.last):
            clues.moves[clues.count] = Clue(
                move, clues.played - played[seat], state.last, same_side(&state, seat, state.last_by),
                DEALT + KITTY * (state.last_by == state.landlord) - size_of(played[state.last_by]) <= NEARLY_OUT,
            )
            clues.count += 1
        advance(&state, move.cards, move.body)


cdef inline Ranks exactly(Cards hand, int count) noexcept nogil:
    return at_least(hand, count) & ~at_least(hand, count + 1)


cdef inline int surprise_of_pass(const Clue* clue, Cards hand) noexcept nogil:
    cdef Ranks higher = higher_bodies(hand, clue.last)
    cdef int kind = kind_of(clue.last)
    if not higher:
        return 0
    if kind > PAIR:
        return 0 if clue.on_partner else PASSED_LONG + PASSED_URGENT * clue.is_urgent
    higher &= loose_ranks(hand) & exactly(hand, body_width(kind))
    if clue.on_partner:
        return PASSED_PARTNER * (higher & ~ranks_from(KING) != 0)
    return PASSED_HIGHER + PASSED_URGENT * clue.is_urgent + PASSED_LOOSE * (higher & ~ranks_from(TWO) != 0)


cdef inline int surprise_of_play(const Clue* clue, Cards rest) noexcept nogil:
    cdef int kind = kind_of(clue.move.body), rank = rank_of(clue.move.body), surprise
    cdef bint leads = clue.last == NO_BODY
    cdef Cards hand = rest + clue.move.cards
    cdef Ranks body = at_least(body_cards(clue.move.body), 1), kickers = at_least(clue.move.cards, 1) - body
    cdef Ranks loose = loose_ranks(rest), low = loose & ~ranks_from(TWO), alike = low & exactly(rest, body_width(kind))
    surprise = BROKE_FOUR * (at_least(hand, 4) & at_least(rest, 1) & (body | kickers) & ~ranks_from(TWO) != 0)
    if kickers:
        surprise += BROKE_KICKER * (low & kickers != 0) + SKIPPED_KICKER * (
            low & exactly(rest, kicker_width(kind)) & ~ranks_from(highest_rank(kickers)) != 0
        )
    if STRAIGHT <= kind <= PAIR_CHAIN:
        return surprise + CUT_CHAIN * (leads and alike & (body << 4 | body >> 4) & CHAIN_RANKS != 0)
    alike &= ~ranks_from(rank)
    if leads:
        return (
            surprise + BROKE_LEAD * (low & body != 0) + SKIPPED_LEAD * (alike != 0)
            + KEPT_CHAIN * (kind <= PAIR and at_least(rest, 1) & ~loose & CHAIN_RANKS != 0)
        )
    alike &= ranks_from(rank_of(clue.last) + 1)
    return surprise + BROKE_REPLY * (low & body != 0) + SKIPPED_REPLY * (alike != 0)


cdef inline int surprise_of(const Clues* clues, Cards hand) noexcept nogil:
    """If the seat now holds `hand`."""
    cdef const Clue* clue
    cdef int at, points, surprise = 0
    if clues.bid or clues.declined:
        points = points_of(hand + clues.played - clues.kitty)
        if clues.bid:
            surprise += max(points_for(clues.bid) - points, 0)
        if clues.declined:
            surprise += max(points + 1 - points_for(clues.declined), 0)
        surprise = min(MISSED_POINT * surprise, MOST_BID_SURPRISE)
    for at in range(clues.count):
        clue = &clues.moves[at]
        if clue.move.cards:
            surprise += surprise_of_play(clue, hand + clue.later)
        else:
            surprise += surprise_of_pass(clue, hand + clue.later)
    return surprise
