"""What a search is asked beyond who wins."""

from typing import NamedTuple

from ddz_core.game.position import Position
from ddz_core.plays.play import Play
from ddz_core.search.goals import UNLIMITED_PLAYS, goal_after


class Goal(NamedTuple):
    """The side of `seat` loses unless it goes out within `plays` plays, with `doublings` or more from here on."""

    seat: int
    plays: int = UNLIMITED_PLAYS
    doublings: int = 0
    spring: int = 0
    """The side gets a spring if its foes make fewer plays than this."""

    def after(self, position: Position, move: Play) -> "Goal":
        """What is left of it after a move."""
        return Goal(self.seat, *goal_after(position, move, *self))
