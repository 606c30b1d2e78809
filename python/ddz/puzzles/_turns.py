"""One turn of a puzzle as a person meets it: the moves in a natural order, and which of them win."""

from collections.abc import Iterator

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

    def has_a_rival(self, good: Play) -> bool:
        """Whether another choice wins than that of `good`."""
        own = next(choice for move, choice in self._order if move == good)
        return any(choice != own and self._is_good(at) for at, (_, choice) in enumerate(self._order))
