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

    With `shortest`, `line` is a whole game in which the winning side hurries and the other delays, and
    `plays_to_win` counts the winning side's plays in it. If a limit came after the outcome was known,
    `is_shortest` is False and `plays_to_win` None: `line` is then just one won game, and may stop early.
    """

    __module__ = "ddz"

    outcome: Outcome
    move: Play | None
    nodes: int
    plays_to_win: int | None = None
    line: tuple[Play, ...] = ()
    is_shortest: bool = False

    def __repr__(self) -> str:
        more = ""
        if self.plays_to_win is not None or self.line or self.is_shortest:
            more = f", plays_to_win={self.plays_to_win}, line={self.line!r}, is_shortest={self.is_shortest}"
        return f"ddz.Solution(outcome={self.outcome!r}, move={self.move!r}, nodes={self.nodes}{more})"

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return reduced(
            "Solution", str(self.outcome), self.move, self.nodes, self.plays_to_win, self.line, self.is_shortest
        )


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
