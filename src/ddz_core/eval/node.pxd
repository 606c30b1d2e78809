# A node of the game tree. Seat 0 is the landlord, and a side is 0 for the landlord and 1 for the others.

from libc.stdint cimport int8_t

from ddz_core.base.cards cimport JOKERS, Cards, at_least, holds
from ddz_core.base.checks cimport check
from ddz_core.game.position_state cimport State, advance
from ddz_core.plays.movegen cimport higher_bodies
from ddz_core.plays.moves cimport BOMB, NO_BODY, ROCKET, Body, Move, is_bomb, kind_of

cdef enum:
    OPEN = -1  # in place of a side: nobody is known to win
    ANY_PLAYS = 64  # more than a side can make

# A position as the search plays it. One side may have a goal beyond going out first, and loses unless it meets it:
# a limit on its plays, or doublings that are due.
cdef struct Node:
    State state
    int8_t plays_left[2]  # by side; ANY_PLAYS for one of them at least
    int8_t due[2]  # by side, the doublings that have yet to come; 0 for one of them at least
    int8_t spring  # while doublings are due: that side's `plays_to_stop_spring` of scoring.pxd, counted down
    int8_t margins[3]  # of each seat as a runner


cdef inline int side_of(int seat) noexcept nogil:
    return seat != 0


cdef inline bint has_goal(const Node* node) noexcept nogil:
    return (node.plays_left[0] ^ node.plays_left[1]) | node.due[0] | node.due[1]


cdef inline Node root_node(const State* state) noexcept nogil:
    """With the landlord in seat 0, and no goal but to win."""
    cdef State turned = state[0]
    cdef Node node
    cdef int seat, players = state.players
    for seat in range(players):
        turned.hands[seat] = state.hands[(seat + state.landlord) % players]
    turned.landlord = 0
    turned.turn = (state.turn + players - state.landlord) % players
    turned.last_by = (state.last_by + players - state.landlord) % players
    node.state = turned
    node.plays_left[0] = node.plays_left[1] = ANY_PLAYS
    node.due[0] = node.due[1] = node.spring = 0
    return node


cdef inline bint may_beat(Cards hand, Body last) noexcept nogil:
    """False only if the hand has no reply. It doesn't look at kickers or bans."""
    if kind_of(last) == ROCKET:
        return False
    return higher_bodies(hand, last) or hand & JOKERS == JOKERS or (kind_of(last) != BOMB and at_least(hand, 4))


cdef inline void skip_passes(State* state) noexcept nogil:
    """Pass for those who can't reply."""
    while state.last != NO_BODY and not may_beat(state.hands[state.turn], state.last):
        advance(state, 0, NO_BODY)


cdef inline bint wins_by_going_out(const Node* node, Body last_play) noexcept nogil:
    """Whether the mover's side meets its goal, if the mover empties its hand now."""
    cdef int side = side_of(node.state.turn)
    return node.plays_left[side] > 0 and node.due[side] <= is_bomb(last_play) + (node.spring > 0)


cdef inline void make_child(Node* child, const Node* node, Move move) noexcept nogil:
    cdef int side = side_of(node.state.turn)
    check(holds(node.state.hands[node.state.turn], move.cards))
    child[0] = node[0]
    child.plays_left[side] -= move.cards != 0 and node.plays_left[side] != ANY_PLAYS
    if node.due[0] | node.due[1]:
        child.due[0] = max(node.due[0] - is_bomb(move.body), 0)
        child.due[1] = max(node.due[1] - is_bomb(move.body), 0)
        child.spring -= move.cards != 0 and node.spring > 0 and not node.due[side]
        child.spring *= child.due[0] | child.due[1] != 0
    advance(&child.state, move.cards, move.body)
    skip_passes(&child.state)


cdef inline bint same_node(const Node* a, const Node* b) noexcept nogil:
    return (
        a.state.hands[0] == b.state.hands[0] and a.state.hands[1] == b.state.hands[1]
        and a.state.hands[2] == b.state.hands[2] and a.state.last == b.state.last and a.state.turn == b.state.turn
        and a.state.last_by == b.state.last_by and a.plays_left[0] == b.plays_left[0]
        and a.plays_left[1] == b.plays_left[1] and a.due[0] == b.due[0] and a.due[1] == b.due[1]
        and a.spring == b.spring
    )
