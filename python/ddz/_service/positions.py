"""Positions: reading one, following moves from it, and solving it."""

import io
import json
from collections.abc import Mapping, Sequence
from itertools import islice

from ddz._formats.file_reasons import FileReason
from ddz._formats.rule_names import rules_fields
from ddz._service.context import Answer, Context
from ddz._service.moves import legal_fields, move_fields
from ddz._service.reasons import ServiceReason
from ddz._solver.solutions import Solution
from ddz.analysis._rules_note import rules_note
from ddz.analysis._solving import SolveOptions, quickest
from ddz.puzzles._read import read
from ddz.puzzles._reasons import PuzzleReason
from ddz.sessions._play_along import PlayAlong
from ddz_core.base.errors import DdzError, IllegalPlayError, Message, PositionError
from ddz_core.game.position import Position
from ddz_core.game.reasons import PositionReason
from ddz_core.plays.hand import Hand
from ddz_core.plays.rules import Rules

Row = Mapping[str, object]  # as a line of a JSON Lines file has it


def position_of(row: Row, notes: list[Message] | None = None) -> Position:
    return _one_position(json.dumps(row), [] if notes is None else notes)


def rules_of(name: str, ban: Sequence[str]) -> Rules:
    return Rules.named(name).without(*ban)


def row_of(position: Position) -> Answer:
    names = ("hands", "landlord", "turn", "last", "last_by")
    return {name: getattr(position, name) for name in names} | rules_fields(position.rules)


def solve(context: Context, row: Row, *, every_move: bool, shortest: bool, best_score: bool) -> Answer:
    notes: list[Message] = []
    options = SolveOptions(
        time_limit=context.time_limit, every_move=every_move, shortest=shortest, best_score=best_score
    )
    fields = options.solve(context.solver, position_of(row, notes), context.progress).fields()
    worded = _worded(context, notes)
    return fields | {"notes": worded} if worded else fields


def read_position(context: Context, text: str, rules: Rules) -> Answer:
    """Text in any format of a file of puzzles. If three hands name no landlord, the first is taken for it."""
    notes: list[Message] = []
    try:
        position = _one_position(text, notes, rules)
    except PositionError as error:
        if error.reason != PositionReason.LANDLORD_NEEDED:
            raise
        notes = [ServiceReason.FIRST_IS_LANDLORD()]
        position = _one_position(text, notes, rules, landlord=0)
    return {"position": row_of(position), "notes": _worded(context, notes)}


def read_cards(text: str) -> Answer:
    return {"cards": Hand(text)}


def follow(context: Context, row: Row, moves: Sequence[str], *, drop_misfits: bool) -> Answer:
    line = line_of(context, row, moves, drop_misfits=drop_misfits)
    return line_fields(line) | {
        "dropped": moves[len(line.moves) :],
        "notes": _worded(context, list(filter(None, [rules_note(line.start)]))),
    }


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


def _one_position(
    text: str, notes: list[Message], rules: Rules | str = "house", landlord: int | None = None
) -> Position:
    try:
        puzzles = list(islice(read(io.StringIO(text), rules=rules, landlord=landlord, on_note=notes.append), 2))
    except DdzError as error:
        raise type(error)(without_file(error.message)) from None
    if len(puzzles) != 1:
        raise PositionError((ServiceReason.SEVERAL_POSITIONS if puzzles else ServiceReason.NO_POSITION)())
    return puzzles[0].position


def without_file(message: Message) -> Message:
    """Less the name of the file, since there is none."""
    while message.reason in (FileReason.IN_FILE, FileReason.AT_FILE_LINE):
        message = message.values["cause"]
    return message


def _worded(context: Context, notes: list[Message]) -> list[Answer]:
    """A row may carry any other keys, so those need no note."""
    kept = [without_file(note) for note in notes if note.reason != PuzzleReason.CARRIED_COLUMNS]
    return [{"reason": note.reason, "message": context.language.message(note)} for note in kept]
