"""`ddz.puzzles.grade`: how hard a win is for a person to find, and which ideas that players know by name it has."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from ddz._policy.budget import Budget
from ddz._solver.search import Report, Search
from ddz._solver.solutions import Outcome
from ddz._solver.solver import Solver, position_and_game
from ddz._storage.values import Value
from ddz.analysis._ideas import ideas_of_win
from ddz.puzzles._main_line import LimitReached, Line, Turn, main_line, proof, wins_with
from ddz_core.base.enums import LETTERS, Kind
from ddz_core.game.game import Game
from ddz_core.game.position import Position
from ddz_core.plays.hand import Hand
from ddz_core.plays.legal import legal_moves
from ddz_core.plays.play import PASS, Play
from ddz_core.plays.rules import Rules


class Theme(NamedTuple):
    fits: Callable[[Position, Play], bool]  # all that can be told without a search
    kind: Kind | None = None  # that the mover holds and breaks up
    holdings: tuple[str, ...] = ()  # the shortest plays of that kind
    replies: float = 0  # the share of deals that get a foe's play to beat
    needs_partner: bool = False  # who is next, and whose pass would lose

    def is_shown(self, search: Search, position: Position, winning_move: Play) -> bool:
        return self.fits(position, winning_move) and not (
            self.needs_partner and wins_with(search, position.after(winning_move), PASS)
        )


@lru_cache(maxsize=64)
def _held(hand: Hand, kind: Kind, rules: Rules) -> list[Hand]:
    return [play.cards for play in legal_moves(hand, rules=rules) if play.kind == kind]


def _takes_part_of_a_bomb(position: Position, move: Play) -> bool:
    bombs, played = _held(position.hands[position.turn], Kind.BOMB, position.rules), move.cards
    return any(bomb not in played and not set(bomb).isdisjoint(played) for bomb in bombs)


def _leaves_no_straight(position: Position, move: Play) -> bool:
    held, played = _held(position.hands[position.turn], Kind.STRAIGHT, position.rules), move.cards
    rest = position.hands[position.turn] - played
    return bool(held) and not any(straight in rest or straight in played for straight in held)


def _passes_on_a_foe(position: Position, move: Play) -> bool:
    if move != PASS or position.last_by is None:
        return False
    return not position.same_side(position.turn, position.last_by) and len(position.legal_moves()) > 1


def _leads_to_the_partner(position: Position, move: Play) -> bool:
    after = position.after(move)
    return position.last is None and not after.is_over and position.same_side(position.turn, after.turn)


BY_NAME = {
    "break_bomb": Theme(_takes_part_of_a_bomb, Kind.BOMB, tuple(4 * letter for letter in LETTERS[:13]), replies=0.5),
    "break_straight": Theme(_leaves_no_straight, Kind.STRAIGHT, tuple(LETTERS[low : low + 5] for low in range(8))),
    "pass": Theme(_passes_on_a_foe, replies=1),
    "feed_partner": Theme(_leads_to_the_partner, needs_partner=True),
}
THEMES = tuple(BY_NAME)


TABLE_MB = 16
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
    ideas: tuple[str, ...] = ()
    """Those of `ddz.analysis.IDEAS` that are proved of `move`, the main one first. `ddz.explain` puts them in words."""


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
    position, _ = position_and_game(position)
    search = new_search(Solver(), time_limit, node_limit, progress)
    try:
        if not proof(search, position)[0]:
            return Grade(outcome=Outcome.LOSS)
        first = Turn(search, position)
        return with_ideas(grade_of(search, first, main_line(search, first)), position)
    except LimitReached:
        return Grade(outcome=Outcome.UNKNOWN)


def new_search(
    solver: Solver, time_limit: float | None = None, node_limit: int | None = None, progress: Report | None = None
) -> Search:
    search = Search(solver._engine, time_limit, node_limit, 1, progress)
    search.count_moves = lambda: (0, 1)  # how many turns there are to solve is known only at the end
    return search


def idea_names(position: Position, winning_move: Play, solver: Solver, only: str | None = None) -> tuple[str, ...]:
    """With `only`, they are empty unless that is among them."""
    ideas = ideas_of_win(position, winning_move, Budget(None, 1, None, solver), only=only)
    return tuple(idea.reason.value for idea in ideas)


def with_ideas(facts: Grade, position: Position) -> Grade:
    """Their proofs have a fixed number of nodes, so they get a table of their own, to be the same each time."""
    assert facts.move is not None
    return replace(facts, ideas=idea_names(position, facts.move, Solver(memory_mb=TABLE_MB)))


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
