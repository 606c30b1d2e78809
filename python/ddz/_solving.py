"""The solver's public calls."""

import threading
from collections.abc import Callable

from ddz._search import Report, Search
from ddz._solutions import Outcome, Solution
from ddz._weights import evaluator
from ddz_core.arguments import integer, wrong_type
from ddz_core.errors import PositionError
from ddz_core.plays import Play
from ddz_core.position import Position
from ddz_core.search.engine import Engine

_FIRST_ROUND = 2_000  # the nodes that `analyze` gives each move before it comes back with four times as many


def _check(position: Position) -> None:
    if not isinstance(position, Position):
        raise wrong_type("position", "a ddz.Position", position)
    if position.is_over:
        raise PositionError(f"the game is over: seat {position.winner} has no cards left")


class Solver:
    """Solves positions on a table that it keeps, so that related positions cost less.

    The table starts small and grows to `memory_mb`. It is emptied when the rules change. A Solver does one
    call at a time: give each Python thread its own.
    """

    __module__ = "ddz"
    __slots__ = ("_engine", "_lock", "_memory_mb")

    def __init__(self, *, memory_mb: int = 256) -> None:
        self._memory_mb = integer(memory_mb, "memory_mb", 1, 2**30)
        self._engine = Engine(evaluator(), self._memory_mb << 20)
        self._lock = threading.Lock()

    @property
    def memory_mb(self) -> int:
        return self._memory_mb

    def __repr__(self) -> str:
        return f"ddz.Solver(memory_mb={self._memory_mb})"

    def solve(
        self,
        position: Position,
        *,
        time_limit: float | None = None,
        node_limit: int | None = None,
        threads: int = 1,
        progress: Report | None = None,
    ) -> Solution:
        """As `ddz.solve`."""
        _check(position)
        search = Search(self._engine, time_limit, node_limit, threads, progress)

        def count_moves() -> tuple[int, int]:
            total = len(position.legal_moves())
            return total - self._engine.open_moves, total

        with self._claimed():
            answer = search.prove(position, count_moves, needs_move=True)
        if answer is None:
            return Solution(outcome=Outcome.UNKNOWN, move=None, nodes=search.nodes)
        return Solution(outcome=Outcome.WIN if answer[0] else Outcome.LOSS, move=answer[1], nodes=search.nodes)

    def analyze(
        self,
        position: Position,
        *,
        time_limit: float | None = None,
        node_limit: int | None = None,
        threads: int = 1,
        progress: Report | None = None,
    ) -> dict[Play, Solution]:
        """As `ddz.analyze`."""
        _check(position)
        search = Search(self._engine, time_limit, node_limit, threads, progress)
        nodes = dict.fromkeys(position.legal_moves(), 0)
        wins: dict[Play, bool] = {}

        def count_moves() -> tuple[int, int]:
            return len(wins), len(nodes)

        # In rounds, so that under a limit one hard move doesn't leave the easy ones unknown.
        most = _FIRST_ROUND
        with self._claimed():
            while len(wins) < len(nodes) and search.within_limits():
                for move in [move for move in nodes if move not in wins]:
                    before = search.nodes
                    won = _move_wins(search, position, move, count_moves, most)
                    nodes[move] += search.nodes - before
                    if won is not None:
                        wins[move] = won
                    if not search.within_limits():
                        break
                most *= 4
        return {
            move: Solution(outcome=Outcome.WIN if wins[move] else Outcome.LOSS, move=move, nodes=count)
            if move in wins
            else Solution(outcome=Outcome.UNKNOWN, move=None, nodes=count)
            for move, count in nodes.items()
        }

    def _claimed(self) -> threading.Lock:
        if self._lock.locked():
            raise RuntimeError("this Solver is in the middle of another call; give each thread its own")
        return self._lock


def _move_wins(
    search: Search, position: Position, move: Play, count_moves: Callable[[], tuple[int, int]], most: int
) -> bool | None:
    after = position.after(move)
    if after.is_over:
        return True
    answer = search.prove(after, count_moves, needs_move=False, most=most)
    same_side = position.landlord not in (position.turn, after.turn)
    return None if answer is None else answer[0] == same_side


def solve(
    position: Position,
    *,
    time_limit: float | None = None,
    node_limit: int | None = None,
    threads: int = 1,
    progress: Report | None = None,
) -> Solution:
    """Whether the side to move wins with open hands, exactly, and with which move. It keeps nothing.

    At `time_limit`, in seconds, or at `node_limit`, the outcome is unknown. `progress` is called with a
    `ddz.Progress` ten times a second, in the calling thread; if it raises, the search stops.
    """
    return Solver().solve(position, time_limit=time_limit, node_limit=node_limit, threads=threads, progress=progress)


def analyze(
    position: Position,
    *,
    time_limit: float | None = None,
    node_limit: int | None = None,
    threads: int = 1,
    progress: Report | None = None,
) -> dict[Play, Solution]:
    """For each legal move, in action-id order, whether the side to move wins by making it.

    The options are those of `solve`, and the limits are for the whole call.
    """
    return Solver().analyze(position, time_limit=time_limit, node_limit=node_limit, threads=threads, progress=progress)


def estimate(position: Position) -> float:
    """The evaluator's guess, from 0 to 1, that the side to move wins with open hands. It doesn't search.

    It is exactly 0 or 1 only where the outcome is certain.
    """
    _check(position)
    return evaluator().estimate(position)
