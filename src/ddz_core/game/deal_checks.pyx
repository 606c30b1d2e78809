"""The checks on what a game starts from."""

from libc.stdint cimport UINT64_MAX, uint8_t, uint64_t

from ddz_core.base.cards cimport DECK, MAX_HAND, RANK_COUNT, Cards, count_of, holds, size_of
from ddz_core.game.dealing cimport start
from ddz_core.game.game_state cimport DEALT, KITTY, LEAST_SHOWN, MOST_SHOWN, NO_SEAT, SEATS, GameRules, GameState
from ddz_core.plays.hand cimport HasCards, cards_of, excess_of, hand_of
from ddz_core.plays.rules cimport ROBBING

import os
from collections.abc import Mapping
from itertools import islice

from ddz_core.base.arguments import integer, wrong_type
from ddz_core.base.errors import ArgumentError, PositionError, Subject, Wanted
from ddz_core.game.errors import DealReason
from ddz_core.plays.errors import Holder


cdef uint64_t read_seed(object seed) except? 1:
    if seed is None:
        return int.from_bytes(os.urandom(8), "little") >> 11  # 53 bits, which any JSON reader keeps
    if type(seed) is int and 0 <= seed <= UINT64_MAX:
        return seed
    return integer(seed, "seed", 0, UINT64_MAX)


cdef int read_seat(object seat, str name) except -1:
    if type(seat) is int and 0 <= seat <= 2:
        return seat
    return integer(seat, name if name == "seat" else Subject.SEAT(argument=name), 0, SEATS - 1, PositionError)


cdef int read_given_bid(object bid, const GameRules* rules) except -1:
    cdef tuple choices = (1, 2, 3)
    if rules.bidding == ROBBING:
        choices += (4, 8)
    points = integer(bid, "bid", 1, max(choices))
    if points not in choices:
        raise ArgumentError(DealReason.NO_SUCH_BID(argument="bid", choices=choices, given=points))
    return points


cdef Cards read_kitty(object kitty) except? 15:
    if kitty is None:
        return 0
    cdef Cards cards = cards_of(kitty)
    if size_of(cards) != KITTY:
        raise PositionError(DealReason.KITTY_SIZE(wanted=<int>KITTY, given=size_of(cards)))
    return cards


cdef list read_list(object items, str name, int most):
    if isinstance(items, (str, bytes, dict, set, frozenset, HasCards)) or not hasattr(items, "__iter__"):
        raise wrong_type(name, Wanted.LIST, items)
    return list(islice(items, most + 1))


cdef dict read_by_seat(object given, str name):
    if given is None:
        return {}
    if not isinstance(given, Mapping):
        raise wrong_type(name, DealReason.WANTED_BY_SEAT, given)
    subject = DealReason.KEY(argument=name)
    return {integer(seat, subject, 0, SEATS - 1, PositionError): value for seat, value in given.items()}


cdef int read_shown(uint8_t* out, object shown) except -1:
    cdef int seat
    for seat, multiplier in read_by_seat(shown, "shown").items():
        out[seat] = integer(multiplier, DealReason.MULTIPLIER(argument="shown"), LEAST_SHOWN, MOST_SHOWN)
    return 0


cdef int check_deal(const Cards* hands) except -1:
    sizes = [size_of(hands[seat]) for seat in range(SEATS)]
    if sorted(sizes) not in ([DEALT, DEALT, DEALT], [DEALT, DEALT, MAX_HAND]):
        raise PositionError(DealReason.DEAL_SIZES(first=sizes[0], second=sizes[1], third=sizes[2]))
    if not holds(DECK - hands[0], hands[1]) or not holds(DECK - hands[0] - hands[1], hands[2]):
        counts = [count_of(hands[0] + hands[1] + hands[2], rank) for rank in range(RANK_COUNT)]
        raise PositionError(Holder.HANDS(cause=excess_of(counts)))
    return sizes.index(MAX_HAND) if MAX_HAND in sizes else NO_SEAT


cdef int start_given(GameState* game, object hands, object kitty, int landlord, int first_bidder) except -1:
    cdef Cards[SEATS] dealt
    cdef Cards shown = read_kitty(kitty), rest
    cdef int seat
    given = read_list(hands, "hands", SEATS)
    if len(given) < SEATS:
        raise PositionError(DealReason.TOO_FEW_HANDS(given=len(given)))
    if len(given) > SEATS:
        raise PositionError(DealReason.TOO_MANY_HANDS())
    for seat in range(SEATS):
        dealt[seat] = cards_of(given[seat])
    seat = check_deal(dealt)
    if seat == NO_SEAT:
        rest = DECK - dealt[0] - dealt[1] - dealt[2]
        if shown and shown != rest:
            raise PositionError(DealReason.WRONG_KITTY(kitty=hand_of(shown), rest=hand_of(rest)))
        shown = rest
    elif seat != landlord:
        raise PositionError(DealReason.LANDLORD_HAS_20(seat=seat, argument="landlord"))
    elif holds(dealt[seat], shown):
        dealt[seat] -= shown
    else:
        raise PositionError(DealReason.KITTY_NOT_HELD(hand=hand_of(dealt[seat]), kitty=hand_of(shown)))
    start(game, dealt, shown, first_bidder)
    return 0
