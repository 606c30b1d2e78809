"""A level that is played elsewhere, followed move by move."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from ddz._policy.advice import advised_move
from ddz._policy.budget import Budget, given_or_new
from ddz._policy.rule_choice import under
from ddz._solver.search import Report
from ddz._solver.solutions import PROVED_CHANCES, Outcome, Solution
from ddz._solver.solver import Solver
from ddz._storage.values import Value
from ddz.analysis._errors import AnalysisReason
from ddz.analysis._explain import Explanation, mistake_in
from ddz.sessions._errors import SessionReason
from ddz_core.base.arguments import flag, integer, wrong_type
from ddz_core.base.errors import IllegalPlayError, PositionError, Wanted
from ddz_core.base.pickling import reduced
from ddz_core.game.position import Position
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import Play
from ddz_core.plays.rules import Rules

Cards = Play | Hand | str


@dataclass(frozen=True, kw_only=True, repr=False)
class Advice(Value):
    """The `outcome` for the person's side, whoever is to move.

    `move` is for their side, so for a partner too: it wins, or else holds out. It is None on the other side's turn,
    after the game, and if the outcome is unknown. `is_shortest` says that it is proved the quickest win, or the
    longest defence. With `best_score`, `doublings` are as in a `ddz.Solution`.

    `chance` is that of the person's side, and `likely_move` its move. They are an estimate if the outcome is unknown,
    and otherwise follow from it. Two Advices are equal if what they prove is.
    """

    __module__ = "ddz.sessions"

    outcome: Outcome
    move: Play | None = None
    is_shortest: bool = False
    doublings: int | None = None
    chance: float | None = field(default=None, compare=False, repr=False)
    likely_move: Play | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if self.outcome != Outcome.UNKNOWN:
            vars(self).update(chance=PROVED_CHANCES[self.outcome], likely_move=self.move)

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        super().__setstate__(attributes)
        self.__post_init__()

    def __repr__(self) -> str:
        proved = super().__repr__()
        if self.outcome != Outcome.UNKNOWN:
            return proved
        return f"{proved.removesuffix(')')}, chance={self.chance!r}, likely_move={self.likely_move!r})"


class PlayAlong:
    """A level with open hands, the person's `seat` in it, and the `moves` made so far. Those three rebuild it.

    The seat is by default the one to move at the start. With a `solver`, the searches use its table.
    """

    __module__ = "ddz.sessions"

    def __init__(
        self,
        start: Position,
        *,
        seat: int | None = None,
        moves: Sequence[Cards] = (),
        solver: Solver | None = None,
    ) -> None:
        if not isinstance(start, Position):
            raise wrong_type("start", AnalysisReason.WANTED_POSITION, start)
        self._seat = start.turn if seat is None else integer(seat, "seat", 0, len(start.hands) - 1)
        self._solver = given_or_new(solver)
        self._positions = [start]
        self._moves: list[Play] = []
        for move in _items(moves, "moves"):
            self.step(move)

    @property
    def start(self) -> Position:
        return self._positions[0]

    @property
    def seat(self) -> int:
        return self._seat

    @property
    def moves(self) -> tuple[Play, ...]:
        return tuple(self._moves)

    @property
    def position(self) -> Position:
        return self._positions[-1]

    def step(self, move: Cards) -> None:
        """Makes a move for whoever is to move."""
        self._moves.append(self.position.parse_move(move))
        self._positions.append(self.position.after(self._moves[-1]))

    def undo(self) -> Play:
        """Takes back the last move, whoever made it, and returns it."""
        if not self._moves:
            raise IllegalPlayError(SessionReason.NO_MOVE_MADE())
        self._positions.pop()
        return self._moves.pop()

    def with_rules(self, rules: Rules | str) -> Self:
        """The same session under other rules. Raises if they refuse a move that has been made."""
        moves = [str(move) for move in self._moves]
        return type(self)(under(self.start, rules), seat=self._seat, moves=moves, solver=self._solver)

    def restart(self) -> None:
        del self._positions[1:], self._moves[:]

    def correct(self, hands: Sequence[Cards]) -> tuple[Play, ...]:
        """Changes the hands at the start, and makes the moves again. Returns those from the first that doesn't fit."""
        old, moves = self.start, self.moves
        if len(_items(hands, "hands")) != len(old.hands):
            raise PositionError(SessionReason.HANDS_TO_CORRECT(count=len(old.hands)))
        start = Position(
            *hands, landlord=old.landlord, turn=old.turn, last=old.last, last_by=old.last_by, rules=old.rules
        )
        self._positions, self._moves = [start], []
        for move in moves:
            if move not in self.position.legal_moves():
                break
            self.step(move)
        return moves[len(self._moves) :]

    def advice(
        self,
        *,
        shortest: bool = False,
        best_score: bool = False,
        time_limit: float | None = None,
        threads: int = 1,
        progress: Report | None = None,
    ) -> Advice:
        """How the game stands, and what to play. The options are those of `ddz.solve`.

        The move is the quickest win or the longest defence, if a search of a fixed number of nodes finds that.
        """
        position = self.position
        if position.winner is not None:
            return Advice(outcome=self._ours(Outcome.WIN, position.winner))
        shortest = flag(shortest, "shortest")
        options: dict[str, Any] = {"best_score": best_score, "time_limit": time_limit, "threads": threads}
        if not position.same_side(position.turn, self._seat):
            theirs = self._solver.solve(position, progress=progress, **options)
            chance = None if theirs.chance is None else 1 - theirs.chance
            return Advice(outcome=self._ours(theirs.outcome, position.turn), doublings=theirs.doublings, chance=chance)
        best = advised_move(position, shortest=shortest, progress=progress, solver=self._solver, **options)
        return Advice(
            outcome=best.outcome,
            move=best.move,
            is_shortest=best.is_shortest,
            doublings=best.doublings,
            chance=best.chance,
            likely_move=best.likely_move,
        )

    def mistake(
        self, *, time_limit: float | None = None, threads: int = 1, progress: Report | None = None
    ) -> Explanation | None:
        """Why the last move loses, if the person's side made it, and is proved to have had a win until then."""
        Budget(time_limit, threads, progress, self._solver)  # checks them, also if there is nothing to search
        if not self._moves or not (before := self._positions[-2]).same_side(before.turn, self._seat):
            return None
        return mistake_in(
            before, self._moves[-1], time_limit=time_limit, threads=threads, progress=progress, solver=self._solver
        )

    def analyze(
        self,
        *,
        best_score: bool = False,
        time_limit: float | None = None,
        threads: int = 1,
        progress: Report | None = None,
    ) -> dict[Play, Solution]:
        """As `ddz.analyze` of the position: the outcomes are for the side to move."""
        return self._solver.analyze(
            self.position, best_score=best_score, time_limit=time_limit, threads=threads, progress=progress
        )

    def _ours(self, outcome: Outcome, seat: int) -> Outcome:
        """A seat's outcome, as it is for the person."""
        if outcome == Outcome.UNKNOWN or self.position.same_side(seat, self._seat):
            return outcome
        return Outcome.LOSS if outcome == Outcome.WIN else Outcome.WIN

    def __repr__(self) -> str:
        return f"ddz.sessions.PlayAlong({self.start!r}, seat={self._seat}, moves={list(map(str, self._moves))})"

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced("PlayAlong", self.start, self._seat, self.moves)


def _items(items: Sequence[Cards], name: str) -> Sequence[Cards]:
    """Text is a sequence too, but one of cards."""
    if not isinstance(items, list | tuple):
        raise wrong_type(name, Wanted.LIST, items)
    return items
