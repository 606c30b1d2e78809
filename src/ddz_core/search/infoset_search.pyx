"""Whether a seat wins in every deal that fits its view, by one strategy that never sees the deal.

A pass shows nothing, since a player may always pass. So the plays that another seat could make in some deal are just
those of the unseen cards that its size and the known cards allow, and after any of them such a deal still exists.
Letting the others choose their cards as they play therefore gives a game of perfect information, whose positions are
the seat's information sets. This is plain minimax over that game. The partner is among the others: it can't see that
there is a win, so it may do anything.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free, malloc

from ddz_core.base.cards cimport Cards, beyond, size_of
from ddz_core.game.game cimport View
from ddz_core.game.game_state cimport PLAYING, SEATS, cards_left
from ddz_core.game.infoset cimport known_in, unseen_by
from ddz_core.plays.movegen cimport MAX_DECK_MOVES, generate
from ddz_core.plays.moves cimport NO_BODY, Body, Move, PlayRules, hash_of
from ddz_core.plays.play cimport Play

cdef enum:
    STACK_MOVES = 3 * MAX_DECK_MOVES
    CHECK_INTERVAL = 4096  # nodes

cdef enum Result:
    LOST
    WON
    OPEN  # at a limit

# Seats count from the viewer's.
cdef struct Infoset:
    Cards hand
    Cards unseen
    Cards known[2]  # the unseen cards that the next seat and the previous one are known to hold
    Body last
    uint8_t sizes[SEATS]
    uint8_t turn
    uint8_t last_by

cdef struct Entry:
    Cards hand  # never empty in a used entry
    Cards unseen
    Cards known[2]
    uint64_t rest  # the other fields, and in the lowest bit the result


@cython.final
cdef class InfosetSearch:
    """For the view of a seat that is to play. It keeps its table between calls, and is for one thread.

    If `partner_passes`, the partner does so whenever it may. `check` is called now and then, and may raise. The
    table has 2 ** `table_bits` entries, which is 10 MB by default.
    """

    cdef Infoset root
    cdef PlayRules rules
    cdef int landlord
    cdef bint partner_passes
    cdef frozenset moves
    cdef object check
    cdef int table_bits
    cdef Entry* table
    cdef Move* stack
    cdef int64_t limit
    cdef readonly int64_t nodes

    def __cinit__(self, View view not None, bint partner_passes, check, int table_bits=18):
        cdef int step
        self.table_bits = min(max(table_bits, 1), 24)
        self.moves = frozenset(view.legal_moves() if view.data.phase == PLAYING else ())
        self.rules, self.partner_passes, self.check = view.rule_set.plays, partner_passes, check
        self.landlord = (view.data.state.landlord + SEATS - view.seat) % SEATS
        self.root.hand = view.data.state.hands[view.seat]
        self.root.unseen = unseen_by(&view.data, view.seat)
        for step in range(1, SEATS):
            self.root.known[step - 1] = known_in(&view.data, (view.seat + step) % SEATS)
        self.root.last = view.data.state.last
        self.root.last_by = (view.data.state.last_by + SEATS - view.seat) % SEATS
        for step in range(SEATS):
            self.root.sizes[step] = cards_left(&view.data, (view.seat + step) % SEATS)
        self.table = <Entry*>calloc(1 << self.table_bits, sizeof(Entry))
        self.stack = <Move*>malloc(STACK_MOVES * sizeof(Move))
        if not self.table or not self.stack:
            raise MemoryError()

    def __dealloc__(self):
        free(self.table)
        free(self.stack)

    def is_sure(self, Play move not None, int nodes):
        """Whether a legal move wins; None if so many nodes don't decide it."""
        cdef Move made = Move(move.word, move.body)
        cdef int result
        if move not in self.moves:
            raise ValueError(move)
        self.limit = self.nodes + nodes
        with nogil:
            result = self.after(self.root, made, self.stack)
        return None if result == OPEN else result == WON

    cdef int after(self, Infoset node, Move move, Move* stack) except -1 nogil:
        """The result once the seat to move has made a move."""
        cdef int seat = node.turn
        if move.cards:
            node.sizes[seat] -= size_of(move.cards)
            if not node.sizes[seat]:
                return WON if (seat == self.landlord) == (self.landlord == 0) else LOST
            if seat:
                node.unseen -= move.cards
                node.known[seat - 1] = beyond(node.known[seat - 1], move.cards)
            else:
                node.hand -= move.cards
            node.last, node.last_by = move.body, seat
        node.turn = (seat + 1) % SEATS
        if node.turn == node.last_by:
            node.last = NO_BODY
        return self.search(&node, stack)

    cdef int search(self, const Infoset* node, Move* stack) except -1 nogil:
        cdef uint64_t rest = (
            <uint64_t>node.last << 32 | node.sizes[1] << 24 | node.turn << 16 | node.last_by << 8
        )
        cdef uint64_t known = node.known[0] ^ node.known[1] << 3
        cdef uint64_t place = hash_of(hash_of(hash_of(node.hand, 0) ^ node.unseen, 0) ^ known ^ rest, 0)
        cdef Entry* entry = &self.table[place >> (64 - self.table_bits)]
        cdef int result
        if (
            entry.hand == node.hand and entry.unseen == node.unseen and entry.rest >> 1 == rest >> 1
            and entry.known[0] == node.known[0] and entry.known[1] == node.known[1]
        ):
            return entry.rest & 1
        self.nodes += 1
        if not self.nodes % CHECK_INTERVAL:
            with gil:
                self.check()
        if self.nodes > self.limit or stack + MAX_DECK_MOVES >= self.stack + STACK_MOVES:
            return OPEN
        result = self.expand(node, stack)
        if result != OPEN:
            entry.hand, entry.unseen, entry.rest = node.hand, node.unseen, rest | result
            entry.known[0], entry.known[1] = node.known[0], node.known[1]
        return result

    cdef int expand(self, const Infoset* node, Move* stack) except -1 nogil:
        """The partner tries the pass and small plays first, and the two sides large and high plays."""
        cdef bint is_partner = self.landlord and node.turn and node.turn != self.landlord
        cdef int wanted = LOST if node.turn else WON
        cdef Move* end = stack
        cdef int at, count, result
        if node.last != NO_BODY:
            end[0] = Move(0, NO_BODY)
            end += 1
        if not (is_partner and self.partner_passes and node.last != NO_BODY):
            end = self.add_plays(node, end)
        count = end - stack
        for at in range(0 if is_partner else count):
            if size_of(stack[at].cards) == node.sizes[node.turn]:
                return wanted
        for at in range(count):
            result = self.after(node[0], stack[at if is_partner else count - 1 - at], end)
            if result == wanted or result == OPEN:
                return result
        return WON if node.turn else LOST

    cdef Move* add_plays(self, const Infoset* node, Move* out) noexcept nogil:
        """Those that the seat to move could make in some deal."""
        cdef int size = node.sizes[node.turn]
        cdef Move* play = out
        cdef Move* end
        if not node.turn:
            return generate(out, node.hand, node.last, &self.rules)
        cdef Cards known = node.known[node.turn - 1]
        end = generate(out, node.unseen - node.known[2 - node.turn], node.last, &self.rules)
        while play != end:
            if size_of(play.cards) + size_of(beyond(known, play.cards)) <= size:
                out[0] = play[0]
                out += 1
            play += 1
        return out
