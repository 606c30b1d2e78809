# The moves of a game: which are legal, making one, and taking one back.
#
# A move is an action id. Bids follow the pass, as game_state.pxd numbers them.

from libc.stdint cimport uint16_t

from ddz_core.base.cards cimport MAX_HAND, Cards, holds, size_of
from ddz_core.base.checks cimport check
from ddz_core.game.bidding cimport last_bid_id, make_bid, may_bid, take_back_bid
from ddz_core.game.doubling cimport take_back_double
from ddz_core.game.game_state cimport (
    MAX_HISTORY, OVER, PLAYING, SEATS, GameRules, GameState, cards_left, recent_cards,
)
from ddz_core.game.position_state cimport advance
from ddz_core.plays.id_movegen cimport generate_ids
from ddz_core.plays.moves cimport NO_BODY, Body, Move, allows, beats, is_bomb, kind_of


cdef inline bint may_follow(const GameState* game, int action, const GameRules* rules) noexcept nogil:
    """Whether any number is a move that the seat to move may make, if it holds the cards."""
    cdef int pass_id = rules.actions.pass_id
    if game.phase != PLAYING:
        return game.phase != OVER and action >= pass_id and may_bid(game, action - pass_id, rules)
    if not 0 <= action <= pass_id:
        return False
    cdef Body body = rules.actions.moves[action].body
    cdef bint leads = game.state.last == NO_BODY
    # Without branches, which a batch of games would mispredict.
    return allows(&rules.plays, kind_of(body)) & ((leads != (body == NO_BODY)) | beats(body, game.state.last))


cdef inline bint is_legal(const GameState* game, int action, const GameRules* rules) noexcept nogil:
    if not may_follow(game, action, rules):
        return False
    return game.phase != PLAYING or holds(game.state.hands[game.state.turn], rules.actions.moves[action].cards)


cdef inline int legal_actions(
    uint16_t* out, Move* scratch, const GameState* game, const GameRules* rules
) noexcept nogil:
    """Writes the legal ids in rising order, and returns how many. Both buffers need room for MAX_MOVES."""
    cdef Cards hand = game.state.hands[game.state.turn]
    cdef int at, count = 0
    check(size_of(hand) <= MAX_HAND)
    if game.phase == PLAYING:
        return generate_ids(out, scratch, hand, game.state.last, &rules.plays, rules.actions) - out
    for at in range(rules.actions.pass_id, rules.actions.pass_id + last_bid_id(rules) + 1):
        if may_follow(game, at, rules):
            out[count] = at
            count += 1
    return count


cdef inline void make_move(GameState* game, int action, const GameRules* rules) noexcept nogil:
    """Makes a legal move."""
    cdef int seat = game.state.turn
    check(is_legal(game, action, rules))
    check(game.move_count < MAX_HISTORY)
    if game.phase != PLAYING:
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
    check(holds(game.played[seat], move.cards))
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


cdef inline int take_back(GameState* game, const GameRules* rules) noexcept nogil:
    """Takes back the latest move and returns it; -1 if there is none."""
    if game.move_count > game.table_moves:
        return take_back_play(game, rules)
    if game.double_count:
        return rules.actions.pass_id + take_back_double(game)
    return take_back_bid(game, rules) if game.bid_count or game.redeals else -1
