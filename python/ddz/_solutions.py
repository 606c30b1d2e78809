"""What the solver reports."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from ddz_core.hooks import reduced
from ddz_core.plays import Play


class Outcome(StrEnum):
    """For the side of the seat to move. UNKNOWN means that a limit was reached."""

    __module__ = "ddz"

    WIN = "win"
    LOSS = "loss"
    UNKNOWN = "unknown"

    def __repr__(self) -> str:
        return f"ddz.Outcome.{self.name}"


@dataclass(frozen=True, kw_only=True, slots=True)
class Solution:
    """An outcome, and the positions that were expanded to find it.

    `move` wins if the outcome is a win, is merely legal if it is a loss, and is None if it is unknown.
    """

    __module__ = "ddz"

    outcome: Outcome
    move: Play | None
    nodes: int

    def __repr__(self) -> str:
        return f"ddz.Solution(outcome={self.outcome!r}, move={self.move!r}, nodes={self.nodes})"

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return reduced("Solution", str(self.outcome), self.move, self.nodes)


@dataclass(frozen=True, kw_only=True, slots=True)
class Progress:
    """How far a call has come. A move is done once its outcome is known, or known not to matter."""

    __module__ = "ddz"

    seconds: float
    nodes: int
    moves_done: int
    moves_total: int

    def __repr__(self) -> str:
        return (
            f"ddz.Progress(seconds={self.seconds}, nodes={self.nodes}, "
            f"moves_done={self.moves_done}, moves_total={self.moves_total})"
        )

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return reduced("Progress", self.seconds, self.nodes, self.moves_done, self.moves_total)
