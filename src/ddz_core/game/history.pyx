"""Views of games that are dealt elsewhere, and the checks that such a game can be."""

from ddz_core.base.cards cimport RANK_COUNT, Cards, count_of, holds, size_of
from ddz_core.game.deals cimport read_kitty, read_list, read_seat
from ddz_core.plays.hand cimport cards_of, excess_of, letters_of
from ddz_core.game.game_state cimport (
    BIDDING, MAX_BIDS, MAX_HISTORY, NO_SEAT, PLAYING, SEATS, GameRules, Match, cards_left, is_legal, make_move,
    may_follow, seat_landlord, start,
)
from ddz_core.plays.moves cimport Move
from ddz_core.plays.refusals cimport text_of
from ddz_core.game.infoset cimport hide_from, kitty_fits, kitty_left, unseen_by, witness
from ddz_core.game.actions cimport located, read_action, refuse

from ddz_core.base.errors import ArgumentError, DdzError, IllegalPlayError, PositionError


cdef int build_sight(
    Match* sight, int seat, object hand, object landlord, object kitty, object first_bidder, object bids,
    object moves, const GameRules* rules,
) except -1:
    cdef Cards[SEATS] hands = [0, 0, 0]
    hands[seat] = cards_of(hand)  # as it is now, so the seat's own moves come from no hand either
    start(sight, hands, 0, read_seat(first_bidder, "first_bidder"))
    hear_all(sight, seat, read_list(bids, "bids", MAX_BIDS), "bids", rules)
    if landlord is not None:
        name_landlord(sight, read_seat(landlord, "landlord"))
    show_kitty(sight, seat, read_kitty(kitty))
    hear_all(sight, seat, read_list(moves, "moves", MAX_HISTORY), "moves", rules)
    if size_of(hands[seat]) != cards_left(sight, seat):
        raise PositionError(
            f"the hand has {size_of(hands[seat])} cards, but after these moves seat {seat} holds "
            f"{cards_left(sight, seat)}; give the hand as it is now"
        )
    if not kitty_fits(sight, seat):
        raise PositionError(f"the landlord's hand and plays don't hold the kitty {letters_of(sight.kitty)}")
    return 0


cdef int move_sight(Match* sight, int seat, object move, object kitty, const GameRules* rules) except -1:
    cdef Cards shown = read_kitty(kitty)
    cdef int action = read_action(sight, move, rules)
    cdef bint was_bidding = sight.phase == BIDDING
    if sight.state.turn != seat:
        hear(sight, seat, action, rules)
    elif is_legal(sight, action, rules):
        make_move(sight, action, rules)
    else:
        refuse(sight, action, rules)
    if not (was_bidding and sight.phase == PLAYING):
        if shown:
            raise ArgumentError("kitty goes only with the move that ends the bidding")
        return 0
    if seat == sight.state.landlord:
        if not shown:
            raise ArgumentError(f"this move makes seat {seat} the landlord, so the kitty that it takes must be given")
        check_kitty(sight, seat, shown)
        sight.state.hands[seat] += shown
    return show_kitty(sight, seat, shown)


cdef int name_landlord(Match* sight, int landlord) except -1:
    if not sight.bid_count:
        seat_landlord(sight, landlord)
    elif sight.state.landlord != landlord:
        made = "nobody" if sight.state.landlord == NO_SEAT else f"seat {sight.state.landlord}"
        raise PositionError(f"landlord is given as {landlord}, but these bids make {made} the landlord")
    return 0


cdef int check_kitty(const Match* sight, int seat, Cards kitty) except -1:
    if not holds(unseen_by(sight, seat), kitty):
        counts = [count_of(sight.state.hands[seat] + kitty, rank) for rank in range(RANK_COUNT)]
        raise PositionError(f"the hand and the kitty have {excess_of(counts)}")
    return 0


cdef int show_kitty(Match* sight, int seat, Cards kitty) except -1:
    if kitty and sight.state.landlord == NO_SEAT:
        raise PositionError("a kitty is given, but it stays face down until there is a landlord")
    if seat != sight.state.landlord:
        check_kitty(sight, seat, kitty)
    sight.kitty = kitty
    return 0


cdef int hear_all(Match* sight, int seat, list moves, str name, const GameRules* rules) except -1:
    for at, move in enumerate(moves):
        try:
            if name == "bids" and sight.phase == PLAYING:
                raise IllegalPlayError("the bidding is over before it")
            if name == "moves" and sight.phase == BIDDING:
                raise IllegalPlayError("there is no landlord yet: give landlord, or all the bids")
            hear(sight, seat, read_action(sight, move, rules), rules)
        except (DdzError, TypeError) as error:
            raise located(error, f"{name}[{at}]") from None
    return 0


cdef int hear(Match* sight, int seat, int action, const GameRules* rules) except -1:
    """Makes a move whose cards, if it has any, must be among those that `seat` hasn't seen."""
    cdef int mover = sight.state.turn
    if not may_follow(sight, action, rules):
        hide_from(sight, (mover + 1) % SEATS)  # the hand isn't known as it was then, so the message leaves it out
        refuse(sight, action, rules)
    if sight.phase == BIDDING:
        witness(sight, action, rules)
        return 0
    cdef Move play = rules.actions.moves[action]
    if size_of(play.cards) > cards_left(sight, mover):
        fault = f"it has only {cards_left(sight, mover)} left"
    elif not holds(unseen_by(sight, seat), play.cards):
        fault = f"the cards that are neither played nor in the hand are {letters_of(unseen_by(sight, seat))}"
    else:
        witness(sight, action, rules)
        if seat == sight.state.landlord or kitty_fits(sight, seat):
            return 0
        fault = f"the landlord must still hold {letters_of(kitty_left(sight))} of the kitty"
    raise IllegalPlayError(f"seat {mover} can't have {text_of(play)}: {fault}")
