"""Why a move wins or loses, in the request's language."""

from ddz._service.context import Answer, Context
from ddz._service.moves import move_fields
from ddz._service.rows import Row, position_of
from ddz.analysis._explain import Explanation, explain
from ddz_core.base.errors import Message
from ddz_core.plays.play import PASS, Play

_MARK = "\0"


def why(context: Context, row: Row, move: str) -> Answer:
    found = explain(
        position_of(row), move, time_limit=context.time_limit, progress=context.progress, solver=context.solver
    )
    return explanation_fields(context, found)


def explanation_fields(context: Context, found: Explanation) -> Answer:
    position = found.position
    seats = [(position.turn + at) % len(position.hands) for at in range(len(found.line))]
    return {
        "move": move_fields(found.move),
        "outcome": found.outcome,
        "refutation": found.refutation and {"seat": found.refuted_by} | move_fields(found.refutation),
        "better": found.better and move_fields(found.better),
        "line": [{"seat": seat} | move_fields(move) for seat, move in zip(seats, found.line, strict=True)],
        "reason": sentence(context, found.reason),
        "remarks": [sentence(context, remark) for remark in found.remarks],
    }


class _Marked:
    def __init__(self, play: Play) -> None:
        self._play = play

    def __str__(self) -> str:
        return f"{_MARK}{self._play}{_MARK}"


def sentence(context: Context, message: Message) -> Answer:
    """Its `parts` are words and plays in turn, for a page that draws the plays."""

    def shown(_name: str, value: object) -> object:
        return _Marked(value) if isinstance(value, Play) and value != PASS else value

    parts = context.language.message(message, shown=shown).split(_MARK)
    return {"reason": message.reason, "message": context.language.message(message), "parts": parts}
