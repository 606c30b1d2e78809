"""Moves followed from a position with open hands."""

from collections.abc import Sequence

from ddz._service.context import Answer, Context
from ddz._service.moves import legal_fields, move_fields
from ddz._service.errors import ServiceReason
from ddz._service.rows import Row, note_fields, position_of, row_of
from ddz.analysis._rules_note import rules_note
from ddz.sessions._play_along import PlayAlong
from ddz_core.base.errors import DdzError, IllegalPlayError


def follow(context: Context, row: Row, moves: Sequence[str], *, drop_misfits: bool) -> Answer:
    line = line_of(context, row, moves, drop_misfits=drop_misfits)
    return line_fields(line) | {
        "dropped": moves[len(line.moves) :],
        "notes": note_fields(context, list(filter(None, [rules_note(line.start)]))),
    }


def line_of(context: Context, row: Row, moves: Sequence[str], *, drop_misfits: bool = False) -> PlayAlong:
    line = PlayAlong(position_of(row), solver=context.solver)
    for number, move in enumerate(moves, 1):
        try:
            line.step(move)
        except DdzError as error:
            if drop_misfits and isinstance(error, IllegalPlayError):
                break
            raise error.within(ServiceReason.AT_MOVE, number=number) from None
    return line


def line_fields(line: PlayAlong) -> Answer:
    start, position = line.start, line.position
    seats = range(len(start.hands))
    return {
        "start": row_of(start),
        "moves": [{"seat": (start.turn + at) % len(seats)} | move_fields(move) for at, move in enumerate(line.moves)],
        "position": row_of(position),
        "to_beat": position.last and move_fields(position.last),
        "legal": [] if position.is_over else legal_fields(position.legal_moves()),
        "winner": position.winner,
        "sides": ["landlord" if position.same_side(seat, position.landlord) else "peasants" for seat in seats],
    }
