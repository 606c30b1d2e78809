"""Strategy trees: the winning side's answer to every defence.

With three hands one side moves twice running, so a defence and an answer are each a run of moves.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from ddz._policy.advice import shortest_within
from ddz._policy.budget import MOST_DEFENCES, Budget, ProgressMeter, given_or_new
from ddz._policy.errors import OutOfBudget
from ddz._policy.solving import SolveOptions, SolveResult
from ddz._solver.search import UNLIMITED, Report
from ddz._solver.solutions import Outcome, Solution
from ddz._solver.solver import Solver
from ddz._storage.values import Value
from ddz.analysis._errors import AnalysisReason
from ddz_core.base.arguments import flag, integer
from ddz_core.base.errors import Message
from ddz_core.game.position import Position
from ddz_core.plays.play import PASS, Play

# Nodes for making answers the quickest: for one search, for a whole tree, and the least that a call counts as.
_QUICK_ANSWER, _QUICK_TREE, _QUICK_CALL = 5_000, 300_000, 100
_NOT_FOUND = Solution(outcome=Outcome.UNKNOWN, move=None, nodes=0)

Moves = tuple[Play, ...]
Limit = Literal["time_limit", "size"]


@dataclass(frozen=True, kw_only=True, repr=False)
class Branch(Value):
    """Defences that have the same answer, and the same strategy after it."""

    __module__ = "ddz.analysis"

    defences: tuple[Moves, ...]
    answer: Moves
    ends_game: bool
    branches: tuple[Branch, ...]


@dataclass(frozen=True, kw_only=True, repr=False)
class Strategy(Value):
    """How the winning side wins. `outcome` says whether that is the side to move.

    `moves` lead up to the first defence, so there are none if the side to move loses. `stopped` names the limit that
    made `depth` less than was asked for. If the outcome is unknown, the tree is empty.
    """

    __module__ = "ddz.analysis"

    outcome: Outcome
    depth: int
    moves: Moves
    branches: tuple[Branch, ...]
    stopped: Limit | None


def strategy(
    position: Position,
    *,
    depth: int = 2,
    shortest: bool = False,
    best_score: bool = False,
    time_limit: float | None = None,
    threads: int = 1,
    progress: Report | None = None,
    solver: Solver | None = None,
) -> Strategy:
    """The winning side's answer to every defence, `depth` levels deep.

    Each is the quickest if a short search finds that, and with `shortest` always. With `best_score`, each keeps
    the best score first.

    At `time_limit`, in seconds for the whole call, or at 10,000 defences, the tree has the levels that are whole.
    `progress` is as for `ddz.solve`; once the outcome is known, its moves are the defences of the level in hand.
    With a `solver`, the searches use its table.
    """
    depth = integer(depth, "depth", 1, UNLIMITED)
    shortest = flag(shortest, "shortest")
    planner = Planner(
        SolveOptions(
            time_limit=time_limit, threads=threads, shortest=shortest, best_score=best_score, prefers_quick=True
        ),
        progress,
        solver,
    )
    return planner.strategy(planner.answer(position), depth)


def strategy_fields(tree: Strategy) -> dict[str, object] | None:
    """For `json.dumps` with `default=str`."""
    if tree.outcome == Outcome.UNKNOWN:
        return None
    return {"depth": tree.depth, "moves": tree.moves, "branches": _fields(tree.branches)}


def limit_note(tree: Strategy) -> Message | None:
    """Why a tree has fewer levels than were asked for."""
    if tree.stopped == "size":
        return AnalysisReason.TREE_TOO_LARGE(depth=tree.depth, level=tree.depth + 1, most=MOST_DEFENCES)
    return AnalysisReason.TREE_OUT_OF_TIME(depth=tree.depth) if tree.stopped else None


class _Node:
    """A position with the losing side to move, and for each defence its answer and what that leaves."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.answers: dict[Moves, tuple[Moves, _Node]] = {}


class Planner:
    """Builds a strategy a level at a time, so that a limit leaves the levels above whole."""

    def __init__(self, options: SolveOptions, progress: Report | None, solver: Solver | None = None) -> None:
        self._solver = given_or_new(solver)
        self._options = options
        self._meter = ProgressMeter(progress)
        self._quick_nodes = 0 if options.shortest else _QUICK_TREE

    def answer(self, position: Position) -> SolveResult:
        return self._ask(self._options, position)

    def _ask(self, options: SolveOptions, position: Position) -> SolveResult:
        answer = options.solve(self._solver, position, self._meter.report)
        self._meter.nodes += answer.best.nodes
        return answer

    def strategy(self, answer: SolveResult, depth: int) -> Strategy:
        """The tree that starts with the answer's move."""
        position, outcome, moves = answer.position, answer.best.outcome, Moves()
        if outcome == Outcome.UNKNOWN:
            return Strategy(outcome=outcome, depth=0, moves=(), branches=(), stopped="time_limit")
        root, done = _Node(position), 0
        stopped: Limit | None = None
        try:
            if outcome == Outcome.WIN and answer.best.move is not None:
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
                    stopped = "size"
                    break
                level = []
                for defence in defences:
                    self._meter.advance(len(level), len(defences))
                    level.append(self._meet(*defence))
                done += 1
        except OutOfBudget:
            stopped = "time_limit"
        depth = done if stopped else depth
        return Strategy(outcome=outcome, depth=depth, moves=moves, branches=_branches(root, done), stopped=stopped)

    def _meet(self, node: _Node, defence: Moves, position: Position) -> _Node:
        answer, after = self._reused(node, position) or self._winning_run(position)
        node.answers[defence] = answer, _Node(after)
        return node.answers[defence][1]

    def _reused(self, node: _Node, position: Position) -> tuple[Moves, Position] | None:
        """The answer to an earlier defence, if it wins here too, and no slower: like defences then share a line."""
        if self._options.shortest or self._options.best_score or _last_play(position):
            return None
        fewest = self._quickest(position).plays_to_win
        for answer in dict.fromkeys(answer for answer, left in node.answers.values() if not left.position.is_over):
            after = position
            for move in answer:
                if move not in after.legal_moves():
                    break
                after = after.after(move)
            else:
                if after.is_over:
                    return answer, after
                if self._solve(after).outcome == Outcome.LOSS:
                    plays = sum(move != PASS for move in answer)
                    if fewest is None or self._quickest(after).plays_to_win == fewest - plays:
                        return answer, after
        return None

    def _winning_run(self, position: Position) -> tuple[Moves, Position]:
        mover, moves = position.turn, []
        while not position.is_over and position.same_side(mover, position.turn):
            move = None if self._options.best_score else _last_play(position)  # a bomb first may be worth more
            move = move or self._quickest(position).move or self._solve(position).move
            assert move is not None
            moves.append(move)
            position = position.after(move)
        return tuple(moves), position

    def _quickest(self, position: Position) -> Solution:
        limit = self._options.time_limit
        if self._quick_nodes <= 0 or (limit is not None and self._meter.seconds >= limit):
            return _NOT_FOUND
        budget = Budget(None, 1, None, self._solver)
        found = shortest_within(position, budget, _QUICK_ANSWER, best_score=self._options.best_score)
        self._quick_nodes -= max(budget.meter.nodes, _QUICK_CALL)
        self._meter.nodes += budget.meter.nodes
        return found or _NOT_FOUND

    def _solve(self, position: Position) -> Solution:
        limit = self._options.time_limit
        if limit is not None:
            limit = max(min(limit, UNLIMITED) - self._meter.seconds, 0)
        answer = self._ask(replace(self._options, time_limit=limit, every_move=False, prefers_quick=False), position)
        if answer.is_cut_short:
            raise OutOfBudget
        return answer.best


def _last_play(position: Position) -> Play | None:
    hand = position.hands[position.turn]
    return next((move for move in position.legal_moves() if move.cards == hand), None)


def _runs(position: Position) -> Iterator[tuple[Moves, Position]]:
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
    return tuple(
        Branch(defences=tuple(defences), answer=answer, ends_game=ends_game, branches=below)
        for (answer, ends_game, below), defences in groups.items()
    )


def _fields(branches: tuple[Branch, ...]) -> list[dict[str, object]]:
    return [vars(branch) | {"branches": _fields(branch.branches)} for branch in branches]
