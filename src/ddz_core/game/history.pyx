"""Views of games that are dealt elsewhere, and the checks that such a game can be."""

from ddz_core.base.cards cimport DECK, RANK_COUNT, Cards, beyond, count_of, holds, size_of
from ddz_core.game.actions cimport move_of, read_action, refuse
from ddz_core.game.bidding cimport seat_landlord
from ddz_core.game.deal_checks cimport read_by_seat, read_given_bid, read_kitty, read_list, read_seat, read_shown
from ddz_core.game.dealing cimport start
from ddz_core.game.game_moves cimport may_follow
from ddz_core.game.game_state cimport (
    BIDDING, DOUBLING, MAX_BIDS, MAX_HISTORY, NO_SEAT, PLAYING, SEATS, GameRules, GameState, cards_left,
)
from ddz_core.game.infoset cimport apply_observed, kitty_left, known_in, unseen_by
from ddz_core.plays.hand cimport Hand, HasCards, cards_of, excess_of, hand_of
from ddz_core.plays.moves cimport Move

from ddz_core.base.errors import (
    ArgumentError, ArgumentReason, DdzError, IllegalPlayError, PositionError, message_of, type_error,
)
from ddz_core.game.errors import DealReason, HistoryReason
from ddz_core.plays.errors import Holder


cdef int infoset_from_history(
    GameState* infoset, int seat, object hand, object landlord, object bid, object kitty, object first_bidder,
    object bids, object doubles, object moves, object shown, object known, const GameRules* rules,
) except -1:
    cdef Cards[SEATS] hands = [0, 0, 0]
    hands[seat] = cards_of(hand)  # as it is now, so the seat's own moves come from no hand either
    start(infoset, hands, 0, read_seat(first_bidder, "first_bidder"))
    observe_moves(infoset, seat, read_list(bids, "bids", MAX_BIDS), "bids", BIDDING, rules)
    if landlord is not None:
        name_landlord(infoset, read_seat(landlord, "landlord"), rules)
    if bid is not None:
        name_bid(infoset, read_given_bid(bid, rules))
    show_kitty(infoset, seat, read_kitty(kitty))
    observe_moves(infoset, seat, read_list(doubles, "doubles", SEATS), "doubles", DOUBLING, rules)
    observe_moves(infoset, seat, read_list(moves, "moves", MAX_HISTORY), "moves", PLAYING, rules)
    if size_of(hands[seat]) != cards_left(infoset, seat):
        raise PositionError(
            HistoryReason.HAND_SIZE(given=size_of(hands[seat]), seat=seat, wanted=cards_left(infoset, seat))
        )
    if seat == infoset.state.landlord and not holds(hands[seat], kitty_left(infoset)):
        raise PositionError(HistoryReason.KITTY_NOT_SEEN(kitty=hand_of(infoset.kitty)))
    if shown is not None or known is not None:
        read_shown(infoset.shown, shown)
        tell_known(infoset, seat, known)
    return 0


cdef int tell_known(GameState* infoset, int seat, object known) except -1:
    cdef Cards cards, hand = infoset.state.hands[seat], rest = unseen_by(infoset, seat)
    cdef int other, count
    for other, given in read_by_seat(known, "known").items():
        cards = cards_of(given)
        if other != seat:
            infoset.state.hands[other] = cards
        elif not holds(hand, cards):
            raise PositionError(HistoryReason.KNOWN_NOT_HELD(seat=seat, cards=hand_of(cards), hand=hand_of(hand)))
    for other in ((seat + 1) % SEATS, (seat + 2) % SEATS):
        cards, count = known_in(infoset, other), cards_left(infoset, other)
        if size_of(cards) > count:
            raise PositionError(HistoryReason.KNOWN_TOO_MANY(seat=other, cards=hand_of(cards), count=count))
        if not holds(rest, cards):
            raise PositionError(HistoryReason.KNOWN_NOT_UNSEEN(seat=other, cards=hand_of(cards), rest=hand_of(rest)))
        if infoset.shown[other] and size_of(infoset.state.hands[other]) < count:
            raise PositionError(HistoryReason.SHOWN_UNKNOWN(seat=other, argument="known", wanted=count))
        rest -= cards
    return 0


cdef int misfit_of(const GameState* infoset, int seat) noexcept:
    """Another seat that can't hold the cards that it is known to; NO_SEAT if both can."""
    cdef Cards cards, rest = unseen_by(infoset, seat)
    cdef int step, other
    for step in range(1, SEATS):
        other = (seat + step) % SEATS
        cards = known_in(infoset, other)
        if cards and (size_of(cards) > cards_left(infoset, other) or not holds(rest, cards)):
            return other
        rest -= cards
    return NO_SEAT


cdef int take_kitty(GameState* infoset, int seat, Cards shown, bint was_bidding) except -1:
    if not (was_bidding and infoset.state.landlord != NO_SEAT):
        if shown:
            raise ArgumentError(HistoryReason.KITTY_MISTIMED(argument="kitty"))
        return 0
    cdef int landlord = infoset.state.landlord
    if not shown and (seat == landlord or infoset.shown[landlord]):
        raise ArgumentError(HistoryReason.KITTY_NEEDED(seat=landlord))
    check_kitty(infoset, seat, shown)
    if infoset.state.hands[landlord]:
        infoset.state.hands[landlord] += shown
    infoset.kitty = shown
    return 0


cdef int name_landlord(GameState* infoset, int landlord, const GameRules* rules) except -1:
    if not infoset.bid_count:
        seat_landlord(infoset, landlord, rules)
    elif infoset.state.landlord == NO_SEAT:
        raise PositionError(HistoryReason.NO_LANDLORD(argument="landlord", given=landlord))
    elif infoset.state.landlord != landlord:
        raise PositionError(
            HistoryReason.OTHER_LANDLORD(argument="landlord", given=landlord, seat=infoset.state.landlord)
        )
    return 0


cdef int name_bid(GameState* infoset, int bid) except -1:
    if infoset.bid_count and infoset.bid != bid:
        raise PositionError(HistoryReason.OTHER_BID(argument="bid", given=bid, bid=infoset.bid))
    if not infoset.bid_count and infoset.state.landlord == NO_SEAT:
        raise ArgumentError(DealReason.BID_WITHOUT_LANDLORD(argument="bid"))
    infoset.bid = bid
    return 0


cdef int check_kitty(const GameState* infoset, int seat, Cards kitty) except -1:
    if not holds(unseen_by(infoset, seat), kitty):
        counts = [count_of(infoset.state.hands[seat] + kitty, rank) for rank in range(RANK_COUNT)]
        raise PositionError(Holder.HAND_AND_KITTY(cause=excess_of(counts)))
    cdef Cards rest = DECK - infoset.state.hands[0] - infoset.state.hands[1] - infoset.state.hands[2]
    if not holds(rest, kitty):
        raise PositionError(HistoryReason.KITTY_IS_HELD(kitty=hand_of(kitty), rest=hand_of(rest)))
    return 0


cdef int show_kitty(GameState* infoset, int seat, Cards kitty) except -1:
    if kitty and infoset.state.landlord == NO_SEAT:
        raise PositionError(HistoryReason.KITTY_FACE_DOWN())
    if seat != infoset.state.landlord:
        check_kitty(infoset, seat, kitty)
    infoset.kitty = kitty
    return 0


cdef int check_phase(const GameState* infoset, int phase) except -1:
    """Raises if a move that was given for `phase` would be made in another."""
    if infoset.phase < phase:
        raise IllegalPlayError(
            HistoryReason.TOO_FEW_BIDS() if infoset.phase == BIDDING else HistoryReason.TOO_FEW_DOUBLES()
        )
    if phase < infoset.phase <= PLAYING:
        raise IllegalPlayError(HistoryReason.TOO_MANY_BIDS() if phase == BIDDING else HistoryReason.TOO_MANY_DOUBLES())
    return 0


cdef int observe_moves(GameState* infoset, int seat, list moves, str name, int phase, const GameRules* rules) except -1:
    for at, move in enumerate(moves):
        try:
            check_phase(infoset, phase)
            observe_move(infoset, seat, read_action(infoset, move, rules), rules)
        except DdzError as error:
            raise error.within(ArgumentReason.AT_ITEM, argument=name, index=at) from None
        except TypeError as error:
            raise type_error(ArgumentReason.AT_ITEM(argument=name, index=at, cause=message_of(error))) from None
    return 0


cdef int observe_move(GameState* infoset, int seat, int action, const GameRules* rules) except -1:
    cdef int other, mover = infoset.state.turn
    cdef Cards told
    if not may_follow(infoset, action, rules):
        infoset.state.hands[mover] = 0  # the hand isn't known as it was then, so the message leaves it out
        refuse(infoset, action, rules)
    if infoset.phase != PLAYING:
        apply_observed(infoset, action, rules)
        return 0
    cdef Move play = rules.actions.moves[action]
    if size_of(play.cards) > cards_left(infoset, mover):
        detail = HistoryReason.FEW_LEFT(count=cards_left(infoset, mover))
    elif not holds(unseen_by(infoset, seat), play.cards):
        detail = HistoryReason.UNSEEN_ARE(unseen=hand_of(unseen_by(infoset, seat)))
    else:
        told = infoset.state.hands[mover]
        if mover != seat:
            infoset.state.hands[mover] = beyond(told, play.cards)
        apply_observed(infoset, action, rules)
        other = misfit_of(infoset, seat)
        if other == NO_SEAT:
            return 0
        if other != mover:
            told = infoset.state.hands[other]
        if told or other != infoset.state.landlord:
            detail = HistoryReason.KNOWN_TO_HOLD(seat=other, cards=hand_of(told))
        else:
            detail = HistoryReason.KITTY_LEFT(cards=hand_of(kitty_left(infoset)))
    raise IllegalPlayError(HistoryReason.CANT_HAVE(seat=mover, play=move_of(action, rules), detail=detail))


cdef int tell_hands(GameState* infoset, int seat, object hands) except -1:
    cdef list given = read_list(hands.tolist() if getattr(hands, "shape", None) == (3, 15) else hands, "hands", SEATS)
    cdef Cards cards, left = unseen_by(infoset, seat)
    cdef int at, size
    if len(given) != SEATS:
        raise ArgumentError(DealReason.HAND_COUNT(argument="hands"))
    for at, hand in enumerate(given):
        cards = cards_of(hand if isinstance(hand, (str, HasCards)) else Hand.from_counts(hand))
        size = cards_left(infoset, at)
        if size_of(cards) != size:
            raise PositionError(DealReason.OTHER_SIZE(argument="hands", seat=at, wanted=size, given=size_of(cards)))
        if not holds(cards, known_in(infoset, at)):
            raise PositionError(DealReason.LACKS_KNOWN(argument="hands", seat=at, cards=hand_of(known_in(infoset, at))))
        if at != seat:
            if not holds(left, cards):
                raise PositionError(DealReason.NOT_UNSEEN(argument="hands", unseen=hand_of(unseen_by(infoset, seat))))
            left -= cards
            infoset.state.hands[at] = cards
    return 0
