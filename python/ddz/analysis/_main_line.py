"""One game from a solved position, as people would play it: the winner hurries, and the loser resists.

It ends in a run: plays that empty a hand without ever giving up the lead, since only the last can be beaten.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ddz._policy.advice import QUICK_NODES
from ddz._policy.budget import Budget
from ddz._solver.solutions import Outcome
from ddz.analysis._run_outs import foes_can_beat, naturalness, run_out_of
from ddz_core.base.enums import Kind
from ddz_core.game.position import Position
from ddz_core.plays.fewest_plays import fewest_plays
from ddz_core.plays.play import PASS, Play

# Nodes that go on making a line quick and natural: for one candidate, and for a whole line. Neither decides who wins.
_TRY_NODES, _LINE_NODES = 3_000, 100_000
_MOST_CANDIDATES = 8


class Step(NamedTuple):
    position: Position
    move: Play

    @property
    def seat(self) -> int:
        return self.position.turn


class MainLine(NamedTuple):
    """The last of the `steps` begins the `run`, with which its player goes out."""

    steps: tuple[Step, ...]
    run: tuple[Play, ...]

    @property
    def winner(self) -> int:
        return self.steps[-1].seat

    def plan(self, start: int = 0) -> tuple[Play, ...]:
        """The winner's plays from that step on, which are its whole hand."""
        steps = self.steps[start:-1]
        return *(step.move for step in steps if step.seat == self.winner and step.move != PASS), *self.run

    def wins_trick(self, at: int) -> bool:
        """Whether all the others pass on that step's play, so that its player leads."""
        if at == len(self.steps) - 1:
            return len(self.run) > 1
        replies = self.steps[at + 1 : at + len(self.steps[at].position.hands)]
        return self.steps[at].move != PASS and all(step.move == PASS for step in replies)

    def regains(self, seat: int) -> tuple[Play, ...]:
        """The plays with which a seat takes a trick from the other side."""
        return tuple(
            step.move
            for at, step in enumerate(self.steps)
            if step.seat == seat and _faces_a_foe(step.position) and self.wins_trick(at)
        )


def _faces_a_foe(position: Position) -> bool:
    return position.last_by is not None and not position.same_side(position.turn, position.last_by)


def main_line(position: Position, move: Play, wins: bool, budget: Budget) -> MainLine:
    """The line after a move that is known to win, or to lose. No move of the winning side gives the win away."""
    mover, after = position.turn, position.after(move)
    steps = [Step(position, move)]
    if after.is_over:
        return MainLine(tuple(steps), (move,))
    if wins and move != PASS and not foes_can_beat(position, mover, move):
        hand = after.hands[mover]
        if rest := run_out_of(hand, None, position.rules, partial(foes_can_beat, position, mover)):
            return MainLine(tuple(steps), (move, *rest))
    chooser, position = _Chooser(budget), after
    while True:
        budget.check()
        seat = position.turn
        is_winning = position.same_side(seat, mover) == wins
        can_be_beaten = partial(foes_can_beat, position, seat)
        if is_winning and (run := run_out_of(position.hands[seat], position.last, position.rules, can_be_beaten)):
            return MainLine((*steps, Step(position, run[0])), run)
        steps.append(Step(position, chooser.move(position, is_winning)))
        position = position.after(steps[-1].move)


class _Chooser:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._until = budget.meter.nodes + _LINE_NODES
        self._nodes = QUICK_NODES

    def move(self, position: Position, is_winning: bool) -> Play:
        """The most natural of the quickest wins, or of the longest defences, as far as short searches can tell."""
        candidates = _natural_order(position)
        if len(candidates) == 1:
            return candidates[0]
        if self._budget.meter.nodes < self._until:
            best = self._budget.try_to_solve(position, self._nodes, shortest=True)
            self._nodes = _TRY_NODES
            if best.move is not None and best.plays_to_win is not None:
                for move, after, outcome in self._tries(position, candidates, is_winning):
                    found = self._budget.try_to_solve(after, _TRY_NODES, shortest=True)
                    plays = best.plays_to_win - (is_winning and move != PASS)
                    if (found.outcome, found.plays_to_win) == (outcome, plays):
                        return move
                return best.move
        if not is_winning:
            return candidates[0]
        for move, after, outcome in self._tries(position, candidates, is_winning):
            if self._budget.try_to_solve(after, _TRY_NODES).outcome == outcome:
                return move
        return self._budget.solve(position).move or PASS

    def _tries(
        self, position: Position, candidates: list[Play], is_winning: bool
    ) -> Iterator[tuple[Play, Position, Outcome]]:
        """Moves, each with what it leaves, and the outcome there if the same side still wins."""
        for move in candidates[:_MOST_CANDIDATES]:
            after = position.after(move)
            keeps_side = position.same_side(position.turn, after.turn)
            yield move, after, Outcome.WIN if keeps_side == is_winning else Outcome.LOSS


def _natural_order(position: Position) -> list[Play]:
    """One passes on a partner's play first, and on a foe's last."""
    hand, moves = position.hands[position.turn], position.legal_moves()
    plays = sorted((move for move in moves if move != PASS), key=lambda play: naturalness(hand, play, position.rules))
    if position.last is None:
        return plays
    return [*plays, PASS] if _faces_a_foe(position) else [PASS, *plays]


def natural_split(position: Position, seat: int) -> tuple[Play, ...]:
    """As a player would see the hand, and so with its bombs whole."""
    return tuple(fewest_plays(position.hands[seat], rules=position.rules.without(Kind.FOUR_SINGLES, Kind.FOUR_PAIRS)))
