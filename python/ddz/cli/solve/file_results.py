"""Answers one row of a file. This runs in the workers, which leaves their parent little but reading and writing."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import ddz
from ddz._formats import csv_output
from ddz._formats.printable import printable
from ddz._formats.rows import Row
from ddz._i18n.language import Language
from ddz.analysis._rules_note import rules_note
from ddz.analysis._solving import SolveOptions, SolveResult
from ddz.cli.options import Setup
from ddz.cli.solve.answers import answer_lines
from ddz.puzzles._rows import Defaults, Fields
from ddz_core.base.errors import Message

Format = Literal["text", "json", "csv"]

# A Row's fields, and a language's code. Built-in types pickle several times as fast as others.
Task = tuple[int, dict[str, object], Message | None, str]

_OTHER_KEYS = "other_input"


class Result(NamedTuple):
    line: int
    text: str = ""
    is_cut_short: bool = False
    note: Message | None = None
    fault: Message | None = None  # why a bad row has no text


@dataclass(frozen=True)
class RowSolver:
    flags: Setup
    options: SolveOptions
    format: Format
    columns: tuple[str, ...] = ()  # those that CSV carries
    has_other_keys: bool = False  # whether a row may have more
    is_for_terminal: bool = False

    @cached_property
    def _defaults(self) -> Defaults:
        flags = self.flags
        return Defaults(flags.rules, flags.landlord, flags.turn, flags.last, flags.last_by)

    def __call__(self, task: Task, checkpoint: Callable[[], None]) -> Result:
        line, values, fault, language = task
        try:
            fields = Fields.of(Row(line, values, fault))
            position = fields.position(self._defaults)
        except ddz.DdzError as error:
            return Result(line, fault=error.message)
        # On a new table, so that the answer doesn't depend on which worker had which rows.
        answer = self.options.solve(ddz.Solver(), position, lambda _: checkpoint())
        if self.format == "json":
            text = json.dumps({"line_number": line} | answer.fields() | {"input": values}, default=str)
        elif self.format == "csv":
            text = self._csv_line(line, values, answer)
        else:
            text = _text(line, fields.name, answer, Language(language))
        return Result(line, text, answer.is_cut_short, rules_note(position))

    def csv_header(self) -> str:
        return csv_output.header(self.columns, self._result_columns(), self.is_for_terminal)

    def _result_columns(self) -> list[str]:
        return [
            *[_OTHER_KEYS] * self.has_other_keys,
            *("line_number", "outcome", "move", "nodes"),
            *("plays_to_win", "line", "is_shortest") * self.options.shortest,
            *("doublings",) * self.options.best_score,
            *("winning_moves", "unknown_moves") * self.options.every_move,
        ]

    def _csv_line(self, line: int, values: dict[str, object], answer: SolveResult) -> str:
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
            "doublings": best.doublings,
            "winning_moves": " ".join(map(str, answer.moves_with(ddz.Outcome.WIN))),
            "unknown_moves": " ".join(map(str, answer.moves_with(ddz.Outcome.UNKNOWN))),
        }
        cells = [*map(values.get, self.columns), *map(results.get, self._result_columns())]
        return csv_output.line(cells, self.is_for_terminal)


def _text(line: int, name: str | None, answer: SolveResult, language: Language) -> str:
    label = printable(name) if name else language.say("line {line}", line=line)
    hands = " / ".join(map(language.cards, answer.position.hands))
    return f"{label}  {hands}  " + "\n".join(answer_lines(answer, language))
