"""What flags or options say of a position. In a file, it stands in for an empty or missing cell."""

from collections.abc import Iterable
from dataclasses import dataclass

from ddz_core.game.position import Position
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import Play
from ddz_core.plays.rules import Rules


@dataclass(frozen=True)
class Setup:
    """All of a position but its hands. None is what was not given."""

    rules: Rules
    landlord: int | None = None
    turn: int | None = None
    last: Play | str | None = None
    last_by: int | None = None

    def position(self, hands: Iterable[Hand | str]) -> Position:
        return Position(
            *hands, landlord=self.landlord, turn=self.turn or 0, last=self.last, last_by=self.last_by, rules=self.rules
        )
