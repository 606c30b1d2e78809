"""Generated puzzles, in which the person has the seat that moves first and the solver has the others."""

from collections.abc import Sequence
from time import perf_counter
from typing import Any

from ddz._service.context import Answer, Context
from ddz._service.lines import line_fields, line_of
from ddz._service.errors import ServiceReason
from ddz._service.rows import Row, row_of
from ddz._service.positions import best_move
from ddz._solver.solutions import Outcome, Progress
from ddz.puzzles._generate import generate
from ddz_core.base.errors import DdzError, IllegalPlayError
from ddz_core.game.position import Position
from ddz_core.plays.play import Play
from ddz_core.plays.rules import Rules


def puzzle(context: Context, *, level: int, cards: int, players: int, seed: int, rules: Rules) -> Answer:
    """Its first move wins under every preset, so nobody is marked wrong for playing by their own table's rules."""
    started = perf_counter()

    def report(_made: int) -> None:
        context.progress(Progress(seconds=perf_counter() - started, nodes=0, moves_done=0, moves_total=0))

    request: dict[str, Any] = {"level": level, "cards": cards, "players": players, "seed": seed, "rules": rules}
    for found in generate(1, any_rules=True, time_limit=context.time_limit, progress=report, **request):
        return {"position": row_of(found.position)}
    raise DdzError(ServiceReason.OUT_OF_TIME(seconds=context.time_limit))


def attempt(context: Context, row: Row, moves: Sequence[str], move: str) -> Answer:
    """A move that keeps the win is made and answered. Any other leaves the line as it was."""
    line = line_of(context, row, moves)
    if line.position.turn != line.seat and not line.position.is_over:
        raise IllegalPlayError(ServiceReason.NOT_YOUR_TURN())
    line.step(move)
    outcome = Outcome.WIN
    while not (position := line.position).is_over and position.turn != line.seat:
        wins, reply = _proved(context, position)
        if wins != position.same_side(position.turn, line.seat):
            outcome = Outcome.LOSS
            line.undo()
            break
        line.step(reply)
    return {"outcome": outcome, "line": line_fields(line)}


def _proved(context: Context, position: Position) -> tuple[bool, Play]:
    best = best_move(context, position)
    if best.move is None:
        raise DdzError(ServiceReason.OUT_OF_TIME(seconds=context.time_limit))
    return best.outcome == Outcome.WIN, best.move
