"""Which move a person is advised in a position with open hands. Every front end asks here.

In a won position it is the quickest win, and in a lost one the longest defence, as far as a fixed number of nodes can
tell. Otherwise it is the move that proved the outcome.
"""

from typing import Any

from ddz._policy.budget import Budget
from ddz._solver.search import Report
from ddz._solver.solutions import Outcome, Solution
from ddz._solver.solver import Solver
from ddz_core.base.arguments import flag
from ddz_core.game.game import Game
from ddz_core.game.position import Position
from ddz_core.plays.play import Play

QUICK_NODES = 20_000  # for the quickest win; any win will do, so it isn't worth a wait
HOLD_OUT_NODES = 1_000_000  # for the longest defence, which is all that a lost position has to offer

# Which of several equal moves the solver finds depends on what its table holds. So a position that this many nodes can
# prove gets a table of its own, and only a harder one draws on the caller's.
_NEW_TABLE_NODES = 100_000


def advised_move(
    position: Position | Game,
    *,
    shortest: bool = False,
    best_score: bool = False,
    time_limit: float | None = None,
    threads: int = 1,
    progress: Report | None = None,
    solver: Solver | None = None,
) -> Solution:
    """The outcome for the side to move, and the move to advise. The options are those of `ddz.solve`.

    The outcome and the best score are proved whatever that takes, and so is the length of the game with `shortest`.
    `time_limit` is for the whole call; at that limit, as in the reports, there is an estimate.
    """
    budget = Budget(time_limit, threads, progress, solver)
    budget.meter.passes_estimates = True
    return advised_within(
        position, budget, shortest=flag(shortest, "shortest"), best_score=flag(best_score, "best_score")
    )


def advised_within(
    position: Position | Game, budget: Budget, *, shortest: bool = False, best_score: bool = False
) -> Solution:
    """As `advised_move`. The solution's nodes are all that it took."""
    nodes_before = budget.meter.nodes
    table = budget.on_new_table()
    best = table.search(position, nodes=_NEW_TABLE_NODES, best_score=best_score)
    if not _is_proved(best, best_score):
        table, again = budget, budget.search(position, best_score=best_score)
        best = again if again.move is not None or (best.move is None and again.nodes > best.nodes) else best
    if _is_proved(best, best_score):
        must_hold_out = best.outcome == Outcome.LOSS and len(position.legal_moves()) > 1
        nodes = HOLD_OUT_NODES if must_hold_out else QUICK_NODES
        best = shortest_within(position, table, nodes, best_score=best_score) or best
        if shortest and not best.is_shortest:
            best = shortest_within(position, budget, None, best_score=best_score) or best
    fields: dict[str, Any] = vars(best) | {"nodes": budget.meter.nodes - nodes_before}
    return Solution(**fields)


def shortest_within(
    position: Position | Game, budget: Budget, nodes: int | None = QUICK_NODES, *, best_score: bool = False
) -> Solution | None:
    """The quickest win or the longest defence, if so many nodes find it."""
    found = budget.search(position, nodes=nodes, shortest=True, best_score=best_score)
    return found if found.is_shortest and _is_proved(found, best_score) else None


def winning_move(position: Position, budget: Budget) -> Play | None:
    """The advised move if the position is won, and None if it is lost."""
    proof = budget.solve(position)
    if proof.outcome == Outcome.LOSS:
        return None
    return advised_within(position, budget).move or proof.move


def _is_proved(solution: Solution, best_score: bool) -> bool:
    return solution.outcome != Outcome.UNKNOWN and not (best_score and solution.doublings is None)
