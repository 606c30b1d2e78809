"""Answers one row of a file. This runs in the workers, which leaves their parent little but reading and writing."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import ddz
from ddz._formats import csv_output
from ddz._formats.text import printable
from ddz._i18n.language import Language
from ddz.analysis._answers import Answer, Question
from ddz.cli.options import Setup
from ddz.cli.solve.answers import answer_lines, standard_note
from ddz.puzzles._rows import Puzzle

Format = Literal["text", "json", "csv"]

# A Row's fields, and a language's code. Built-in types pickle several times as fast as others.
Task = tuple[int, dict[str, object], str | None, str]

_OTHER_KEYS = "other_input"


class Result(NamedTuple):
    line: int
    text: str  # for standard output; for a bad row, the cause
    is_bad: bool = False
    is_cut_short: bool = False
    note: str | None = None


@dataclass(frozen=True)
class RowSolver:
    flags: Setup
    question: Question
    format: Format
    columns: tuple[str, ...] = ()  # those that CSV carries
    has_other_keys: bool = False  # whether a row may have more

    def __call__(self, task: Task, heed: Callable[[], None]) -> Result:
        line, values, fault, language = task
        if fault is not None:
            return Result(line, fault, is_bad=True)
        try:
            puzzle = Puzzle.of(values)
            position = puzzle.position(self.flags)
        except ddz.DdzError as error:
            return Result(line, str(error), is_bad=True)
        # On a new table, so that the answer doesn't depend on which worker had which rows.
        answer = self.question.ask(ddz.Solver(), position, lambda _: heed())
        if self.format == "json":
            text = json.dumps({"line_number": line} | answer.fields() | {"input": values}, default=str)
        elif self.format == "csv":
            text = self._csv_line(line, values, answer)
        else:
            text = _text(line, puzzle, answer, Language(language))
        return Result(line, text, False, answer.is_cut_short, standard_note(position))

    def csv_header(self) -> str:
        return csv_output.header(self.columns, self._result_columns())

    def _result_columns(self) -> list[str]:
        return [
            *[_OTHER_KEYS] * self.has_other_keys,
            *("line_number", "outcome", "move", "nodes"),
            *("plays_to_win", "line", "is_shortest") * self.question.shortest,
            *("winning_moves", "unknown_moves") * self.question.every_move,
        ]

    def _csv_line(self, line: int, values: dict[str, object], answer: Answer) -> str:
        best = answer.best
        results = {
            _OTHER_KEYS: {key: value for key, value in values.items() if key not in self.columns} or None,
            "line_number": line,
            "outcome": best.outcome,
            "move": best.move and str(best.move),
            "nodes": best.nodes,
            "plays_to_win": best.plays_to_win,
            "line": " ".join(map(str, best.line)),
            "is_shortest": best.is_shortest,
            "winning_moves": " ".join(map(str, answer.moves_with(ddz.Outcome.WIN))),
            "unknown_moves": " ".join(map(str, answer.moves_with(ddz.Outcome.UNKNOWN))),
        }
        return csv_output.line([*map(values.get, self.columns), *map(results.get, self._result_columns())])


def _text(line: int, puzzle: Puzzle, answer: Answer, language: Language) -> str:
    label = printable(puzzle.name) if puzzle.name else language.say("row", line=line)
    hands = " / ".join(map(language.cards, answer.position.hands))
    return f"{label}  {hands}  " + "\n".join(answer_lines(answer, language))
