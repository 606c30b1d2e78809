"""Solved, graded and generated puzzles as the fields of JSON and the cells of CSV, which `read` reads back."""

from dataclasses import fields
from typing import NamedTuple

from ddz._policy.solving import SolveOptions, SolveResult
from ddz._shapes.declaring import fields_of
from ddz._shapes.positions import PositionJson, SolvedJson
from ddz._solver.solutions import Outcome
from ddz._tables.blocks import Row
from ddz.puzzles._grades import Grade
from ddz.puzzles._read import Puzzle
from ddz_core.game.position import Position
from ddz_core.plays.play import Play

ESTIMATE_COLUMNS = ("chance", "likely_move")


class SolvedRow(NamedTuple):
    row: Row
    name: str | None
    result: SolveResult

    def fields(self) -> dict[str, object]:
        return {"line_number": self.row.line} | fields_of(SolvedJson.of(self.result)) | {"input": self.row.values}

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
            "chance": best.chance,
            "likely_move": best.likely_move and str(best.likely_move),
        }


def result_columns(options: SolveOptions) -> list[str]:
    return [
        *("line_number", "outcome", "move", "nodes"),
        *("plays_to_win", "line", "is_shortest") * options.shortest,
        *("doublings",) * options.best_score,
        *("winning_moves", "unknown_moves") * options.every_move,
        *ESTIMATE_COLUMNS * (options.time_limit is not None),
    ]


GRADE_FIELDS = tuple(each.name for each in fields(Grade))


def graded_fields(position: Position, grade: Grade | None) -> dict[str, object]:
    setup = fields_of(PositionJson.of(position))
    return setup | ({} if grade is None else {name: getattr(grade, name) for name in GRADE_FIELDS})


def puzzle_fields(puzzle: Puzzle) -> dict[str, object]:
    return {"name": puzzle.name} | graded_fields(puzzle.position, puzzle.grade)


def puzzle_columns(position: Position) -> list[str]:
    return ["name", *graded_fields(position, None), "level", "move", "themes", "ideas"]


def cells_of(values: dict[str, object]) -> dict[str, object]:
    return {name: _cell(value, "," if name == "ban" else " ") for name, value in values.items()}


def _cell(value: object, between: str) -> object:
    if isinstance(value, tuple | list):
        return between.join(map(str, value))
    return str(value) if isinstance(value, Play) else value
