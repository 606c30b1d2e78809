"""`--tree`: the winning side's answer to every defence.

With three hands one side moves twice running, so a defence and an answer are each a run of moves.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import ddz
from ddz._i18n.language import Language
from ddz.cli.solve.answers import Answer, Question

MOST_DEFENCES = 10_000

Moves = tuple[ddz.Play, ...]


@dataclass
class _Node:
    """A position with the losing side to move, and for each defence its answer and what that leaves."""

    position: ddz.Position
    answers: dict[Moves, tuple[Moves, _Node]] = field(default_factory=dict)


@dataclass(frozen=True)
class Branch:
    """Defences that have the same answer, and the same strategy after it."""

    defences: tuple[Moves, ...]
    answer: Moves
    ends_game: bool
    branches: tuple[Branch, ...]


@dataclass(frozen=True)
class Strategy:
    moves: Moves  # up to the first defence; none if the side to move loses
    branches: tuple[Branch, ...]
    depth: int
    stopped: str | None  # why `depth` is less than was asked for
    after_moves: ddz.Position

    def fields(self) -> dict[str, object]:
        return {"depth": self.depth, "moves": self.moves, "branches": _fields(self.branches)}

    def lines(self, language: Language) -> Iterator[str]:
        position = self.after_moves
        players = len(position.hands)
        seats = [(position.turn + step) % players for step in range(players)]
        roles = {seat: language.role(seat, position.landlord, players) for seat in seats}
        if len(self.moves) > 1:
            yield f"{roles[seats[-1]]}: {language.advice(self.moves[-1])}"
        if self.branches:
            defenders = [roles.pop(seat) for seat in seats if position.same_side(seat, position.turn)]
            yield ""
            yield language.say("strategy", defenders=" / ".join(defenders), winners=" / ".join(roles.values()))
            yield from _lines(self.branches, language, "")


class _OutOfTime(Exception):
    pass


class Planner:
    """Builds a strategy a level at a time, so that a limit leaves the levels above whole."""

    def __init__(self, question: Question, progress: Callable[[ddz.Progress], object] | None) -> None:
        self._solver = ddz.Solver()
        self._question = question
        self._progress = progress
        self._started = time.perf_counter()

    def answer(self, position: ddz.Position) -> Answer:
        return self._question.ask(self._solver, position, self._progress)

    def strategy(self, answer: Answer, depth: int) -> Strategy:
        """For an answer whose outcome is known."""
        position, moves = answer.position, Moves()
        root, done, stopped = _Node(position), 0, None
        try:
            if answer.best.outcome == ddz.Outcome.WIN and answer.best.move is not None:
                moves = (answer.best.move,)
                root.position = position.after(answer.best.move)
                if not root.position.is_over and position.same_side(position.turn, root.position.turn):
                    more, root.position = self._winning_run(root.position)
                    moves += more
            level, size = [root], 0
            while done < depth and level:
                defences = []
                for node in level:
                    defences += [(node, *run) for run in _runs(node.position)]
                    if size + len(defences) > MOST_DEFENCES:
                        break
                size += len(defences)
                if size > MOST_DEFENCES:
                    stopped = f"level {done + 1} would take it past {MOST_DEFENCES:,} defences"
                    break
                level = [self._meet(*defence) for defence in defences]
                done += 1
        except _OutOfTime:
            stopped = "the time limit was reached"
        return Strategy(moves, _branches(root, done), done if stopped else depth, stopped, root.position)

    def _meet(self, node: _Node, defence: Moves, position: ddz.Position) -> _Node:
        answer, after = self._reused(node, position) or self._winning_run(position)
        node.answers[defence] = answer, _Node(after)
        return node.answers[defence][1]

    def _reused(self, node: _Node, position: ddz.Position) -> tuple[Moves, ddz.Position] | None:
        """The answer to an earlier defence, if it wins here too: like defences then share a line."""
        if self._question.shortest or _last_play(position):
            return None
        for answer in dict.fromkeys(answer for answer, left in node.answers.values() if not left.position.is_over):
            after = position
            for move in answer:
                if move not in after.legal_moves():
                    break
                after = after.after(move)
            else:
                if after.is_over or self._solve(after).outcome == ddz.Outcome.LOSS:
                    return answer, after
        return None

    def _winning_run(self, position: ddz.Position) -> tuple[Moves, ddz.Position]:
        mover, moves = position.turn, []
        while not position.is_over and position.same_side(mover, position.turn):
            move = _last_play(position) or self._solve(position).move
            assert move is not None
            moves.append(move)
            position = position.after(move)
        return tuple(moves), position

    def _solve(self, position: ddz.Position) -> ddz.Solution:
        limit = self._question.time_limit
        if limit is not None:
            limit = max(limit - (time.perf_counter() - self._started), 0)
        answer = replace(self._question, time_limit=limit, every_move=False).ask(self._solver, position, self._progress)
        if answer.is_cut_short:
            raise _OutOfTime
        return answer.best


def _last_play(position: ddz.Position) -> ddz.Play | None:
    hand = position.hands[position.turn]
    return next((move for move in position.legal_moves() if move.cards == hand), None)


def _runs(position: ddz.Position) -> Iterator[tuple[Moves, ddz.Position]]:
    """Each way for the losing side to move until it is the other's turn. None of them empties a hand."""
    for move in position.legal_moves():
        after = position.after(move)
        if position.same_side(position.turn, after.turn):
            yield from (((move, *more), end) for more, end in _runs(after))
        else:
            yield (move,), after


def _branches(node: _Node, depth: int) -> tuple[Branch, ...]:
    groups: dict[tuple[Moves, bool, tuple[Branch, ...]], list[Moves]] = {}
    for defence, (answer, left) in node.answers.items() if depth else ():
        groups.setdefault((answer, left.position.is_over, _branches(left, depth - 1)), []).append(defence)
    return tuple(Branch(tuple(defences), *shared) for shared, defences in groups.items())


def _fields(branches: tuple[Branch, ...]) -> list[dict[str, object]]:
    return [vars(branch) | {"branches": _fields(branch.branches)} for branch in branches]


def _lines(branches: tuple[Branch, ...], language: Language, indent: str) -> Iterator[str]:
    def run(moves: Moves) -> str:
        return " / ".join(map(language.cards, moves))

    for branch in branches:
        answer = language.say("and out", answer=run(branch.answer)) if branch.ends_game else run(branch.answer)
        yield indent + language.say("if", defences=language.items(map(run, branch.defences)), answer=answer)
        yield from _lines(branch.branches, language, indent + "    ")
