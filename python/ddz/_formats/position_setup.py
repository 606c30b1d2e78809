"""What flags or options say of a position. In a file, it stands in for an empty or missing cell."""

from collections.abc import Iterable
from dataclasses import dataclass

import ddz


@dataclass(frozen=True)
class Setup:
    """All of a position but its hands. None is what was not given."""

    rules: ddz.Rules
    landlord: int | None = None
    turn: int | None = None
    last: ddz.Play | str | None = None
    last_by: int | None = None

    def position(self, hands: Iterable[ddz.Hand | str]) -> ddz.Position:
        return ddz.Position(
            *hands, landlord=self.landlord, turn=self.turn or 0, last=self.last, last_by=self.last_by, rules=self.rules
        )
