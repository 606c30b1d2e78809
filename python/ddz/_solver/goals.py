"""What a search is asked beyond who wins."""

from typing import NamedTuple

from ddz_core.base.enums import Kind
from ddz_core.game.game import Game
from ddz_core.game.position import Position
from ddz_core.plays.play import PASS, Play

ANY_PLAYS = 64  # more than a side can make
BOMBS = (Kind.BOMB, Kind.ROCKET)


class Goal(NamedTuple):
    """The side of `seat` loses unless it goes out within `plays` plays, with `doublings` or more from here on."""

    seat: int
    plays: int = ANY_PLAYS
    doublings: int = 0
    spring: int = 0
    """The side gets a spring if its foes make fewer plays than this."""

    def after(self, position: Position, move: Play) -> "Goal":
        """What is left of it after a move."""
        if move == PASS:
            return self
        is_own = position.same_side(position.turn, self.seat)
        plays = self.plays - (is_own and self.plays != ANY_PLAYS)
        return Goal(self.seat, plays, self.doublings - (move.kind in BOMBS), max(self.spring - (not is_own), 0))


def spring_of(game: Game, seat: int) -> int:
    """A Goal's `spring` for the side of `seat`: the peasants must play nothing, or the landlord only its lead."""
    if not game.rules.springs:
        return 0
    plays = [(number % 3 == 0) for number, move in enumerate(game.moves) if move != PASS]  # whether the landlord's
    return max(1 - plays.count(False) if seat == game.landlord else 2 - plays.count(True), 0)
