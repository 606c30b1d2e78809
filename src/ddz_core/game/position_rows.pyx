"""Rows of NumPy arrays as positions, for `ddz.batch.estimate`. `Position` checks each."""

from libc.stdint cimport int32_t, uint8_t

from ddz_core.base.arrays cimport pack
from ddz_core.base.cards cimport DECK, RANK_COUNT, Cards, holds
from ddz_core.plays.action_ids cimport Actions, actions_of
from ddz_core.plays.hand cimport excess_of, hand_of
from ddz_core.plays.play cimport play_of
from ddz_core.plays.rules cimport Rules, rules_of

from ddz_core.base.arguments import integer
from ddz_core.base.errors import DdzError, PositionError
from ddz_core.base.reasons import ArgumentReason
from ddz_core.game.position import Position
from ddz_core.plays.reasons import Holder


def positions_of(const uint8_t[:, :, ::1] counts not None, const int32_t[:, :] fields not None, first, rules):
    """A row of `fields` is the landlord, the turn, the last play's id and its seat; -1 stands for None.

    `first` is the first row's number in messages.
    """
    cdef Rules checked = rules_of(rules)
    cdef const Actions* actions = actions_of(&checked.switches)
    cdef Py_ssize_t row = 0, seat
    cdef int last
    if counts.shape[2] != RANK_COUNT or fields.shape[0] != counts.shape[0] or fields.shape[1] != 4:
        raise ValueError("the arrays don't fit each other")
    positions = []
    try:
        for row in range(counts.shape[0]):
            last = actions.pass_id if fields[row, 2] < 0 else integer(fields[row, 2], "last", 0, actions.pass_id)
            positions.append(Position(
                *[hand_at(counts, row, seat) for seat in range(counts.shape[1])],
                landlord=None if fields[row, 0] < 0 else fields[row, 0],
                turn=fields[row, 1],
                last=play_of(actions.moves[last].cards, actions.moves[last].body),
                last_by=None if fields[row, 3] < 0 or last == actions.pass_id else fields[row, 3],
                rules=checked,
            ))
    except DdzError as error:
        raise error.within(ArgumentReason.AT_ARRAY_ROW, row=first + row) from None
    return positions


cdef object hand_at(const uint8_t[:, :, ::1] counts, Py_ssize_t row, Py_ssize_t seat):
    cdef Cards cards = pack(&counts[row, seat, 0])
    if not holds(DECK, cards):
        raise PositionError(Holder.SEAT(seat=seat, cause=excess_of(list(counts[row, seat]))))
    return hand_of(cards)
