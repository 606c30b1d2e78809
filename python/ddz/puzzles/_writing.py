"""Generated and graded puzzles as the fields of JSON and the cells of CSV, which `read` reads back."""

from dataclasses import fields

from ddz._storage.rule_names import rules_fields
from ddz.puzzles._grades import Grade
from ddz.puzzles._read import Puzzle
from ddz_core.game.position import Position
from ddz_core.plays.play import Play
from ddz_core.plays.rules import Rules

GRADE_FIELDS = tuple(each.name for each in fields(Grade))
_POSITION_FIELDS = ("hands", "landlord", "turn", "last", "last_by")


def graded_fields(position: Position, grade: Grade | None) -> dict[str, object]:
    """For `json.dumps` with `default=str`."""
    setup = {name: getattr(position, name) for name in _POSITION_FIELDS} | rules_fields(position.rules)
    return setup | ({} if grade is None else {name: getattr(grade, name) for name in GRADE_FIELDS})


def puzzle_fields(puzzle: Puzzle) -> dict[str, object]:
    return {"name": puzzle.name} | graded_fields(puzzle.position, puzzle.grade)


def puzzle_columns(rules: Rules) -> list[str]:
    return ["name", *_POSITION_FIELDS, *rules_fields(rules), "level", "move", "themes"]


def cells_of(values: dict[str, object]) -> dict[str, object]:
    return {name: _cell(value, "," if name == "ban" else " ") for name, value in values.items()}


def _cell(value: object, between: str) -> object:
    if isinstance(value, tuple):
        return between.join(map(str, value))
    return str(value) if isinstance(value, Play) else value
