# A whole game: the deal, the bidding, the play and the score.
#
# A move is an action id. A bid of n is the pass's id plus n, so a pass in the bidding is a bid of 0.

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from ddz_core.plays.action_ids cimport Actions
from ddz_core.base.cards cimport DECK, Cards, holds, size_of
from ddz_core.plays.id_movegen cimport generate_ids
from ddz_core.plays.moves cimport NO_BODY, Body, Move, PlayRules, allows, beats, is_bomb, kind_of
from ddz_core.base.rng cimport Pile, Rng, draw, fill_pile, seeded
from ddz_core.game.state cimport State, advance, next_seat, same_side

# The phases, in the order of ddz.Phase.
cdef enum:
    BIDDING
    PLAYING
    OVER

cdef enum:
    SEATS = 3
    NO_SEAT = 3  # the landlord, until there is one
    DEALT = 17
    KITTY = 3
    TOP_BID = 3
    MAX_BIDS = 7  # pass, pass, 1, pass, 2, pass, 3
    MAX_HISTORY = 154  # no more than 51 cards played singly with two passes after each, and then a last card

cdef struct GameRules:
    PlayRules plays
    const Actions* actions
    bint auction
    bint springs

# Plain data: assignment copies a game. It fills seven cache lines, and a move reads only the first.
cdef struct Match:
    State state
    Cards played[SEATS]
    uint8_t phase
    uint8_t bombs  # with the rocket
    uint8_t move_count
    uint8_t bid_count
    uint8_t bid  # the highest so far, or 0
    uint8_t bidder  # who made it
    uint8_t first_bidder
    uint8_t has_seed  # whether the cards are dealt again if all pass
    Cards kitty  # none if the game began with 20 cards in a hand, and nobody was told which came last
    uint64_t seed
    uint64_t redeals
    uint8_t bids[MAX_BIDS]
    uint16_t moves[MAX_HISTORY]  # since the bidding, from the landlord's first lead
    uint8_t padding[44]


cdef inline void start(Match* match, const Cards* hands, Cards kitty, int first_bidder) noexcept nogil:
    """Starts the bidding on given cards. `hands` may not point into `match`."""
    cdef int seat
    memset(match, 0, <char*>&match.moves[0] - <char*>match)
    for seat in range(SEATS):
        match.state.hands[seat] = hands[seat]
    match.kitty = kitty
    match.state.players = SEATS
    match.state.landlord = NO_SEAT
    match.state.last = NO_BODY
    match.first_bidder = match.state.turn = match.state.last_by = first_bidder


cdef inline void deal(Match* match, uint64_t seed, uint64_t redeals, int first_bidder) noexcept nogil:
    """Starts the bidding on the cards that a seed gives after all have passed `redeals` times."""
    cdef Rng rng = seeded(seed, redeals)
    cdef Pile pile
    cdef Cards[SEATS] hands
    fill_pile(&pile, DECK)
    hands[0] = draw(&pile, DEALT, &rng)
    hands[1] = draw(&pile, DEALT, &rng)
    cdef Cards kitty = draw(&pile, KITTY, &rng)
    hands[2] = DECK - hands[0] - hands[1] - kitty
    start(match, hands, kitty, first_bidder)
    match.has_seed = True
    match.seed = seed
    match.redeals = redeals


cdef inline void seat_landlord(Match* match, int seat) noexcept nogil:
    """Ends the bidding, or skips it for a bid of 1."""
    match.state.landlord = match.state.turn = match.state.last_by = seat
    match.state.hands[seat] += match.kitty
    match.phase = PLAYING
    if not match.bid_count:
        match.bid = 1
        match.first_bidder = 0


cdef inline int cards_left(const Match* match, int seat) noexcept nogil:
    """Counted from what all can see, so it also serves where the hand is hidden."""
    return DEALT + KITTY * (seat == match.state.landlord) - size_of(match.played[seat])


cdef inline Cards recent_cards(const Match* match, int back, const GameRules* rules) noexcept nogil:
    """The cards of the move `back` moves ago, 1 for the latest; none before the first lead."""
    return rules.actions.moves[match.moves[match.move_count - back]].cards if back <= match.move_count else 0


cdef inline Move on_table(const Match* match, const GameRules* rules) noexcept nogil:
    """The play to beat; the pass at a lead."""
    return Move(recent_cards(match, 1, rules) or recent_cards(match, 2, rules), match.state.last)


cdef inline bint may_follow(const Match* match, int action, const GameRules* rules) noexcept nogil:
    """Whether any number is a move that the seat to move may make, if it holds the cards."""
    cdef int pass_id = rules.actions.pass_id
    if match.phase != PLAYING:
        return match.phase == BIDDING and (action == pass_id or pass_id + match.bid < action <= pass_id + TOP_BID)
    if not 0 <= action <= pass_id:
        return False
    cdef Body body = rules.actions.moves[action].body
    cdef bint leads = match.state.last == NO_BODY
    # Without branches, which a batch of games would mispredict.
    return allows(&rules.plays, kind_of(body)) & ((leads != (body == NO_BODY)) | beats(body, match.state.last))


cdef inline bint is_legal(const Match* match, int action, const GameRules* rules) noexcept nogil:
    if not may_follow(match, action, rules):
        return False
    return match.phase == BIDDING or holds(match.state.hands[match.state.turn], rules.actions.moves[action].cards)


cdef inline int legal_actions(uint16_t* out, Move* scratch, const Match* match, const GameRules* rules) noexcept nogil:
    """Writes the legal ids in rising order, and returns how many. Both buffers need room for MAX_MOVES."""
    cdef Cards hand = match.state.hands[match.state.turn]
    cdef int at, count = 0
    if match.phase == PLAYING:
        return generate_ids(out, scratch, hand, match.state.last, &rules.plays, rules.actions) - out
    for at in range(rules.actions.pass_id, rules.actions.pass_id + TOP_BID + 1):
        if may_follow(match, at, rules):
            out[count] = at
            count += 1
    return count


cdef inline void make_bid(Match* match, int bid, const GameRules* rules) noexcept nogil:
    cdef bint ends
    match.bids[match.bid_count] = bid
    match.bid_count += 1
    if bid:
        match.bid = bid
        match.bidder = match.state.turn
    match.state.turn = match.state.last_by = next_seat(&match.state, match.state.turn)
    ends = match.state.turn == match.bidder if rules.auction and match.bid else match.bid_count == SEATS
    if not ends and bid != TOP_BID:
        return
    if match.bid:
        seat_landlord(match, match.bidder)
    elif match.has_seed:
        deal(match, match.seed, match.redeals + 1, match.first_bidder)
    else:
        match.phase = OVER


cdef inline void make_move(Match* match, int action, const GameRules* rules) noexcept nogil:
    """Makes a legal move."""
    cdef int seat = match.state.turn
    if match.phase == BIDDING:
        make_bid(match, action - rules.actions.pass_id, rules)
        return
    cdef Move move = rules.actions.moves[action]
    match.moves[match.move_count] = action
    match.move_count += 1
    match.played[seat] += move.cards
    match.bombs += is_bomb(move.body)
    advance(&match.state, move.cards, move.body)
    if not cards_left(match, seat):
        match.phase = OVER


cdef inline int take_back_play(Match* match, const GameRules* rules) noexcept nogil:
    cdef int back, action = match.moves[match.move_count - 1]
    cdef Move move = rules.actions.moves[action]
    cdef int seat = (match.state.turn + SEATS - 1) % SEATS
    match.move_count -= 1
    match.phase = PLAYING
    match.played[seat] -= move.cards
    match.bombs -= is_bomb(move.body)
    match.state.hands[seat] += move.cards
    match.state.turn = match.state.last_by = seat
    match.state.last = NO_BODY
    for back in range(2, 0, -1):
        if recent_cards(match, back, rules):
            match.state.last = rules.actions.moves[match.moves[match.move_count - back]].body
            match.state.last_by = (seat + SEATS - back) % SEATS
    return action


cdef inline int take_back_bid(Match* match, const GameRules* rules) noexcept nogil:
    cdef Match was = match[0]
    cdef int at
    if not was.bid_count:  # all passed on the deal before
        was.redeals -= 1
        was.bid_count = SEATS
    if was.state.landlord != NO_SEAT:
        was.state.hands[was.state.landlord] -= was.kitty
    if was.has_seed:
        deal(match, was.seed, was.redeals, was.first_bidder)
    else:
        start(match, was.state.hands, was.kitty, was.first_bidder)
    for at in range(was.bid_count - 1):
        make_bid(match, was.bids[at], rules)
    return rules.actions.pass_id + was.bids[was.bid_count - 1]


cdef inline int take_back(Match* match, const GameRules* rules) noexcept nogil:
    """Takes back the latest move and returns it; -1 if there is none."""
    if match.move_count:
        return take_back_play(match, rules)
    return take_back_bid(match, rules) if match.bid_count or match.redeals else -1


cdef inline int winner_of(const Match* match) noexcept nogil:
    """The seat whose hand is empty, or NO_SEAT."""
    return match.state.last_by if match.phase == OVER and match.move_count else NO_SEAT


cdef inline bint is_spring(const Match* match, const GameRules* rules) noexcept nogil:
    """For a game that someone has won."""
    cdef int landlord = match.state.landlord
    if winner_of(match) == landlord:
        return match.played[0] + match.played[1] + match.played[2] == match.played[landlord]
    return match.played[landlord] == rules.actions.moves[match.moves[0]].cards


cdef inline int stake_of(const Match* match, const GameRules* rules) noexcept nogil:
    return match.bid << (match.bombs + (rules.springs and winner_of(match) != NO_SEAT and is_spring(match, rules)))


cdef inline int result_of(const Match* match, int seat) noexcept nogil:
    """1 if the seat's side has won, -1 if it has lost, else 0."""
    if winner_of(match) == NO_SEAT:
        return 0
    return 1 if same_side(&match.state, seat, winner_of(match)) else -1


cdef inline int score_of(const Match* match, int seat, const GameRules* rules) noexcept nogil:
    return result_of(match, seat) * stake_of(match, rules) * (2 if seat == match.state.landlord else 1)
