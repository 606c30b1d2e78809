"""Solved, graded and generated puzzles as the fields of JSON and the cells of CSV, which `read` reads back."""

from dataclasses import fields
from typing import NamedTuple

from ddz._formats.position_setup import Setup
from ddz._policy.solving import SolveOptions, SolveResult
from ddz._solver.search import Report
from ddz._solver.solutions import Outcome
from ddz._solver.solver import Solver
from ddz._storage.rule_names import rules_fields
from ddz._tables.blocks import Row
from ddz.puzzles._grades import Grade
from ddz.puzzles._read import Puzzle
from ddz.puzzles._rows import Fields
from ddz_core.game.position import Position
from ddz_core.plays.play import Play
from ddz_core.plays.rules import Rules


class SolvedRow(NamedTuple):
    row: Row
    name: str | None
    result: SolveResult

    def fields(self) -> dict[str, object]:
        """For `json.dumps` with `default=str`."""
        return {"line_number": self.row.line} | self.result.fields() | {"input": self.row.values}

    def cells(self) -> dict[str, object]:
        """By column, for any of `result_columns`."""
        best = self.result.best
        return {
            "line_number": self.row.line,
            "outcome": best.outcome,
            "move": best.move and str(best.move),
            "nodes": best.nodes,
            "plays_to_win": best.plays_to_win,
            "line": " ".join(map(str, best.line)),
            "is_shortest": best.is_shortest,
            "doublings": best.doublings,
            "winning_moves": " ".join(map(str, self.result.moves_with(Outcome.WIN))),
            "unknown_moves": " ".join(map(str, self.result.moves_with(Outcome.UNKNOWN))),
        }


def result_columns(options: SolveOptions) -> list[str]:
    return [
        *("line_number", "outcome", "move", "nodes"),
        *("plays_to_win", "line", "is_shortest") * options.shortest,
        *("doublings",) * options.best_score,
        *("winning_moves", "unknown_moves") * options.every_move,
    ]


def solve_row(row: Row, defaults: Setup, options: SolveOptions, progress: Report | None = None) -> SolvedRow:
    """A bad row raises. Each gets a new table, so that its result doesn't depend on which worker had which rows."""
    fields = Fields.of(row)
    return SolvedRow(row, fields.name, options.solve(Solver(), fields.position(defaults), progress))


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
