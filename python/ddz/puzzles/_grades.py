"""`ddz.puzzles.grade`: how hard a win is for a person to find."""

from bisect import bisect_right
from dataclasses import dataclass

from ddz._solver.search import Report, Search
from ddz._solver.solutions import Outcome
from ddz._solver.solver import Solver, _position_of
from ddz._storage.values import Value
from ddz.puzzles._main_line import Line, main_line
from ddz.puzzles._themes import BY_NAME
from ddz.puzzles._turns import LimitReached, Turn, proof
from ddz_core.game.game import Game
from ddz_core.game.position import Position
from ddz_core.plays.play import Play

LEVEL_STARTS = (0, 5, 10, 16, 24)  # the least difficulty of each level
TOP_LEVEL = len(LEVEL_STARTS)


@dataclass(frozen=True, kw_only=True, repr=False)
class Grade(Value):
    """A level, and the facts behind it. Only a win has them: with any other `outcome` they are None or empty.

    The natural order of moves is the greedy bot's. Moves that differ only in their kickers count as one.
    """

    __module__ = "ddz.puzzles"

    outcome: Outcome
    level: int | None = None
    """From 1 to 5."""
    difficulty: int | None = None
    """The points of the winning side's turns on the `line`, from which the level follows."""
    move: Play | None = None
    """The most natural move that wins."""
    place: int | None = None
    """Where `move` stands in the natural order, from 1."""
    obvious_move: Play | None = None
    """The first in the natural order."""
    winning_moves: tuple[Play, ...] = ()
    """In the natural order, with each choice of kickers."""
    only_moves: int | None = None
    """The turns on the `line` with a choice and just one good move, which doesn't go out."""
    traps: int | None = None
    """The turns on the `line` at which the obvious move loses."""
    line: tuple[Play, ...] = ()
    """The main line: a whole game from `move` on, against the most testing defence that was found."""
    themes: tuple[str, ...] = ()
    """Those of `ddz.puzzles.THEMES` that every winning move shows."""


def grade(
    position: Position | Game,
    *,
    time_limit: float | None = None,
    node_limit: int | None = None,
    progress: Report | None = None,
) -> Grade:
    """How hard it is for a person to find the win of the side to move. The same position always gets the same grade.

    A lost position has no level. Nor has one that reaches `time_limit` or `node_limit`, whose outcome is unknown.
    `progress` is as for `ddz.solve`.
    """
    position, _ = _position_of(position)
    search = new_search(Solver(), time_limit, node_limit, progress)
    try:
        if not proof(search, position)[0]:
            return Grade(outcome=Outcome.LOSS)
        first = Turn(search, position)
        return grade_of(search, first, main_line(search, first))
    except LimitReached:
        return Grade(outcome=Outcome.UNKNOWN)


def new_search(
    solver: Solver, time_limit: float | None = None, node_limit: int | None = None, progress: Report | None = None
) -> Search:
    search = Search(solver._engine, time_limit, node_limit, 1, progress)
    search.count_moves = lambda: (0, 1)  # how many turns there are to solve is known only at the end
    return search


def grade_of(search: Search, first: Turn, line: Line) -> Grade:
    move, failures = first.first_good()
    winning = tuple(first.winning_moves())
    return Grade(
        outcome=Outcome.WIN,
        level=bisect_right(LEVEL_STARTS, line.difficulty),
        difficulty=line.difficulty,
        move=move,
        place=failures + 1,
        obvious_move=first.obvious_move,
        winning_moves=winning,
        only_moves=line.only_moves,
        traps=line.traps,
        line=line.moves,
        themes=tuple(
            name
            for name, theme in BY_NAME.items()
            if all(theme.is_shown(search, first.position, each) for each in winning)
        ),
    )
