# The rules of the bidding: who may bid what, when it ends, and who becomes the landlord. A pass is a bid of 0.
#
# A rule that can be switched is a field of GameRules, which `game_rules` in actions.pyx fills from a ddz.Rules.
# `refuse`, also there, says why a bid can't be made.

from libc.string cimport memcpy

from ddz_core.base.checks cimport check
from ddz_core.game.dealing cimport redeal, start
from ddz_core.game.doubling cimport ask_to_double, make_double
from ddz_core.game.game_state cimport (
    BIDDING, CALL, DOUBLE, DOUBLING, MAX_BIDS, NO_SEAT, OVER, PLAYING, ROB, SEATS, SUPER_DOUBLE, TOP_BID, GameRules,
    GameState,
)
from ddz_core.plays.rules cimport AUCTION, ROBBING


cdef inline int last_bid_id(const GameRules* rules) noexcept nogil:
    """The highest action id of a game with bidding, less the pass's."""
    if rules.super_double:
        return SUPER_DOUBLE
    return DOUBLE if rules.doubling or rules.bidding == ROBBING else TOP_BID


cdef inline bint may_bid(const GameState* game, int bid, const GameRules* rules) noexcept nogil:
    """Whether any number may be said now, in the bidding or the doubling."""
    if bid == 0:
        return True
    if game.phase == DOUBLING:
        return bid == DOUBLE or (bid == SUPER_DOUBLE and rules.super_double)
    if rules.bidding == ROBBING:
        return bid == (ROB if game.bid else CALL)
    return game.bid < bid <= TOP_BID


cdef inline int bid_after(int points, int bid) noexcept nogil:
    """What the game is played for once `bid` has followed a bid of `points`."""
    return 1 if bid == CALL else 2 * points if bid == ROB else bid or points


cdef inline int bidder_at(const GameState* game, int at) noexcept nogil:
    """The seat that speaks after `at` bids. They go round, but a caller who was robbed has the last word."""
    if at == SEATS and game.bids[1] == CALL:
        at = 1
    return (game.first_bidder + at) % SEATS


cdef inline bint bidding_ends(const GameState* game, const GameRules* rules) noexcept nogil:
    """Whether the bid just made was the last."""
    if rules.bidding == ROBBING:
        return game.bid_count == SEATS + (game.bid > 1)
    if game.bid == TOP_BID:
        return True
    if rules.bidding == AUCTION and game.bid:
        return game.state.turn == game.bidder  # both the others have passed
    return game.bid_count == SEATS


cdef inline void seat_landlord(GameState* game, int seat, const GameRules* rules) noexcept nogil:
    """Ends the bidding, or skips it for a bid of 1."""
    check(game.phase == BIDDING)
    check(0 <= seat < SEATS)
    game.state.landlord = game.state.turn = game.state.last_by = seat
    game.state.hands[seat] += game.kitty
    game.phase = PLAYING
    if not game.bid_count:
        game.bid = 1
        game.first_bidder = 0
    if rules.doubling:
        ask_to_double(game)


cdef inline void make_bid(GameState* game, int bid, const GameRules* rules) noexcept nogil:
    """Says what `may_bid` allows. If all have passed, a game from a seed is dealt again and any other is over."""
    check(game.phase < PLAYING)
    check(may_bid(game, bid, rules))
    if game.phase == DOUBLING:
        make_double(game, bid)
        return
    check(game.bid_count < MAX_BIDS)
    game.bids[game.bid_count] = bid
    game.bid_count += 1
    if bid:
        game.bid = bid_after(game.bid, bid)
        game.bidder = game.state.turn
    game.state.turn = game.state.last_by = bidder_at(game, game.bid_count)
    if not bidding_ends(game, rules):
        return
    if game.bid:
        seat_landlord(game, game.bidder, rules)
    elif game.has_seed:
        redeal(game, game.redeals + 1, rules.shuffle)
    else:
        game.phase = OVER


cdef inline int take_back_bid(GameState* game, const GameRules* rules) noexcept nogil:
    """Deals again, and repeats all the bids but the latest."""
    cdef GameState was = game[0]
    cdef int at
    if not was.bid_count:  # all passed on the deal before
        was.redeals -= 1
        was.bid_count = SEATS
    if was.state.landlord != NO_SEAT:
        was.state.hands[was.state.landlord] -= was.kitty
    if was.has_seed:
        redeal(game, was.redeals, rules.shuffle)
    else:
        start(game, was.state.hands, was.kitty, was.first_bidder)
        memcpy(game.shown, was.shown, SEATS)
    for at in range(was.bid_count - 1):
        make_bid(game, was.bids[at], rules)
    return rules.actions.pass_id + was.bids[was.bid_count - 1]
