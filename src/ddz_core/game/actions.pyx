"""The moves of a game, read from Python and refused with a reason."""

from ddz_core.plays.action_ids cimport actions_of, id_of
from ddz_core.game.bid cimport bid_of, read_bid
from ddz_core.game.game_state cimport BIDDING, NO_SEAT, OVER, PLAYING, TOP_BID, GameRules, GameState, on_table, winner_of
from ddz_core.plays.movegen cimport kicker_width
from ddz_core.plays.moves cimport Move, kind_of
from ddz_core.plays.play cimport Play, offer_of, play_of, read_move
from ddz_core.plays.classification cimport Offer
from ddz_core.plays.refusals cimport cant_make
from ddz_core.plays.rules cimport Rules, rules_of

from ddz_core.base.arguments import quoted
from ddz_core.base.errors import IllegalPlayError, NotationError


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
    raise NotationError(f'can\'t read {quoted(move)} as a bid: write "bid 1", "bid 2", "bid 3" or "pass"')


cdef object not_playing(const GameState* game):
    if game.phase == BIDDING:
        return IllegalPlayError(
            f'no cards are played during the bidding: seat {game.state.turn} must pass or bid, as in "bid 3"'
        )
    if winner_of(game) == NO_SEAT:
        return IllegalPlayError("the game is over: all three passed")
    return IllegalPlayError(f"the game is over: seat {winner_of(game)} has no cards left")


cdef int refuse(const GameState* game, int action, const GameRules* rules) except -1:
    cdef int pass_id = rules.actions.pass_id, seat = game.state.turn
    if not 0 <= action <= pass_id + TOP_BID:
        raise IllegalPlayError(f"there is no action {action}: the pass is {pass_id}, and only three bids follow it")
    if game.phase == OVER or (game.phase == BIDDING and action < pass_id):
        raise not_playing(game)
    if game.phase == BIDDING:
        raise IllegalPlayError(f"seat {seat} can't {move_of(action, rules)}: it must pass or bid more than {game.bid}")
    if action > pass_id:
        raise IllegalPlayError(f"the bidding is over: seat {game.state.landlord} is the landlord")
    raise cant_make(
        seat, game.state.hands[seat], read_move(move_of(action, rules), on_table(game, rules), &rules.plays)
    )


cdef object located(object error, str where):
    return type(error)(f"{where}: {error}")
