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
cdef struct GameState:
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


cdef inline void start(GameState* game, const Cards* hands, Cards kitty, int first_bidder) noexcept nogil:
    """Starts the bidding on given cards. `hands` may not point into `game`."""
    cdef int seat
    memset(game, 0, <char*>&game.moves[0] - <char*>game)
    for seat in range(SEATS):
        game.state.hands[seat] = hands[seat]
    game.kitty = kitty
    game.state.players = SEATS
    game.state.landlord = NO_SEAT
    game.state.last = NO_BODY
    game.first_bidder = game.state.turn = game.state.last_by = first_bidder


cdef inline void deal(GameState* game, uint64_t seed, uint64_t redeals, int first_bidder) noexcept nogil:
    """Starts the bidding on the cards that a seed gives after all have passed `redeals` times."""
    cdef Rng rng = seeded(seed, redeals)
    cdef Pile pile
    cdef Cards[SEATS] hands
    fill_pile(&pile, DECK)
    hands[0] = draw(&pile, DEALT, &rng)
    hands[1] = draw(&pile, DEALT, &rng)
    cdef Cards kitty = draw(&pile, KITTY, &rng)
    hands[2] = DECK - hands[0] - hands[1] - kitty
    start(game, hands, kitty, first_bidder)
    game.has_seed = True
    game.seed = seed
    game.redeals = redeals


cdef inline void seat_landlord(GameState* game, int seat) noexcept nogil:
    """Ends the bidding, or skips it for a bid of 1."""
    game.state.landlord = game.state.turn = game.state.last_by = seat
    game.state.hands[seat] += game.kitty
    game.phase = PLAYING
    if not game.bid_count:
        game.bid = 1
        game.first_bidder = 0


cdef inline int cards_left(const GameState* game, int seat) noexcept nogil:
    """Counted from what all can see, so it also serves where the hand is hidden."""
    return DEALT + KITTY * (seat == game.state.landlord) - size_of(game.played[seat])


cdef inline Cards recent_cards(const GameState* game, int back, const GameRules* rules) noexcept nogil:
    """The cards of the move `back` moves ago, 1 for the latest; none before the first lead."""
    return rules.actions.moves[game.moves[game.move_count - back]].cards if back <= game.move_count else 0


cdef inline Move on_table(const GameState* game, const GameRules* rules) noexcept nogil:
    """The play to beat; the pass at a lead."""
    return Move(recent_cards(game, 1, rules) or recent_cards(game, 2, rules), game.state.last)


cdef inline bint may_follow(const GameState* game, int action, const GameRules* rules) noexcept nogil:
    """Whether any number is a move that the seat to move may make, if it holds the cards."""
    cdef int pass_id = rules.actions.pass_id
    if game.phase != PLAYING:
        return game.phase == BIDDING and (action == pass_id or pass_id + game.bid < action <= pass_id + TOP_BID)
    if not 0 <= action <= pass_id:
        return False
    cdef Body body = rules.actions.moves[action].body
    cdef bint leads = game.state.last == NO_BODY
    # Without branches, which a batch of games would mispredict.
    return allows(&rules.plays, kind_of(body)) & ((leads != (body == NO_BODY)) | beats(body, game.state.last))


cdef inline bint is_legal(const GameState* game, int action, const GameRules* rules) noexcept nogil:
    if not may_follow(game, action, rules):
        return False
    return game.phase == BIDDING or holds(game.state.hands[game.state.turn], rules.actions.moves[action].cards)


cdef inline int legal_actions(uint16_t* out, Move* scratch, const GameState* game, const GameRules* rules) noexcept nogil:
    """Writes the legal ids in rising order, and returns how many. Both buffers need room for MAX_MOVES."""
    cdef Cards hand = game.state.hands[game.state.turn]
    cdef int at, count = 0
    if game.phase == PLAYING:
        return generate_ids(out, scratch, hand, game.state.last, &rules.plays, rules.actions) - out
    for at in range(rules.actions.pass_id, rules.actions.pass_id + TOP_BID + 1):
        if may_follow(game, at, rules):
            out[count] = at
            count += 1
    return count


cdef inline void make_bid(GameState* game, int bid, const GameRules* rules) noexcept nogil:
    cdef bint ends
    game.bids[game.bid_count] = bid
    game.bid_count += 1
    if bid:
        game.bid = bid
        game.bidder = game.state.turn
    game.state.turn = game.state.last_by = next_seat(&game.state, game.state.turn)
    ends = game.state.turn == game.bidder if rules.auction and game.bid else game.bid_count == SEATS
    if not ends and bid != TOP_BID:
        return
    if game.bid:
        seat_landlord(game, game.bidder)
    elif game.has_seed:
        deal(game, game.seed, game.redeals + 1, game.first_bidder)
    else:
        game.phase = OVER


cdef inline void make_move(GameState* game, int action, const GameRules* rules) noexcept nogil:
    """Makes a legal move."""
    cdef int seat = game.state.turn
    if game.phase == BIDDING:
        make_bid(game, action - rules.actions.pass_id, rules)
        return
    cdef Move move = rules.actions.moves[action]
    game.moves[game.move_count] = action
    game.move_count += 1
    game.played[seat] += move.cards
    game.bombs += is_bomb(move.body)
    advance(&game.state, move.cards, move.body)
    if not cards_left(game, seat):
        game.phase = OVER


cdef inline int take_back_play(GameState* game, const GameRules* rules) noexcept nogil:
    cdef int back, action = game.moves[game.move_count - 1]
    cdef Move move = rules.actions.moves[action]
    cdef int seat = (game.state.turn + SEATS - 1) % SEATS
    game.move_count -= 1
    game.phase = PLAYING
    game.played[seat] -= move.cards
    game.bombs -= is_bomb(move.body)
    game.state.hands[seat] += move.cards
    game.state.turn = game.state.last_by = seat
    game.state.last = NO_BODY
    for back in range(2, 0, -1):
        if recent_cards(game, back, rules):
            game.state.last = rules.actions.moves[game.moves[game.move_count - back]].body
            game.state.last_by = (seat + SEATS - back) % SEATS
    return action


cdef inline int take_back_bid(GameState* game, const GameRules* rules) noexcept nogil:
    cdef GameState was = game[0]
    cdef int at
    if not was.bid_count:  # all passed on the deal before
        was.redeals -= 1
        was.bid_count = SEATS
    if was.state.landlord != NO_SEAT:
        was.state.hands[was.state.landlord] -= was.kitty
    if was.has_seed:
        deal(game, was.seed, was.redeals, was.first_bidder)
    else:
        start(game, was.state.hands, was.kitty, was.first_bidder)
    for at in range(was.bid_count - 1):
        make_bid(game, was.bids[at], rules)
    return rules.actions.pass_id + was.bids[was.bid_count - 1]


cdef inline int take_back(GameState* game, const GameRules* rules) noexcept nogil:
    """Takes back the latest move and returns it; -1 if there is none."""
    if game.move_count:
        return take_back_play(game, rules)
    return take_back_bid(game, rules) if game.bid_count or game.redeals else -1


cdef inline int winner_of(const GameState* game) noexcept nogil:
    """The seat whose hand is empty, or NO_SEAT."""
    return game.state.last_by if game.phase == OVER and game.move_count else NO_SEAT


cdef inline bint is_spring(const GameState* game, const GameRules* rules) noexcept nogil:
    """For a game that someone has won."""
    cdef int landlord = game.state.landlord
    if winner_of(game) == landlord:
        return game.played[0] + game.played[1] + game.played[2] == game.played[landlord]
    return game.played[landlord] == rules.actions.moves[game.moves[0]].cards


cdef inline int stake_of(const GameState* game, const GameRules* rules) noexcept nogil:
    return game.bid << (game.bombs + (rules.springs and winner_of(game) != NO_SEAT and is_spring(game, rules)))


cdef inline int result_of(const GameState* game, int seat) noexcept nogil:
    """1 if the seat's side has won, -1 if it has lost, else 0."""
    if winner_of(game) == NO_SEAT:
        return 0
    return 1 if same_side(&game.state, seat, winner_of(game)) else -1


cdef inline int score_of(const GameState* game, int seat, const GameRules* rules) noexcept nogil:
    return result_of(game, seat) * stake_of(game, rules) * (2 if seat == game.state.landlord else 1)
