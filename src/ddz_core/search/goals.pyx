"""The goals of the search beyond who wins, for the solver's calls to follow from move to move."""

from ddz_core.base.cards cimport Cards
from ddz_core.eval.node cimport ANY_PLAYS, Node, make_child, root_node
from ddz_core.game.game cimport Game
from ddz_core.game.position cimport Position
from ddz_core.game.scoring cimport plays_to_stop_spring
from ddz_core.plays.moves cimport Move
from ddz_core.plays.play cimport Play
from ddz_core.plays.play_floors cimport may_fit

cdef enum:
    MORE_THAN_A_MOVE_MAKES = 2  # doublings; a node counts towards a spring only while some are due

UNLIMITED_PLAYS = ANY_PLAYS


def goal_after(Position position not None, Play move not None, int seat, int plays, int doublings, int spring):
    """The `plays`, `doublings` and `spring` that are left to the side of `seat` after a legal move."""
    cdef Node child, node = root_node(&position.state)
    cdef int side = seat != position.state.landlord
    node.plays_left[side], node.due[side], node.spring = plays, MORE_THAN_A_MOVE_MAKES, spring
    make_child(&child, &node, Move(move.word, move.body))
    return child.plays_left[side], doublings - (node.due[side] - child.due[side]), child.spring


def plays_floor(Position position not None, int seat):
    """The side of `seat` can't go out in fewer plays."""
    cdef Node node = root_node(&position.state)
    cdef const Cards* hands = node.state.hands
    cdef int side = seat != position.state.landlord, plays = 0
    while not (may_fit(hands[side], plays) or (side and node.state.players == 3 and may_fit(hands[2], plays))):
        plays += 1
    return plays


def spring_of(Game game not None, int seat):
    """How many more plays of its foes would end the chance of a spring for the side of `seat`; 0 if it has none."""
    return plays_to_stop_spring(&game.data, &game.rule_set, seat == game.data.state.landlord)
