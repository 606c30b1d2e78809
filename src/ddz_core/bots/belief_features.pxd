# The belief network's inputs: what a seat has seen of the others, and for each unseen rank how their moves bear on it.

from ddz_core.base.cards cimport (
    ACE, BLACK_JOKER, RANK_COUNT, TWO, Cards, Ranks, at_least, count_of, count_ranks, highest_rank, lowest_rank,
    ranks_from,
)
from ddz_core.bots.mlp cimport Row
from ddz_core.bots.replay cimport (
    BID_WORDS, PASSES, STRAIGHTS, TRIPLES, Replay, best_word, group_of, next_move, role_of, start_replay,
)
from ddz_core.game.bidding cimport bidder_at
from ddz_core.game.doubling cimport has_doubled
from ddz_core.game.game_state cimport NO_SEAT, SEATS, GameRules, GameState, cards_left
from ddz_core.game.infoset cimport known_to, unseen_by
from ddz_core.game.position_state cimport same_side
from ddz_core.plays.classification cimport body_cards
from ddz_core.plays.movegen cimport kicker_width
from ddz_core.plays.moves cimport NO_BODY, Body, Move, kind_of, length_of, rank_of

cdef enum:
    BELIEF_HEADS = 4  # the viewer's role, or the bidding
    MAX_CLUES = 40  # the others' latest moves that it reads
    MAX_TABLE_ROWS = MAX_CLUES + 80
    MAX_RANK_ROWS = 2 * MAX_CLUES + 8

# What a move met.
cdef enum:
    LEADS
    ON_PARTNER
    ON_FOE
    ON_URGENT_FOE  # who has URGENT cards or fewer
    OCCASIONS

cdef enum:
    URGENT = 4
    TIERS = 4  # of ranks: the low ones, the king and the ace, the two, the jokers

# The first row of each block. Those from SAID_ROWS on repeat for each hidden seat's role; during the bidding, roles 1
# and 2 are the next seat and the previous.
cdef enum:
    # Of the table:
    UNSEEN_ROWS = 0  # a rank and its unseen cards
    SHOWN_ROWS = UNSEEN_ROWS + RANK_COUNT * 4  # a rank of the kitty
    VIEWER_ROWS = SHOWN_ROWS + RANK_COUNT  # the viewer's number of cards, and whether the deck was shuffled
    # Of a rank:
    COUNTS_ROWS = VIEWER_ROWS + 21 * 2  # with its unseen cards and the viewer's
    FROM_TOP_ROWS = COUNTS_ROWS + RANK_COUNT * 20  # its place among the unseen ranks, with its unseen cards
    FROM_BOTTOM_ROWS = FROM_TOP_ROWS + RANK_COUNT * 4
    KNOWN_ROWS = FROM_BOTTOM_ROWS + RANK_COUNT * 4  # those of them that are known to be the landlord's
    NEIGHBOUR_ROWS = KNOWN_ROWS + 4 * 4  # which of the two ranks on each side are unseen
    SAID_ROWS = NEIGHBOUR_ROWS + 16
    # Of a hidden seat, for the table:
    BIDS_ROWS = 0  # a bid, with the highest word before it
    SIZE_OF_ROWS = BIDS_ROWS + BID_WORDS * BID_WORDS  # its number of cards
    DOUBLED_ROWS = SIZE_OF_ROWS + 21  # its highest bid, and whether it doubled, declined or wasn't asked
    SPENT_ROWS = DOUBLED_ROWS + BID_WORDS * 3  # a rank, and how many of it the seat has played
    MOVE_ROWS = SPENT_ROWS + RANK_COUNT * 4  # a move: the occasion, the group and the rank; for a pass, the table's
    # Of a hidden seat's move, for a rank:
    PASS_ROWS = MOVE_ROWS + 2 * OCCASIONS * PASSES * RANK_COUNT  # the occasion, the group, the way up, the tier
    SHORT_ROWS = PASS_ROWS + OCCASIONS * PASSES * 4 * TIERS  # the same for a single, a pair or a triple played
    CHAIN_ROWS = SHORT_ROWS + OCCASIONS * STRAIGHTS * 9 * TIERS  # and for other plays: where the rank lies
    KICKER_ROWS = CHAIN_ROWS + 2 * (PASSES - STRAIGHTS) * 7
    HIDDEN_ROLE_ROWS = KICKER_ROWS + 2 * 5 * TIERS
    BELIEF_ROWS = SAID_ROWS + SEATS * HIDDEN_ROLE_ROWS

# A move of a seat whose hand is hidden.
cdef struct Clue:
    Move move
    Body last
    int occasion
    int first_row  # of its seat

cdef struct Evidence:
    const GameState* infoset
    int seat
    bint is_shuffled
    Cards unseen
    Cards known  # to be the landlord's
    int count
    Clue clues[MAX_CLUES]


cdef inline int first_row_of(const GameState* infoset, int viewer, int seat) noexcept nogil:
    cdef int role = role_of(infoset, seat)
    return SAID_ROWS + HIDDEN_ROLE_ROWS * ((seat + SEATS - viewer) % SEATS if role == NO_SEAT else role)


cdef inline void gather_evidence(
    Evidence* evidence, const GameState* infoset, int seat, const GameRules* rules
) noexcept nogil:
    """A whole game serves as its infoset does."""
    cdef Replay replay
    cdef int occasion, count = 0
    evidence.infoset = infoset
    evidence.seat = seat
    evidence.is_shuffled = rules.shuffle != 0
    evidence.unseen = unseen_by(infoset, seat)
    evidence.known = known_to(infoset, seat)
    start_replay(&replay, infoset)
    while next_move(&replay, infoset, rules):
        if replay.state.turn == seat:
            continue
        if replay.state.last == NO_BODY:
            occasion = LEADS
        elif same_side(&replay.state, replay.state.turn, replay.state.last_by):
            occasion = ON_PARTNER
        else:
            occasion = ON_FOE + (replay.sizes[replay.state.last_by] <= URGENT)
        evidence.clues[count % MAX_CLUES] = Clue(
            replay.move, replay.state.last, occasion, first_row_of(infoset, seat, replay.state.turn)
        )
        count += 1
    evidence.count = min(count, MAX_CLUES)


cdef inline Row* add_counts(Row* out, int first, Cards cards) noexcept nogil:
    cdef Ranks ranks = at_least(cards, 1)
    while ranks:
        out[0] = first + 4 * lowest_rank(ranks) + count_of(cards, lowest_rank(ranks)) - 1
        out += 1
        ranks &= ranks - 1
    return out


cdef inline Row* add_table(Row* out, const Evidence* evidence) noexcept nogil:
    """The rows that all ranks share."""
    cdef const GameState* infoset = evidence.infoset
    cdef const Clue* clue
    cdef Ranks shown = at_least(infoset.kitty, 1) if infoset.state.landlord != NO_SEAT else 0
    cdef Body body
    cdef int at, seat, first, highest = 0
    out = add_counts(out, UNSEEN_ROWS, evidence.unseen)
    while shown:
        out[0] = SHOWN_ROWS + lowest_rank(shown)
        out += 1
        shown &= shown - 1
    out[0] = VIEWER_ROWS + 2 * cards_left(infoset, evidence.seat) + evidence.is_shuffled
    out += 1
    for at in range(infoset.bid_count):
        seat = bidder_at(infoset, at)
        out[0] = first_row_of(infoset, evidence.seat, seat) + BIDS_ROWS + BID_WORDS * infoset.bids[at] + highest
        out += seat != evidence.seat
        highest = max(highest, infoset.bids[at])
    for at in range(1, SEATS):
        seat = (evidence.seat + at) % SEATS
        first = first_row_of(infoset, evidence.seat, seat)
        out[0] = first + SIZE_OF_ROWS + cards_left(infoset, seat)
        out[1] = first + DOUBLED_ROWS + 3 * best_word(infoset, seat) + has_doubled(infoset, seat) + (
            (role_of(infoset, seat) + 2) % SEATS < infoset.double_count
        )
        out = add_counts(out + 2, first + SPENT_ROWS, infoset.played[seat])
    for at in range(evidence.count):
        clue = &evidence.clues[at]
        body = clue.move.body if clue.move.cards else clue.last
        out[at] = clue.first_row + MOVE_ROWS + rank_of(body) + RANK_COUNT * (
            PASSES * (2 * clue.occasion + (clue.move.cards != 0)) + group_of(body)
        )
    return out + evidence.count


cdef inline Row* add_clue(Row* out, const Clue* clue, int rank) noexcept nogil:
    cdef Body body = clue.move.body
    cdef int tier = (rank >= ACE - 1) + (rank >= TWO) + (rank >= BLACK_JOKER)
    cdef int group = group_of(body), above = rank - rank_of(clue.last), place
    if not clue.move.cards:
        out[0] = clue.first_row + PASS_ROWS + tier + TIERS * (
            4 * (PASSES * clue.occasion + group_of(clue.last)) + (above > 1) + (above > 2) + (above > 4)
        )
        return out + (above > 0)
    cdef Ranks kickers = at_least(clue.move.cards - body_cards(body), 1)
    cdef int step = rank - rank_of(body)
    if group <= TRIPLES:
        place = 0 if clue.last != NO_BODY and above <= 0 else 5 + min(max(step, -4), 3)  # 0: it was too low to play
        out[0] = clue.first_row + SHORT_ROWS + TIERS * (9 * (STRAIGHTS * clue.occasion + group) + place) + tier
    else:
        above = step - length_of(body) + 1
        place = max(step, -2) + 2 if step < 0 else 3 + min(above, 3) if above > 0 else 2 + (step == 0 or above == 0)
        out[0] = clue.first_row + CHAIN_ROWS + 7 * (2 * (group - STRAIGHTS) + (clue.last != NO_BODY)) + place
    if not kickers:
        return out + 1
    step = rank - highest_rank(kickers)
    place = 2 if count_of(kickers, rank) else 2 + min(max(step, -2), 2)
    out[1] = clue.first_row + KICKER_ROWS + TIERS * (5 * (kicker_width(kind_of(body)) - 1) + place) + tier
    return out + 2


cdef inline Row* add_rank(Row* out, const Evidence* evidence, int rank) noexcept nogil:
    """The rows of a rank that has unseen cards."""
    cdef Ranks ranks = at_least(evidence.unseen, 1)
    cdef Ranks near = ranks >> 4 * (rank - 2) if rank >= 2 else ranks << 4 * (2 - rank)
    cdef int at, unseen = count_of(evidence.unseen, rank) - 1
    out[0] = COUNTS_ROWS + 20 * rank + 5 * unseen + count_of(evidence.infoset.state.hands[evidence.seat], rank)
    out[1] = FROM_TOP_ROWS + 4 * count_ranks(ranks & ranks_from(rank + 1)) + unseen
    out[2] = FROM_BOTTOM_ROWS + 4 * count_ranks(ranks & ~ranks_from(rank)) + unseen
    out[3] = KNOWN_ROWS + 4 * count_of(evidence.known, rank) + unseen
    out[4] = NEIGHBOUR_ROWS + (near & 1 | near >> 3 & 2 | near >> 10 & 4 | near >> 13 & 8)
    out += 5
    for at in range(evidence.count):
        out = add_clue(out, &evidence.clues[at], rank)
    return out
