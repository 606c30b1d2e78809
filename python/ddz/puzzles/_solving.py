"""Solves a file's row, and gives the fields of its JSON and the cells of its CSV."""

from typing import NamedTuple

from ddz._formats.position_setup import Setup
from ddz._policy.solving import SolveOptions, SolveResult
from ddz._solver.search import Report
from ddz._solver.solutions import Outcome
from ddz._solver.solver import Solver
from ddz._tables.blocks import Row
from ddz.puzzles._rows import Fields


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
