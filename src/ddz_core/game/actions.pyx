"""The moves of a game, read from Python and refused with a reason; `action_id` and `decode_action`."""

from ddz_core.game.bid cimport bid_of, read_bid
from ddz_core.game.bidding cimport last_bid_id
from ddz_core.game.game_state cimport (
    CALL, DOUBLE, DOUBLING, NO_SEAT, OVER, PLAYING, ROB, SUPER_DOUBLE, TOP_BID, GameRules, GameState, on_table,
    winner_of,
)
from ddz_core.plays.action_ids cimport actions_of, id_of
from ddz_core.plays.classification cimport Offer
from ddz_core.plays.movegen cimport kicker_width
from ddz_core.plays.moves cimport NO_BODY, Move, PlayRules, kind_of
from ddz_core.plays.play cimport Play, offer_of, play_of, read_move
from ddz_core.plays.refusals cimport cant_make
from ddz_core.plays.rules cimport ROBBING, Rules, rules_of

from ddz_core.base.arguments import integer
from ddz_core.base.errors import IllegalPlayError, NotationError
from ddz_core.game.errors import MoveReason


cdef GameRules game_rules(object rules) except *:
    cdef Rules rule_set = rules_of(rules)
    return GameRules(
        rule_set.switches, actions_of(&rule_set.switches), rule_set.bidding_kind, rule_set.springs, rule_set.doubling,
        rule_set.super_double, rule_set.shuffle,
    )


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
        check_in_rules(bid, rules)
        return rules.actions.pass_id + bid
    if game.phase != PLAYING and offers_cards(game, move, rules):
        raise not_playing(game, rules)
    play = read_move(move, on_table(game, rules), &rules.plays)
    return id_of(rules.actions, play.cards, play.body)


cdef int check_in_rules(int bid, const GameRules* rules) except -1:
    if bid >= DOUBLE and not rules.doubling:
        raise IllegalPlayError(MoveReason.NO_DOUBLING())
    if bid == SUPER_DOUBLE and not rules.super_double:
        raise IllegalPlayError(MoveReason.NO_SUPER_DOUBLE())
    if bid in (CALL, ROB) and rules.bidding != ROBBING:
        raise IllegalPlayError(MoveReason.NO_ROBBING())
    return 0


cdef object only_bid(const GameState* game, const GameRules* rules):
    """The text of the least move besides the pass, before the first lead; None where points are bid."""
    if game.phase == DOUBLING:
        return str(bid_of(DOUBLE))
    return str(bid_of(ROB if game.bid else CALL)) if rules.bidding == ROBBING else None


cdef bint offers_cards(const GameState* game, object move, const GameRules* rules) except -1:
    cdef Offer offer
    try:
        return offer_of(move, &offer) and offer.cards != 0
    except NotationError:
        if game.phase >= PLAYING:
            raise
    if game.phase == DOUBLING and rules.super_double:
        raise NotationError(MoveReason.UNREADABLE_DOUBLE(text=move))
    bid = only_bid(game, rules)
    raise NotationError(
        MoveReason.UNREADABLE_CHOICE(text=move, bid=bid) if bid else MoveReason.UNREADABLE_BID(text=move)
    )


cdef object not_playing(const GameState* game, const GameRules* rules):
    if game.phase == OVER:
        detail = MoveReason.ALL_PASSED() if winner_of(game) == NO_SEAT else MoveReason.WENT_OUT(seat=winner_of(game))
        return IllegalPlayError(MoveReason.GAME_OVER(detail=detail))
    if game.phase == DOUBLING and rules.super_double:
        return IllegalPlayError(MoveReason.DOUBLE_OR_PASS(seat=game.state.turn))
    if only_bid(game, rules):
        return IllegalPlayError(MoveReason.BID_OR_PASS(seat=game.state.turn, bid=only_bid(game, rules)))
    return IllegalPlayError(MoveReason.STILL_BIDDING(seat=game.state.turn))


cdef int refuse(const GameState* game, int action, const GameRules* rules) except -1:
    cdef int pass_id = rules.actions.pass_id, seat = game.state.turn
    if not 0 <= action <= pass_id + last_bid_id(rules):
        if last_bid_id(rules) == TOP_BID:
            raise IllegalPlayError(MoveReason.NO_SUCH_ACTION(action=action, pass_id=pass_id))
        raise IllegalPlayError(MoveReason.PAST_LAST_ACTION(action=action, last_id=pass_id + last_bid_id(rules)))
    cdef int bid = action - pass_id
    check_in_rules(bid, rules)
    if game.phase != PLAYING:
        if game.phase == OVER or only_bid(game, rules) or not 0 < bid <= TOP_BID:
            raise not_playing(game, rules)
        raise IllegalPlayError(MoveReason.BID_TOO_LOW(seat=seat, bid=bid, highest=game.bid))
    if bid >= DOUBLE:
        raise IllegalPlayError(MoveReason.DOUBLING_OVER())
    if bid > 0:
        raise IllegalPlayError(MoveReason.BIDDING_OVER(landlord=game.state.landlord))
    read_move(move_of(action, rules), on_table(game, rules), &rules.plays)  # raises if it is banned or too weak
    raise cant_make(seat, game.state.hands[seat], move_of(action, rules))


def action_id(play, rules):
    """The index of `play` in `all_plays(rules)`. A banned play keeps its id.

    Under any rules, the pass is followed by the bids of 1, 2 and 3, the call, the rob, the double and the super double.
    """
    cdef PlayRules switches = rules_of(rules).switches
    switches.banned = 0
    if read_bid(play):
        return actions_of(&switches).pass_id + read_bid(play)
    cdef Move move = read_move(play, Move(0, NO_BODY), &switches)
    return id_of(actions_of(&switches), move.cards, move.body)


def decode_action(action, rules):
    """The Play or Bid that has this id: the inverse of `action_id`."""
    cdef GameRules rule_set = game_rules(rules)
    return move_of(integer(action, "action", 0, rule_set.actions.pass_id + SUPER_DOUBLE), &rule_set)
