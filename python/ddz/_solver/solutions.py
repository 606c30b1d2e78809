"""What the solver reports."""

from collections.abc import Callable
from enum import StrEnum
from typing import NoReturn, final

from ddz._solver.errors import SolverReason
from ddz_core.base.arguments import choice, flag, integer, wrong_type
from ddz_core.base.errors import ArgumentError
from ddz_core.base.pickling import reduced
from ddz_core.plays.play import Play


class Outcome(StrEnum):
    """For the side of the seat to move. UNKNOWN means that a limit was reached."""

    __module__ = "ddz"

    WIN = "win"
    LOSS = "loss"
    UNKNOWN = "unknown"

    def __repr__(self) -> str:
        return f"ddz.Outcome.{self.name}"


PROVED_CHANCES = {Outcome.WIN: 1.0, Outcome.LOSS: 0.0}
_OUTCOMES = tuple(Outcome)
_MOST = 2**64 - 1


class _Value:
    """A frozen record of keyword arguments. `dataclasses` would add a third to the time of `import ddz`."""

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} can't be changed")

    __delattr__ = __setattr__

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"ddz.{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"


@final
class Solution(_Value):
    """An outcome, and how many nodes it took.

    `move` wins if the outcome is a win, is merely legal if it is a loss, and is None if it is unknown.

    `chance` and `likely_move` are an estimate if the outcome is unknown, and otherwise follow from it.

    With `shortest`, `line` is a whole game in which the winning side hurries and the other delays, and
    `plays_to_win` counts the winning side's plays in it. If a limit came after the outcome was known,
    `is_shortest` is False and `plays_to_win` None: `line` is then just one won game, and may stop early.

    With `best_score`, `doublings` are those of the best score, from `move` to the end; None if a limit came first.
    """

    __module__ = "ddz"

    outcome: Outcome
    move: Play | None
    nodes: int
    plays_to_win: int | None
    line: tuple[Play, ...]
    is_shortest: bool
    doublings: int | None

    def __init__(
        self,
        *,
        outcome: Outcome,
        move: Play | None,
        nodes: int,
        plays_to_win: int | None = None,
        line: tuple[Play, ...] = (),
        is_shortest: bool = False,
        doublings: int | None = None,
        chance: float | None = None,
        likely_move: Play | None = None,
    ) -> None:
        vars(self).update(
            outcome=outcome,
            move=move,
            nodes=nodes,
            plays_to_win=plays_to_win,
            line=line,
            is_shortest=is_shortest,
            doublings=doublings,
        )
        if (chance is not None or likely_move is not None) and outcome == Outcome.UNKNOWN:
            vars(self).update(chance=chance, likely_move=likely_move)

    @property
    def chance(self) -> float | None:
        """That the side to move wins: 1.0 or 0.0 if that is proved, and else an estimate, strictly between them.

        The solver always gives one. It is None only in an unknown Solution that was made or stored without it.
        """
        return vars(self).get("chance", PROVED_CHANCES.get(self.outcome))

    @property
    def likely_move(self) -> Play | None:
        """`move` if the outcome is proved, and else the move that looks best."""
        likely_move: Play | None = vars(self).get("likely_move", self.move)
        return likely_move

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        fields = str(self.outcome), self.move, self.nodes, self.plays_to_win, self.line, self.is_shortest
        if "chance" in vars(self):
            return reduced("Solution", *fields, self.doublings, self.chance, self.likely_move, version=3)
        if self.doublings is None:
            return reduced("Solution", *fields)
        return reduced("Solution", *fields, self.doublings, version=2)


@final
class Progress(_Value):
    """How far a call has come. A move is done once its outcome is known, or known not to matter.

    In the reports of `solve`, `chance` and `likely_move` are as in a Solution: an estimate, until there is a proof.
    """

    __module__ = "ddz"

    seconds: float
    nodes: int
    moves_done: int
    moves_total: int
    chance: float | None = None
    likely_move: Play | None = None

    def __init__(
        self,
        *,
        seconds: float,
        nodes: int,
        moves_done: int,
        moves_total: int,
        chance: float | None = None,
        likely_move: Play | None = None,
    ) -> None:
        vars(self).update(seconds=seconds, nodes=nodes, moves_done=moves_done, moves_total=moves_total)
        if chance is not None or likely_move is not None:
            vars(self).update(chance=chance, likely_move=likely_move)

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return reduced("Progress", *vars(self).values(), version=2 if "chance" in vars(self) else 1)


def _checked_play(move: object, name: str) -> Play | None:
    if not isinstance(move, Play | None):
        raise wrong_type(name, SolverReason.WANTED_PLAY, move)
    return move


def _checked_chance(chance: float | None) -> float | None:
    if chance is not None and not (isinstance(chance, float | int) and 0 <= chance <= 1):
        raise wrong_type("chance", SolverReason.WANTED_CHANCE, chance)
    return chance


def checked_solution(
    outcome: str,
    move: Play | None,
    nodes: int,
    plays: int | None,
    line: object,
    shortest: bool,
    doublings: int | None,
    chance: float | None,
    likely_move: Play | None,
) -> Solution:
    """From stored fields, which may be damaged."""
    if not isinstance(line, tuple) or not all(isinstance(play, Play) for play in line):
        raise wrong_type("line", SolverReason.WANTED_LINE, line)
    return Solution(
        outcome=_OUTCOMES[choice(outcome, "outcome", _OUTCOMES)],
        move=_checked_play(move, "move"),
        nodes=integer(nodes, "nodes", 0, _MOST),
        plays_to_win=None if plays is None else integer(plays, "plays_to_win", 0, _MOST),
        line=line,
        is_shortest=flag(shortest, "is_shortest"),
        doublings=None if doublings is None else integer(doublings, "doublings", 0, _MOST),
        chance=_checked_chance(chance),
        likely_move=_checked_play(likely_move, "likely_move"),
    )


def checked_progress(
    seconds: float, nodes: int, done: int, total: int, chance: float | None, likely_move: Play | None
) -> Progress:
    """From stored fields, which may be damaged."""
    if not isinstance(seconds, float):
        seconds = integer(seconds, "seconds", 0, _MOST)
    elif not seconds >= 0:
        raise ArgumentError(SolverReason.NEGATIVE_SECONDS(argument="seconds"))
    return Progress(
        seconds=seconds,
        nodes=integer(nodes, "nodes", 0, _MOST),
        moves_done=integer(done, "moves_done", 0, _MOST),
        moves_total=integer(total, "moves_total", 0, _MOST),
        chance=_checked_chance(chance),
        likely_move=_checked_play(likely_move, "likely_move"),
    )
