"""The text for one row of a file. It is made in the workers, which leaves their parent little to do."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import ddz
from ddz._formats import csv_output
from ddz._formats.position_setup import Setup
from ddz._formats.printable import printable
from ddz._formats.rows import Row
from ddz._i18n.language import Language
from ddz.analysis._rules_note import rules_note
from ddz.analysis._solving import SolveOptions
from ddz.cli.solve.answers import answer_lines
from ddz.puzzles._solving import result_columns, solve_row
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

    def __call__(self, task: Task, checkpoint: Callable[[], None]) -> Result:
        line, values, fault, code = task
        try:
            solved = solve_row(Row(line, values, fault), self.flags, self.options, lambda _: checkpoint())
        except ddz.DdzError as error:
            return Result(line, fault=error.message)
        if self.format == "json":
            text = json.dumps(solved.fields(), default=str)
        elif self.format == "csv":
            text = self.csv_line(solved.row.values, solved.cells())
        else:
            language = Language(code)
            text = row_text(line, solved.name, solved.result.position, answer_lines(solved.result, language), language)
        return Result(line, text, solved.result.is_cut_short, rules_note(solved.result.position))

    def result_columns(self) -> list[str]:
        return result_columns(self.options)

    def csv_header(self) -> str:
        return csv_output.header(self.columns, self._added_columns(), self.is_for_terminal)

    def csv_line(self, values: dict[str, object], results: dict[str, object]) -> str:
        """A row's own `values`, and then its results."""
        others = {key: value for key, value in values.items() if key not in self.columns}
        added = results | {_OTHER_KEYS: others or None}
        cells = [*map(values.get, self.columns), *map(added.get, self._added_columns())]
        return csv_output.line(cells, self.is_for_terminal)

    def _added_columns(self) -> list[str]:
        return [_OTHER_KEYS] * self.has_other_keys + self.result_columns()


def row_text(line: int, name: str | None, position: ddz.Position, verdict: Iterable[str], language: Language) -> str:
    label = printable(name) if name else language.say("line {line}", line=line)
    hands = " / ".join(map(language.cards, position.hands))
    return f"{label}  {hands}  " + "\n".join(verdict)
