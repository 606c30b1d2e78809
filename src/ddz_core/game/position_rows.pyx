"""Rows of NumPy arrays as the states of positions, for `ddz.batch`."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport calloc, free

from ddz_core.base.arrays cimport pack
from ddz_core.base.cards cimport DECK, MAX_HAND, RANK_COUNT, Cards, holds, size_of
from ddz_core.game.position cimport Position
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
    cdef Cards unseen
    cdef int seat
    if fields.last < 0:
        fields.last = actions.pass_id
    if fields.last > actions.pass_id or not allows(rules, kind_of(actions.moves[fields.last].body)):
        return False
    unseen = DECK - actions.moves[fields.last].cards
    for seat in range(players):
        state.hands[seat] = pack(counts + RANK_COUNT * seat)
        if not (holds(unseen, state.hands[seat]) and 0 < size_of(state.hands[seat]) <= MAX_HAND):
            return False
        unseen -= state.hands[seat]
    if players == 2:
        fields.landlord = max(fields.landlord, 0)
        if fields.last_by < 0:
            fields.last_by = fields.turn ^ 1
    if fields.last == actions.pass_id:
        fields.last_by = fields.turn
    elif fields.last_by == fields.turn:
        return False
    state.last = actions.moves[fields.last].body
    state.players = players
    state.landlord = fields.landlord
    state.turn = fields.turn
    state.last_by = fields.last_by
    return 0 <= fields.landlord < players and 0 <= fields.turn < players and 0 <= fields.last_by < players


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
