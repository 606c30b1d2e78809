"""Which side wins a game's every position with open cards, and so which moves lost a win."""

from collections.abc import Callable
from typing import NamedTuple

import ddz


class Verdict(NamedTuple):
    """On a move. `before` and `after` are the outcomes for the mover's side."""

    position: ddz.Position
    move: ddz.Play
    before: ddz.Outcome
    after: ddz.Outcome
    better: ddz.Play | None  # for a mistake, a move that kept the win, if there was time to find one

    @property
    def is_mistake(self) -> bool | None:
        """None if that is unknown."""
        if self.before == ddz.Outcome.LOSS or self.after == ddz.Outcome.WIN or len(self.position.legal_moves()) == 1:
            return False
        return None if ddz.Outcome.UNKNOWN in (self.before, self.after) else True


class Review(NamedTuple):
    positions: list[ddz.Position]  # from the first lead on: one more than there are moves
    landlord_wins: list[bool | None]  # for each of them; None where the solver ran out of time
    verdicts: list[Verdict]

    @property
    def is_cut_short(self) -> bool:
        return None in self.landlord_wins or any(each.is_mistake and not each.better for each in self.verdicts)


def review_of(game: ddz.Game, solve: Callable[[ddz.Position], ddz.Solution], show: Callable[[float], None]) -> Review:
    """It works from the end, where positions are easy, and asks `solve` only what doesn't follow from the rest.

    `show` is told what share of the positions is done.
    """
    if game.landlord is None:
        return Review([], [], [])
    moves, positions = game.moves, _positions(game)
    wins: list[bool | None] = [None] * len(positions)
    best: dict[int, ddz.Play | None] = {}  # a winning move, where the side to move is known to win

    def ask(at: int) -> None:
        solution = solve(positions[at])
        if solution.outcome != ddz.Outcome.UNKNOWN:
            wins[at] = (solution.outcome == ddz.Outcome.WIN) == _landlord_moves(positions[at])
            best[at] = solution.move if solution.outcome == ddz.Outcome.WIN else None

    def outcome(at: int, mover: int) -> ddz.Outcome:
        if wins[at] is None:
            return ddz.Outcome.UNKNOWN
        return ddz.Outcome.WIN if wins[at] == _landlord_moves(positions[mover]) else ddz.Outcome.LOSS

    def is_forced(at: int) -> bool:
        return len(positions[at].legal_moves()) == 1

    if game.is_over:
        wins[-1] = game.winner == game.landlord
    else:
        ask(len(moves))
    for at in reversed(range(len(moves))):
        show(1 - (at + 1) / len(positions))
        if is_forced(at) or outcome(at + 1, at) == ddz.Outcome.WIN:
            wins[at] = wins[at + 1]
        else:
            ask(at)

    verdicts = []
    for at, move in enumerate(moves):
        if wins[at + 1] is None and (is_forced(at) or outcome(at, at) == ddz.Outcome.LOSS or best.get(at) == move):
            wins[at + 1] = wins[at]
        before, after = outcome(at, at), outcome(at + 1, at)
        is_mistake = (before, after) == (ddz.Outcome.WIN, ddz.Outcome.LOSS)
        if is_mistake and at not in best:  # its win is known only from an earlier position
            ask(at)
        verdicts.append(Verdict(positions[at], move, before, after, best.get(at) if is_mistake else None))
    return Review(positions, wins, verdicts)


def _positions(game: ddz.Game) -> list[ddz.Position]:
    game = game.copy()
    positions = [game.position()]
    for _ in game.moves:
        game.undo()
        positions.append(game.position())
    return positions[::-1]


def _landlord_moves(position: ddz.Position) -> bool:
    return position.turn == position.landlord
