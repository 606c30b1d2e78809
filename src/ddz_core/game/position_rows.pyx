"""Rows of NumPy arrays as the states of positions, for `ddz.batch`."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport calloc, free

from ddz_core.base.arrays cimport pack
from ddz_core.base.cards cimport DECK, RANK_COUNT, Cards, holds
from ddz_core.game.position cimport Position
from ddz_core.game.position_checks cimport NOT_GIVEN, SOUND, check_hands, set_landlord, set_last_by
from ddz_core.game.position_state cimport State
from ddz_core.plays.action_ids cimport Actions, actions_of
from ddz_core.plays.hand cimport excess_of, hand_of
from ddz_core.plays.moves cimport PlayRules, allows, kind_of
from ddz_core.plays.play cimport play_of
from ddz_core.plays.rules cimport Rules, rules_of

from ddz_core.base.arguments import integer
from ddz_core.base.errors import ArgumentReason, DdzError, PositionError
from ddz_core.plays.errors import Holder

cdef enum:
    ROWS_BETWEEN_SIGNALS = 1 << 16

cdef struct Fields:  # negative for None
    int32_t landlord
    int32_t turn
    int32_t last
    int32_t last_by


@cython.final
cdef class PositionRows:
    """Positions under one set of rules. A row of `fields` is the landlord, the turn, the last play's id and its seat.

    A row that `pack_state` declines goes to `Position`, which says what is wrong with it.
    """

    def __cinit__(self, const uint8_t[:, :, ::1] counts not None, const int32_t[:, ::1] fields not None, rules):
        self.rules = rules_of(rules)
        cdef const PlayRules* switches = &self.rules.switches
        cdef const Actions* actions = actions_of(switches)
        cdef Py_ssize_t row = 0, end, rows = counts.shape[0], players = counts.shape[1]
        if not 2 <= players <= 3 or counts.shape[2] != RANK_COUNT or (fields.shape[0], fields.shape[1]) != (rows, 4):
            raise ValueError("the arrays don't fit each other")
        self.states = <State*>calloc(max(rows, 1), sizeof(State))
        if not self.states:
            raise MemoryError("no memory for the positions")
        while row < rows:
            end = min(row + ROWS_BETWEEN_SIGNALS, rows)
            with nogil:
                while row < end and pack_state(
                    &self.states[row], &counts[row, 0, 0], players, (<Fields*>&fields[row, 0])[0], switches, actions
                ):
                    row += 1
            if row < end:
                try:
                    self.states[row] = position_at(counts[row], (<Fields*>&fields[row, 0])[0], self.rules).state
                except DdzError as error:
                    raise error.within(ArgumentReason.AT_ARRAY_ROW, row=row) from None
                row += 1
            PyErr_CheckSignals()
        self.count = rows

    def __dealloc__(self):
        free(self.states)


cdef int check_slice(PositionRows rows, Py_ssize_t first, Py_ssize_t end) except -1:
    if not 0 <= first <= end <= rows.count:
        raise IndexError("the slice is not within the rows")
    return 0


cdef inline bint pack_state(
    State* state, const uint8_t* counts, int players, Fields fields, const PlayRules* rules, const Actions* actions
) noexcept nogil:
    """Whether the row is sound."""
    cdef int seat
    if fields.last < 0 or fields.last == actions.pass_id:
        fields.last, fields.last_by = actions.pass_id, NOT_GIVEN
    if fields.last > actions.pass_id or not allows(rules, kind_of(actions.moves[fields.last].body)):
        return False
    if fields.turn < 0 or max(fields.landlord, fields.turn, fields.last_by) >= players:
        return False
    for seat in range(players):
        state.hands[seat] = pack(counts + RANK_COUNT * seat)
    state.last = actions.moves[fields.last].body
    state.players = players
    state.turn = fields.turn
    return (
        check_hands(state, actions.moves[fields.last].cards, &seat) == SOUND
        and set_landlord(state, max(fields.landlord, <int>NOT_GIVEN)) == SOUND
        and set_last_by(state, max(fields.last_by, <int>NOT_GIVEN)) == SOUND
    )


cdef Position position_at(const uint8_t[:, ::1] counts, Fields fields, Rules rules):
    cdef const Actions* actions = actions_of(&rules.switches)
    cdef int last = actions.pass_id if fields.last < 0 else integer(fields.last, "last", 0, actions.pass_id)
    return Position(
        *[hand_at(counts, seat) for seat in range(counts.shape[0])],
        landlord=None if fields.landlord < 0 else fields.landlord,
        turn=fields.turn,
        last=play_of(actions.moves[last].cards, actions.moves[last].body),
        last_by=None if fields.last_by < 0 or last == actions.pass_id else fields.last_by,
        rules=rules,
    )


cdef object hand_at(const uint8_t[:, ::1] counts, Py_ssize_t seat):
    cdef Cards cards = pack(&counts[seat, 0])
    if not holds(DECK, cards):
        raise PositionError(Holder.SEAT(seat=seat, cause=excess_of(list(counts[seat]))))
    return hand_of(cards)
