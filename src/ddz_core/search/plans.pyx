"""Whether a side wins although one of its seats keeps to a plan. This is plain minimax, over a small game."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc

from ddz_core.base.cards cimport MAX_HAND, Cards
from ddz_core.game.position cimport Position
from ddz_core.game.position_state cimport State, advance, same_side
from ddz_core.plays.movegen cimport MAX_MOVES, generate_with_pass
from ddz_core.plays.moves cimport Move, PlayRules, hash_of
from ddz_core.plays.play cimport Play

cdef enum:
    MOST_POSITIONS = 5000
    TABLE_BITS = 12
    STACK_MOVES = 8 * MAX_MOVES

cdef enum Result:
    LOST
    WON
    OPEN  # too large

cdef struct Entry:
    Cards hands[3]
    uint64_t rest  # the trick, the plays left, and in the lowest bit the result; never 0 in a used entry


@cython.final
@cython.internal
cdef class PlanSearch:
    cdef PlayRules rules
    cdef int seat
    cdef int count
    cdef Move plan[MAX_HAND]
    cdef int visited
    cdef Entry* table
    cdef Move* stack

    def __dealloc__(self):
        free(self.table)
        free(self.stack)

    cdef uint32_t planned(self, Move move, uint32_t left) noexcept nogil:
        """The bit of such a play among those that are left, or 0."""
        cdef int at
        for at in range(self.count):
            if left >> at & 1 and self.plan[at].cards == move.cards and self.plan[at].body == move.body:
                return 1 << at
        return 0

    cdef int search(self, const State* state, uint32_t left, Move* moves) noexcept nogil:
        if not state.hands[state.last_by]:
            return WON if same_side(state, state.last_by, self.seat) else LOST
        cdef uint64_t rest = <uint64_t>left << 32 | <uint64_t>state.last << 8 | state.turn << 4 | state.last_by << 2 | 2
        cdef uint64_t place = hash_of(hash_of(state.hands[0], 0) ^ state.hands[1], 0)
        place = hash_of(place ^ state.hands[2] ^ rest, 0)
        cdef Entry* entry = &self.table[place >> (64 - TABLE_BITS)]
        if (
            entry.rest >> 1 == rest >> 1 and entry.hands[0] == state.hands[0] and entry.hands[1] == state.hands[1]
            and entry.hands[2] == state.hands[2]
        ):
            return entry.rest & 1
        self.visited += 1
        if self.visited > MOST_POSITIONS or moves + MAX_MOVES > self.stack + STACK_MOVES:
            return OPEN
        cdef int result = self.expand(state, left, moves)
        if result != OPEN:
            entry.hands[0], entry.hands[1], entry.hands[2] = state.hands[0], state.hands[1], state.hands[2]
            entry.rest = rest | result
        return result

    cdef int expand(self, const State* state, uint32_t left, Move* moves) noexcept nogil:
        """The seat tries its low plays first, and the others the pass and their high ones."""
        cdef int count = generate_with_pass(moves, state.hands[state.turn], state.last, &self.rules) - moves
        cdef int wanted = WON if same_side(state, state.turn, self.seat) else LOST, at, result
        cdef bint has_plan = state.turn == self.seat
        cdef uint32_t made
        cdef State after
        cdef Move move
        for at in range(count):
            move = moves[at if has_plan else count - 1 - at]
            made = self.planned(move, left) if has_plan else 0
            if has_plan and move.cards and not made:
                continue
            after = state[0]
            advance(&after, move.cards, move.body)
            result = self.search(&after, left - made, moves + count)
            if result == wanted or result == OPEN:
                return result
        return LOST if wanted == WON else WON


def plan_always_wins(Position position not None, int seat, tuple plan not None):
    """Whether it is proved that the side of `seat` wins against any defence, though that seat makes no other plays."""
    cdef PlanSearch search = PlanSearch.__new__(PlanSearch)
    cdef Play play
    if not 0 <= seat < position.state.players or len(plan) > MAX_HAND:
        raise ValueError("that is no seat's plan")
    search.rules, search.seat = position._rules.switches, seat
    for each in plan:
        play = <Play?>each
        search.plan[search.count] = Move(play.word, play.body)
        search.count += 1
    search.table = <Entry*>calloc(1 << TABLE_BITS, sizeof(Entry))
    search.stack = <Move*>malloc(STACK_MOVES * sizeof(Move))
    if not search.table or not search.stack:
        raise MemoryError()
    return search.search(&position.state, (1 << search.count) - 1, search.stack) == WON
