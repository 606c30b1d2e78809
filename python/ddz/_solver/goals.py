"""What a search is asked beyond who wins: the best score, and the quickest win.

For the best score, each question is whether the winning side gets one more doubling than is known. For the quickest
win, it is whether that side goes out within so many plays.
"""

from typing import NamedTuple

from ddz._solver.search import Search
from ddz_core.game.position import Position
from ddz_core.plays.play import PASS, Play
from ddz_core.search.goals import UNLIMITED_PLAYS, goal_after, plays_floor


class Goal(NamedTuple):
    """The side of `seat` loses unless it goes out within `plays` plays, with `doublings` or more from here on."""

    seat: int
    plays: int = UNLIMITED_PLAYS
    doublings: int = 0
    spring: int = 0
    """The side gets a spring if its foes make fewer plays than this."""

    def within(self, plays: int) -> "Goal":
        return Goal(self.seat, plays, self.doublings, self.spring)

    def after(self, position: Position, move: Play) -> "Goal":
        """What is left of it after a move."""
        return Goal(self.seat, *goal_after(position, move, *self))


def best_doublings(search: Search, position: Position, goal: Goal, move: Play) -> tuple[int | None, Play]:
    """For a position that the goal's side wins: the doublings, or None at a limit, and the best move that is known.

    `move` is one that keeps the outcome.
    """
    is_winners_turn = position.same_side(position.turn, goal.seat)
    doublings = 0
    while answer := search.prove(position, needs_move=True, goal=goal._replace(doublings=doublings + 1)):
        if answer[0]:  # the winner's way to one more, or the loser's way to prevent it
            move = answer[1]
        if answer[0] != is_winners_turn:
            return doublings, move
        doublings += 1
    return None, move


def doublings_of_move(search: Search, position: Position, goal: Goal, move: Play) -> int | None:
    """The same if `move` is made, which leaves the goal's side winning."""
    after, rest = position.after(move), goal.after(position, move)
    made = goal.doublings - rest.doublings
    if after.is_over:
        return made + (rest.spring > 0)
    doublings, _ = best_doublings(search, after, rest, move)
    return None if doublings is None else made + doublings


def shortest_line(
    search: Search, position: Position, goal: Goal, first: Play | None = None
) -> tuple[tuple[Play, ...], int | None]:
    """For a goal that can be met, also after the move `first`: the line, and the winning side's plays in it.

    At a limit the plays are None, and the line is what it has of any won game.
    """
    start: tuple[Play, ...] = ()
    made = 0
    if first is not None:
        made = first != PASS and position.same_side(position.turn, goal.seat)
        start, position, goal = (first,), position.after(first), goal.after(position, first)
    fallback: list[Play] = []
    found = search.try_briefly(lambda: _quickest_win(search, position, goal))  # which mostly spares the fallback
    if found is None and search.is_limited:
        fallback = search.line(position, goal)[0]  # cheap, once the outcome is proved
    found = found or _quickest_win(search, position, goal)
    if found is None:
        return (*start, *fallback), None
    return (*start, *found[0]), made + found[1]


def _quickest_win(search: Search, position: Position, goal: Goal) -> tuple[list[Play], int] | None:
    """The line and the plays; None at a limit."""
    if position.is_over:
        return [], 0
    plays = plays_floor(position, goal.seat)
    while answer := search.prove(position, needs_move=False, goal=goal.within(plays)):
        if answer[0] == position.same_side(position.turn, goal.seat):
            line, is_whole = search.line(position, goal.within(plays))
            return (line, plays) if is_whole else None
        plays += 1
    return None
