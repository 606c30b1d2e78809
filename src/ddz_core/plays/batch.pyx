"""The loops behind `ddz.batch`, which hands them arrays of the right type and shape."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint16_t
from libc.stdlib cimport free, realloc

from ddz_core.base.arrays cimport data_of, pack, unpack
from ddz_core.base.cards cimport DECK, MAX_HAND, RANK_COUNT, Cards, Ranks, holds, size_of
from ddz_core.plays.action_ids cimport Actions, actions_of, id_of
from ddz_core.plays.classification cimport MAX_READINGS, find_readings, first_to_beat
from ddz_core.plays.fewest_plays cimport Splitter, new_splitter
from ddz_core.plays.hand cimport excess_of
from ddz_core.plays.id_movegen cimport NOT_PLAIN, SCRIBBLED, add_plain_replies, generate_ids, plain_replies
from ddz_core.plays.movegen cimport MAX_DECK_MOVES, MAX_MOVES
from ddz_core.plays.moves cimport NO_BODY, Body, Move, PlayRules, allows, kind_of, length_of, rank_of
from ddz_core.plays.play cimport play_of, read_last
from ddz_core.plays.rules cimport rules_of

import numpy as np

from ddz_core.base.errors import ArgumentError, ArgumentReason, DdzError
from ddz_core.plays.errors import Holder, PlayReason

NO_PLAY = INT32_MAX

cdef dict count_tables = {}  # by the address of an Actions, which is never freed

cdef enum:
    ROWS_BETWEEN_SIGNALS = 256
    QUICK_ROWS_BETWEEN_SIGNALS = 1 << 14


cdef Cards[::1] hands_of(const uint8_t[:, ::1] counts):
    """Each row as a checked word. The loops read only this copy, which no other thread can change."""
    cdef Cards[::1] hands = np.empty(counts.shape[0], np.uint64)
    cdef Py_ssize_t row = 0
    if counts.shape[1] != RANK_COUNT:
        raise ArgumentError(PlayReason.COUNTS_COLUMNS(wanted=<int>RANK_COUNT, given=counts.shape[1]))
    with nogil:
        while row < hands.shape[0]:
            hands[row] = pack(&counts[row, 0])
            if not holds(DECK, hands[row]):
                break
            row += 1
    if row < hands.shape[0]:
        raise ArgumentError(Holder.ROW(row=row, cause=excess_of(list(counts[row]))))
    return hands


cdef int largest_size(Cards[::1] hands) noexcept:
    cdef int largest = 0
    cdef Py_ssize_t row
    for row in range(hands.shape[0]):
        largest = max(largest, size_of(hands[row]))
    return largest


cdef Body[::1] bodies_of(const int32_t[::1] last, Py_ssize_t rows, const PlayRules* rules):
    """The body of each row's last play, checked likewise; leads if `last` is None."""
    cdef const Actions* actions = actions_of(rules)
    cdef Body[::1] bodies = np.full(rows, NO_BODY, np.uint16)
    cdef Py_ssize_t row
    cdef int32_t number
    if last is None:
        return bodies
    if last.shape[0] != rows:
        raise ArgumentError(PlayReason.LAST_LENGTH(given=last.shape[0], rows=rows))
    for row in range(rows):
        number = last[row]
        if not 0 <= number <= actions.pass_id:
            raise ArgumentError(PlayReason.LAST_ID(row=row, given=number, pass_id=actions.pass_id))
        bodies[row] = actions.moves[number].body
        if not allows(rules, kind_of(bodies[row])):
            refuse_banned(row, actions.moves[number], rules)
    return bodies


cdef int refuse_banned(Py_ssize_t row, Move last, const PlayRules* rules) except -1:
    try:
        read_last(play_of(last.cards, last.body), rules)
    except DdzError as error:
        raise error.within(ArgumentReason.AT_ITEM, argument="last", index=row) from None
    return 0


def pass_id(rules):
    cdef PlayRules switches = rules_of(rules).switches
    return actions_of(&switches).pass_id


def play_counts(rules):
    cdef PlayRules switches = rules_of(rules).switches
    cdef const Actions* actions = actions_of(&switches)
    cdef uint8_t[:, ::1] counts
    cdef int number
    if <size_t>actions not in count_tables:
        counts = table = np.empty((actions.pass_id + 1, RANK_COUNT), np.uint8)
        for number in range(actions.pass_id + 1):
            unpack(&counts[number, 0], actions.moves[number].cards)
        count_tables[<size_t>actions] = table
    return count_tables[<size_t>actions].copy()


def play_bodies(rules):
    cdef PlayRules switches = rules_of(rules).switches
    cdef const Actions* actions = actions_of(&switches)
    table = np.empty((actions.pass_id + 1, 3), np.uint8)
    cdef uint8_t[:, ::1] bodies = table
    cdef int number
    for number in range(actions.pass_id + 1):
        bodies[number, 0] = kind_of(actions.moves[number].body)
        bodies[number, 1] = length_of(actions.moves[number].body)
        bodies[number, 2] = rank_of(actions.moves[number].body)
    return table


def classify(counts not None, last, rules):
    cdef PlayRules switches = rules_of(rules).switches
    cdef const Actions* actions = actions_of(&switches)
    cdef Cards[::1] hands = hands_of(counts)
    cdef Body[::1] lasts = bodies_of(last, hands.shape[0], &switches)
    result = np.empty(hands.shape[0], np.int32)
    cdef int32_t[::1] ids = result
    cdef Body[MAX_READINGS] bodies
    cdef Py_ssize_t first, row, rows = hands.shape[0]
    cdef int chosen
    for first in range(0, rows, QUICK_ROWS_BETWEEN_SIGNALS):
        with nogil:
            for row in range(first, min(first + QUICK_ROWS_BETWEEN_SIGNALS, rows)):
                chosen = first_to_beat(bodies, find_readings(bodies, hands[row], &switches), lasts[row])
                ids[row] = INT32_MAX if chosen < 0 else id_of(actions, hands[row], bodies[chosen])
        PyErr_CheckSignals()
    return result


def legal_moves(counts not None, last, rules):
    """Ids are gathered in 16 bits, and widened once their number is known."""
    cdef PlayRules switches = rules_of(rules).switches
    cdef const Actions* actions = actions_of(&switches)
    cdef Cards[::1] hands = hands_of(counts)
    cdef Body[::1] lasts = bodies_of(last, hands.shape[0], &switches)
    cdef Py_ssize_t rows = hands.shape[0], row = 0, end, used = 0, size = 0
    cdef int room = (MAX_MOVES if largest_size(hands) <= MAX_HAND else MAX_DECK_MOVES) + SCRIBBLED  # for any row
    offsets = np.zeros(rows + 1, np.int64)
    cdef int64_t[::1] ends = offsets
    cdef uint16_t* ids = NULL
    cdef Move* scratch = <Move*>resized(NULL, room * sizeof(Move))
    try:
        while row < rows:
            if used + room > size:
                size = room + (expected_size(used, row, rows) if row else 4 * rows)
                ids = <uint16_t*>resized(ids, size * sizeof(uint16_t))
            end = min(row + QUICK_ROWS_BETWEEN_SIGNALS, rows)
            with nogil:
                while row < end and used + room <= size:
                    used = write_ids(ids + used, scratch, hands[row], lasts[row], &switches, actions) - ids
                    row += 1
                    ends[row] = used
            PyErr_CheckSignals()
        return widened(ids, used), offsets
    finally:
        free(ids)
        free(scratch)


cdef inline uint16_t* write_ids(
    uint16_t* out, Move* scratch, Cards hand, Body last, const PlayRules* rules, const Actions* actions
) noexcept nogil:
    cdef Ranks replies = plain_replies(hand, last)
    if replies == NOT_PLAIN:
        return generate_ids(out, scratch, hand, last, rules, actions)
    return add_plain_replies(out, last, replies, actions)


cdef Py_ssize_t expected_size(Py_ssize_t used, Py_ssize_t done, Py_ssize_t rows) noexcept:
    """Room for all rows at the rate so far, within bounds in case the first rows are unlike the others."""
    return <Py_ssize_t>(used * min(max(1.125 * rows / done, 1.25), 32))


cdef void* resized(void* block, size_t size) except NULL:
    block = realloc(block, size)
    if not block:
        raise MemoryError("no memory for the moves")
    return block


cdef object widened(const uint16_t* ids, Py_ssize_t count):
    result = np.empty(count, np.int32)
    cdef int32_t* out = <int32_t*>data_of(result)
    cdef Py_ssize_t at
    with nogil:
        for at in range(count):
            out[at] = ids[at]
    return result


def fewest_plays(counts not None, rules):
    cdef PlayRules switches = rules_of(rules).switches
    cdef Cards[::1] hands = hands_of(counts)
    cdef Py_ssize_t first, row, rows = hands.shape[0]
    result = np.empty(rows, np.int32)
    cdef int32_t[::1] plays = result
    cdef Splitter splitter = new_splitter(&switches, largest_size(hands))
    for first in range(0, rows, ROWS_BETWEEN_SIGNALS):
        with nogil:
            for row in range(first, min(first + ROWS_BETWEEN_SIGNALS, rows)):
                plays[row] = splitter.split(hands[row])
        PyErr_CheckSignals()
    return result
