"""A position as it comes in, from a row or any text, and as it goes out."""

import io
import json
from collections.abc import Mapping, Sequence
from itertools import islice

from ddz._formats.file_reasons import FileReason
from ddz._formats.rule_names import rules_fields
from ddz._service.context import Answer, Context
from ddz._service.errors import ServiceReason
from ddz.puzzles._read import read
from ddz.puzzles._reasons import PuzzleReason
from ddz_core.base.errors import DdzError, Message, PositionError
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
    return {"position": row_of(position), "notes": note_fields(context, notes)}


def read_cards(text: str) -> Answer:
    return {"cards": Hand(text)}


def without_file(message: Message) -> Message:
    """Less the name of the file, since there is none."""
    while message.reason in (FileReason.IN_FILE, FileReason.AT_FILE_LINE):
        message = message.values["cause"]
    return message


def note_fields(context: Context, notes: list[Message]) -> list[Answer]:
    """A row may carry any other keys, so those need no note."""
    kept = [without_file(note) for note in notes if note.reason != PuzzleReason.CARRIED_COLUMNS]
    return [{"reason": note.reason, "message": context.language.message(note)} for note in kept]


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
