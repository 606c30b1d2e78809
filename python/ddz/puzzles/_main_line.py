"""A won position as a person meets it: at each turn the moves in a natural order, and which of them win.

On the main line the winner makes its most natural good moves, against the most testing defence. Only exact outcomes
and the natural order go into it, so it doesn't depend on how the solver searches.
"""

from collections.abc import Iterator
from itertools import islice
from math import inf
from operator import attrgetter, itemgetter
from typing import NamedTuple

from ddz._solver.search import Search
from ddz_core.bots.move_order import natural_order
from ddz_core.game.position import Position
from ddz_core.plays.play import Play


class LimitReached(Exception):
    """The search has no time or nodes left."""


def proof(search: Search, position: Position, needs_move: bool = False) -> tuple[bool, Play]:
    answer = search.prove(position, needs_move=needs_move)
    if answer is None:
        raise LimitReached
    return answer


def wins_with(search: Search, position: Position, move: Play) -> bool:
    after = position.after(move)
    return after.is_over or proof(search, after)[0] == position.same_side(position.turn, after.turn)


class Turn:
    """It solves a move only when it has to. Moves that differ only in their kickers count as one choice."""

    def __init__(self, search: Search, position: Position) -> None:
        self._search, self.position = search, position
        self._order = natural_order(position)
        self._wins: dict[int, bool] = {}

    @property
    def obvious_move(self) -> Play:
        return self._order[0][0]

    def _is_good(self, at: int) -> bool:
        if at not in self._wins:
            self._wins[at] = wins_with(self._search, self.position, self._order[at][0])
        return self._wins[at]

    def winning_moves(self) -> Iterator[Play]:
        return (move for at, (move, _) in enumerate(self._order) if self._is_good(at))

    def first_good(self) -> tuple[Play, int]:
        """Of a won position: the most natural move that wins, and how many choices fail before it."""
        last = len(self._order) - 1
        at = next((at for at in range(last) if self._is_good(at)), last)
        self._wins[at] = True
        return self._order[at][0], len({choice for _, choice in self._order[:at]})

    @property
    def has_a_choice(self) -> bool:
        return any(choice != self._order[0][1] for _, choice in self._order)

    def rival(self, good: Play) -> Play | None:
        """A winning move that is another choice than `good`."""
        own = next(choice for move, choice in self._order if move == good)
        others = ((at, move) for at, (move, choice) in enumerate(self._order) if choice != own)
        return next((move for at, move in others if self._is_good(at)), None)


BEAM_WIDTH = 4  # the lines that are followed at once
DEFENCES = 6  # the choices that are tried at a defender's turn, in the natural order


class Line(NamedTuple):
    position: Position  # at its end
    moves: tuple[Play, ...] = ()
    difficulty: int = 0
    only_moves: int = 0
    traps: int = 0
    oddness: int = 0  # how far down the natural order the defences lie, in all


def trap_points(failures: int) -> int:
    """For a turn at which that many more natural choices lose: 3 for one, 4 for two or three, 5 for up to seven."""
    return 2 + failures.bit_length() if failures else 0


def main_line(search: Search, first: Turn, too_hard: float = inf) -> Line:
    """It stops early at a line whose difficulty reaches `too_hard`, since the main line's is then no lower."""
    root = first.position
    side = [root.same_side(root.turn, seat) for seat in range(len(root.hands))]
    beam, finished = [_answered(Line(root), first)], []
    while beam:
        if (hardest := max(beam, key=attrgetter("difficulty"))).difficulty >= too_hard:
            return hardest
        finished += [line for line in beam if line.position.is_over]
        tests: dict[Position, tuple[tuple[int, int], Line, Turn]] = {}
        for line in (longer for each in beam if not each.position.is_over for longer in _defended(each, side)):
            known = tests.get(line.position)
            turn = known[2] if known else Turn(search, line.position)
            promise = -line.difficulty - trap_points(turn.first_good()[1]), line.oddness
            if not known or promise < known[0]:
                tests[line.position] = promise, line, turn
        beam = [_answered(line, turn) for _, line, turn in sorted(tests.values(), key=itemgetter(0))[:BEAM_WIDTH]]
    return min(finished, key=lambda line: (-line.difficulty, line.oddness))


def _answered(line: Line, turn: Turn) -> Line:
    move, failures = turn.first_good()
    after = line.position.after(move)
    # Nobody has to look for a move that goes out.
    is_only = not after.is_over and turn.has_a_choice and turn.rival(move) is None
    difficulty = line.difficulty + trap_points(failures) + is_only
    return Line(
        after, (*line.moves, move), difficulty, line.only_moves + is_only, line.traps + (failures > 0), line.oddness
    )


def _defended(line: Line, side: list[bool]) -> Iterator[Line]:
    """Each way for the line to go on until the winning side has the turn."""
    position, moves, difficulty, only_moves, traps, oddness = line
    if side[position.turn]:
        yield line
        return
    defences: dict[int, Play] = {}
    for move, choice in natural_order(position):
        defences.setdefault(choice, move)
    for place, move in enumerate(islice(defences.values(), DEFENCES)):
        longer = Line(position.after(move), (*moves, move), difficulty, only_moves, traps, oddness + place)
        yield from _defended(longer, side)
