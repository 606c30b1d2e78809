"""The solver's public calls."""

import threading
from collections import deque
from collections.abc import Callable
from typing import NoReturn

from ddz._solver.errors import SolverReason
from ddz._solver.goals import Goal, best_doublings, doublings_of_move, shortest_line
from ddz._solver.search import Estimate, Report, Search
from ddz._solver.solutions import PROVED_CHANCES, Outcome, Solution
from ddz_core.base.arguments import flag, integer, wrong_type
from ddz_core.eval.estimate import estimate as evaluate
from ddz_core.eval.weights_file import shipped_weights
from ddz_core.game.game import Game
from ddz_core.game.position import Position
from ddz_core.plays.play import Play
from ddz_core.search.engine import Engine
from ddz_core.search.goals import spring_of

_UNKNOWN, _OUTCOMES = Outcome.UNKNOWN, (Outcome.LOSS, Outcome.WIN)  # an enum's members are slow to look up
_FIRST_ROUND = 2_000  # the nodes that `analyze` gives each move before it comes back with four times as many


def position_and_game(given: Position | Game) -> tuple[Position, Game | None]:
    """The game is a copy, if one is given."""
    if isinstance(given, Position):
        return given, None
    if not isinstance(given, Game):
        raise wrong_type("position", SolverReason.WANTED_POSITION, given)
    game = given.copy()
    return game.position(), game


class Solver:
    """Solves positions on a table that it keeps, so that related positions cost less.

    The table starts small and grows to `memory_mb`. It is emptied when the rules change. A Solver does one
    call at a time: give each Python thread its own.
    """

    __module__ = "ddz"
    __slots__ = ("_engine", "_lock", "_memory_mb")

    def __init__(self, *, memory_mb: int = 256) -> None:
        self._memory_mb = integer(memory_mb, "memory_mb", 1, 2**30)
        self._engine = Engine(shipped_weights(), self._memory_mb << 20)
        self._lock = threading.Lock()

    @property
    def memory_mb(self) -> int:
        return self._memory_mb

    def __repr__(self) -> str:
        return f"ddz.Solver(memory_mb={self._memory_mb})"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Solver can't be pickled or copied: make a new one")

    def solve(
        self,
        position: Position | Game,
        *,
        shortest: bool = False,
        best_score: bool = False,
        time_limit: float | None = None,
        node_limit: int | None = None,
        threads: int = 1,
        progress: Report | None = None,
    ) -> Solution:
        """As `ddz.solve`."""
        position, game = position_and_game(position)
        shortest = shortest is not False and flag(shortest, "shortest")
        best_score = best_score is not False and flag(best_score, "best_score")
        search = Search(self._engine, time_limit, node_limit, threads, progress)
        search.root = search.subject = position
        with self._claimed():
            solution = _solution(search, position)
            if not (shortest or best_score) or solution.move is None:
                return solution
            search.subject, search.reported = None, Estimate(PROVED_CHANCES[solution.outcome], solution.move)
            return _refined(search, position, game, solution, shortest, best_score)

    def analyze(
        self,
        position: Position | Game,
        *,
        shortest: bool = False,
        best_score: bool = False,
        time_limit: float | None = None,
        node_limit: int | None = None,
        threads: int = 1,
        progress: Report | None = None,
    ) -> dict[Play, Solution]:
        """As `ddz.analyze`."""
        position, game = position_and_game(position)
        shortest, best_score = flag(shortest, "shortest"), flag(best_score, "best_score")
        search = Search(self._engine, time_limit, node_limit, threads, progress)
        with self._claimed():
            self._engine.use_rules_of(position)  # which refuses a finished game, though there is no move to search
            solutions = _solve_each_move(search, position)
            if shortest or best_score:
                for move, solution in solutions.items():
                    solutions[move] = _refined(search, position, game, solution, shortest, best_score, of_move=True)
        return solutions

    def _claimed(self) -> threading.Lock:
        if self._lock.locked():
            raise RuntimeError("this Solver is in the middle of another call; give each thread its own")
        return self._lock


# An emptied Solver. Setting up its caches takes as long as many a search.
_spare: deque[Solver] = deque(maxlen=1)


def _fresh_solver() -> Solver:
    try:
        return _spare.pop()
    except IndexError:
        return Solver()


def _put_aside(solver: Solver) -> None:
    solver._engine.start_afresh()
    _spare.append(solver)


def _solution(search: Search, position: Position) -> Solution:
    answer = search.prove(position, needs_move=True, holds_back=True)
    if answer is None:
        is_timed_out = search.has_proof_nodes_left
        estimate = search.estimate(position, search.nodes_to_estimate())
        if estimate.is_proved:
            answer = estimate.chance > 0.5, estimate.move
        elif is_timed_out:
            answer = search.prove(position, needs_move=True)  # in the time that is left
        if answer is None:
            return _unproved(estimate, search.nodes)
    return Solution(outcome=_OUTCOMES[answer[0]], move=answer[1], nodes=search.nodes)


def _unproved(estimate: Estimate, nodes: int) -> Solution:
    return Solution(outcome=_UNKNOWN, move=None, nodes=nodes, chance=estimate.chance, likely_move=estimate.move)


def _refined(
    search: Search,
    position: Position,
    game: Game | None,
    plain: Solution,
    shortest: bool,
    best_score: bool,
    of_move: bool = False,
) -> Solution:
    """Adds the best score, and then the quickest way to it, to a solution of `position` or of its move."""
    if plain.move is None:
        return plain
    move, nodes_before, wins = plain.move, search.nodes, plain.outcome == Outcome.WIN
    winner = next(seat for seat in range(3) if position.same_side(seat, position.turn) == wins)
    goal = Goal(winner, spring=0 if game is None else spring_of(game, winner))
    doublings = plays = None
    line: tuple[Play, ...] = ()
    if best_score and of_move:
        doublings = doublings_of_move(search, position, goal, move)
    elif best_score:
        doublings, move = best_doublings(search, position, goal, move)
    if shortest:
        is_fixed = of_move or (best_score and not wins)  # the loser's longest defence might give up points
        goal = goal._replace(doublings=doublings) if doublings else goal
        line, plays = shortest_line(search, position, goal, move if is_fixed else None)
        line = line or (move,)
    return Solution(
        outcome=plain.outcome,
        move=line[0] if line else move,
        nodes=plain.nodes + search.nodes - nodes_before,
        plays_to_win=plays,
        line=line,
        is_shortest=plays is not None,
        doublings=doublings,
    )


def _solve_each_move(search: Search, position: Position) -> dict[Play, Solution]:
    """The moves that a limit leaves unproved share the nodes of one estimate."""
    nodes = dict.fromkeys(position.legal_moves(), 0)
    wins = {move: True for move in nodes if move.cards == position.hands[position.turn]}
    search.count_moves = lambda: (len(wins), len(nodes))
    with search.holding_back():
        _prove_in_rounds(search, position, wins, nodes)
    solutions = {move: Solution(outcome=_OUTCOMES[won], move=move, nodes=nodes[move]) for move, won in wins.items()}
    last_node = search.nodes + search.nodes_to_estimate()
    for move in [move for move in nodes if move not in wins]:
        after, before = position.after(move), search.nodes
        chance, _, is_proved = search.estimate(after, (last_node - before) // (len(nodes) - len(solutions)))
        chance = chance if position.same_side(position.turn, after.turn) else 1 - chance
        spent = nodes[move] + search.nodes - before
        if is_proved:
            solutions[move] = Solution(outcome=_OUTCOMES[chance > 0.5], move=move, nodes=spent)
        else:
            solutions[move] = _unproved(Estimate(chance, move), spent)
    return {move: solutions[move] for move in nodes}


def _prove_in_rounds(search: Search, position: Position, wins: dict[Play, bool], nodes: dict[Play, int]) -> None:
    """Adds to `wins` and `nodes`. Under a limit, one hard move doesn't leave the easy ones unknown."""
    most = _FIRST_ROUND
    while len(wins) < len(nodes) and search.within_limits():
        for move in [move for move in nodes if move not in wins]:
            after, before = position.after(move), search.nodes
            if answer := search.prove(after, needs_move=False, most=most):
                wins[move] = answer[0] == position.same_side(position.turn, after.turn)
            nodes[move] += search.nodes - before
        most *= 4


def solve(
    position: Position | Game,
    *,
    shortest: bool = False,
    best_score: bool = False,
    time_limit: float | None = None,
    node_limit: int | None = None,
    threads: int = 1,
    progress: Report | None = None,
) -> Solution:
    """Whether the side to move wins with open hands, exactly, and with which move. It keeps no results.

    With `shortest`, the move is the quickest win, or the one that holds out longest, and the solution has the line.
    With `best_score`, the move keeps the best score, and the solution has its doublings; a Game counts a spring too.
    At `time_limit`, in seconds, or at `node_limit`, the outcome is unknown, and `chance` and `likely_move` are an
    estimate, made within that limit. `progress` is called with a `ddz.Progress` ten times a second, in the calling
    thread; if it raises, the search stops.
    """
    solver = _fresh_solver()
    try:
        return solver.solve(
            position,
            shortest=shortest,
            best_score=best_score,
            time_limit=time_limit,
            node_limit=node_limit,
            threads=threads,
            progress=progress,
        )
    finally:
        _put_aside(solver)


def prepared_solve(
    *,
    shortest: bool = False,
    best_score: bool = False,
    time_limit: float | None = None,
    node_limit: int | None = None,
    threads: int = 1,
    progress: Report | None = None,
) -> Callable[[Position | Game], Solution]:
    """`solve` with these options, node for node, for one thread. Its reports count no moves and estimate nothing.

    It checks the options once, which is a good part of the time of an easy position.
    """
    shortest, best_score = flag(shortest, "shortest"), flag(best_score, "best_score")
    engine = Solver()._engine
    search = Search(engine, time_limit, node_limit, threads, progress)
    search.count_moves = lambda: (0, 0)

    def solve_afresh(given: Position | Game) -> Solution:
        position, game = position_and_game(given)
        search.restart()
        try:
            solution = _solution(search, position)
            return (
                _refined(search, position, game, solution, shortest, best_score) if shortest or best_score else solution
            )
        finally:
            engine.start_afresh()

    return solve_afresh


def analyze(
    position: Position | Game,
    *,
    shortest: bool = False,
    best_score: bool = False,
    time_limit: float | None = None,
    node_limit: int | None = None,
    threads: int = 1,
    progress: Report | None = None,
) -> dict[Play, Solution]:
    """For each legal move, in action-id order, whether the side to move wins by making it.

    The options are those of `solve`, and the limits are for the whole call.
    """
    solver = _fresh_solver()
    try:
        return solver.analyze(
            position,
            shortest=shortest,
            best_score=best_score,
            time_limit=time_limit,
            node_limit=node_limit,
            threads=threads,
            progress=progress,
        )
    finally:
        _put_aside(solver)


def estimate(position: Position | Game) -> float:
    """The evaluator's guess, from 0 to 1, that the side to move wins with open hands. It doesn't search.

    It is exactly 0 or 1 only where the outcome is certain.
    """
    return evaluate(shipped_weights(), [position_and_game(position)[0]])[0]
