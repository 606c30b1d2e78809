"""The moves of a game, read from Python and refused with a reason; and `action_id`."""

from ddz_core.game.bid cimport bid_of, read_bid
from ddz_core.game.game_state cimport (
    BIDDING, NO_SEAT, OVER, PLAYING, TOP_BID, GameRules, GameState, on_table, winner_of,
)
from ddz_core.plays.action_ids cimport actions_of, id_of
from ddz_core.plays.classification cimport Offer
from ddz_core.plays.movegen cimport kicker_width
from ddz_core.plays.moves cimport NO_BODY, Move, PlayRules, kind_of
from ddz_core.plays.play cimport Play, offer_of, play_of, read_move
from ddz_core.plays.refusals cimport cant_make
from ddz_core.plays.rules cimport Rules, rules_of

from ddz_core.base.errors import IllegalPlayError, LazyReasons, NotationError

cdef object MoveReason = LazyReasons("ddz_core.game.reasons", "MoveReason")


cdef GameRules game_rules(object rules) except *:
    cdef Rules rule_set = rules_of(rules)
    return GameRules(rule_set.switches, actions_of(&rule_set.switches), rule_set.auction, rule_set.springs)


cdef object move_of(int action, const GameRules* rules):
    if action > rules.actions.pass_id:
        return bid_of(action - rules.actions.pass_id)
    return play_of(rules.actions.moves[action].cards, rules.actions.moves[action].body)


cdef int read_action(const GameState* game, object move, const GameRules* rules) except -1:
    cdef Move play
    cdef int bid
    if isinstance(move, Play) and not kicker_width(kind_of((<Play>move).body)):
        return id_of(rules.actions, (<Play>move).word, (<Play>move).body)  # no switch bears on it
    bid = read_bid(move)
    if bid:
        return rules.actions.pass_id + bid
    if game.phase != PLAYING and offers_cards(game, move):
        raise not_playing(game)
    play = read_move(move, on_table(game, rules), &rules.plays)
    return id_of(rules.actions, play.cards, play.body)


cdef bint offers_cards(const GameState* game, object move) except -1:
    cdef Offer offer
    try:
        return offer_of(move, &offer) and offer.cards != 0
    except NotationError:
        if game.phase != BIDDING:
            raise
    raise NotationError(MoveReason.UNREADABLE_BID(text=move))


cdef object not_playing(const GameState* game):
    if game.phase == BIDDING:
        return IllegalPlayError(MoveReason.STILL_BIDDING(seat=game.state.turn))
    detail = MoveReason.ALL_PASSED() if winner_of(game) == NO_SEAT else MoveReason.WENT_OUT(seat=winner_of(game))
    return IllegalPlayError(MoveReason.GAME_OVER(detail=detail))


cdef int refuse(const GameState* game, int action, const GameRules* rules) except -1:
    cdef int pass_id = rules.actions.pass_id, seat = game.state.turn
    if not 0 <= action <= pass_id + TOP_BID:
        raise IllegalPlayError(MoveReason.NO_SUCH_ACTION(action=action, pass_id=pass_id))
    if game.phase == OVER or (game.phase == BIDDING and action < pass_id):
        raise not_playing(game)
    if game.phase == BIDDING:
        raise IllegalPlayError(MoveReason.BID_TOO_LOW(seat=seat, bid=action - pass_id, highest=game.bid))
    if action > pass_id:
        raise IllegalPlayError(MoveReason.BIDDING_OVER(landlord=game.state.landlord))
    read_move(move_of(action, rules), on_table(game, rules), &rules.plays)  # raises if it is banned or too weak
    raise cant_make(seat, game.state.hands[seat], move_of(action, rules))


def action_id(play, rules):
    """The index of `play` in `all_plays(rules)`. A banned play keeps its id, and bids follow the pass."""
    cdef PlayRules switches = rules_of(rules).switches
    switches.banned = 0
    if read_bid(play):
        return actions_of(&switches).pass_id + read_bid(play)
    cdef Move move = read_move(play, Move(0, NO_BODY), &switches)
    return id_of(actions_of(&switches), move.cards, move.body)
