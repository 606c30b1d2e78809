"""Who wins a position with open hands, and by which move."""

from ddz._service.context import Answer, Context
from ddz._service.moves import move_fields
from ddz._service.rows import Row, note_fields, position_of
from ddz._solver.solutions import Solution
from ddz.analysis._solving import SolveOptions, quickest
from ddz_core.base.errors import Message
from ddz_core.game.position import Position


def solve(context: Context, row: Row, *, every_move: bool, shortest: bool, best_score: bool) -> Answer:
    notes: list[Message] = []
    options = SolveOptions(
        time_limit=context.time_limit, every_move=every_move, shortest=shortest, best_score=best_score
    )
    fields = options.solve(context.solver, position_of(row, notes), context.progress).fields()
    worded = note_fields(context, notes)
    return fields | {"notes": worded} if worded else fields


def hint(context: Context, row: Row, *, best_score: bool) -> Answer:
    position = position_of(row)
    best = best_move(context, position, best_score=best_score)
    return {"outcome": best.outcome, "best": best.move and move_fields(best.move), "doublings": best.doublings}


def best_move(context: Context, position: Position, *, best_score: bool = False) -> Solution:
    """The quickest win or the longest defence, if a short search finds that."""
    solver = context.solver
    best = solver.solve(position, best_score=best_score, time_limit=context.time_limit, progress=context.progress)
    if best.move is None:
        return best
    quick = quickest(solver, position, best_score=best_score)
    return best if quick.move is None else quick
