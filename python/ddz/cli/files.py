"""`ddz solve --file` and `ddz grade --file`: a result for each row of a file."""

import io
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from itertools import chain, groupby
from typing import Literal, NamedTuple

import ddz
from ddz._i18n.language import Language
from ddz._parallel.ordered_map import as_they_arrive
from ddz._policy.rule_choice import RuleChoice, one_if_alike, shared_time
from ddz._policy.solving import Setup, SolveOptions
from ddz._shapes.declaring import printed
from ddz._solver.search import Report
from ddz._storage.rule_names import rules_fields
from ddz._tables import csv_output
from ddz._tables.blocks import Row
from ddz._tables.csv_output import BYTE_ORDER_MARK
from ddz.cli import BAD_INPUT, LIMIT_REACHED
from ddz.cli.grade import grade_lines
from ddz.cli.messages import as_error, as_note, follow, say, say_count, spoken
from ddz.cli.solve import answer_lines
from ddz.cli.terminal.progress import ProgressBar
from ddz.cli.workers import ordered_map
from ddz.puzzles import grade
from ddz.puzzles._errors import PuzzleReason
from ddz.puzzles._files import RowFile
from ddz.puzzles._results import ESTIMATE_COLUMNS, GRADE_FIELDS, SolvedRow, cells_of, graded_fields, result_columns
from ddz.puzzles._rows import Fields
from ddz_core.base.errors import Message, printable

Format = Literal["text", "json", "csv"]

# A Row's fields, and a language's code. Built-in types pickle several times as fast as others.
Task = tuple[int, dict[str, object], Message | None, str]

_OTHER_KEYS = "other_input"
_RULES_USED = "rules_used"  # a column of CSV, if nobody has named the rules


class Result(NamedTuple):
    line: int
    text: str = ""
    is_cut_short: bool = False
    fault: Message | None = None  # why a bad row has no text
    header: str = ""  # of CSV, if the row has other columns than the first


class _Answer(NamedTuple):
    """For a row under one rule set: the lines of its text, or its one line of JSON or CSV."""

    lines: list[str]
    is_cut_short: bool


@dataclass(frozen=True)
class RowSolver:
    """Makes the text for a row. That is done in the workers, which leaves their parent little to do."""

    flags: Setup
    choice: RuleChoice
    options: SolveOptions
    format: Format
    columns: tuple[str, ...] = ()  # those that CSV carries
    has_other_keys: bool = False  # whether a row may have more
    is_for_terminal: bool = False

    def __call__(self, task: Task, checkpoint: Callable[[], None]) -> Result:
        line, values, fault, code = task
        row, language = Row(line, values, fault), Language(code)
        if self.format == "csv" and not self.has_other_keys and values and tuple(values) != self.columns:
            other = replace(self, columns=tuple(values))  # as where files were joined
            return other(task, checkpoint)._replace(header=other.csv_header())
        try:
            fields = Fields.of(row)
            positions = self._positions(fields)
            answers = {
                position.rules: self._answer(row, position, seconds, lambda _: checkpoint(), language)
                for position, seconds in shared_time(positions, self.options.time_limit)
            }
        except ddz.DdzError as error:
            return Result(line, fault=error.message)
        if self.format == "text":
            label = printable(fields.name) if fields.name else language.say("line {line}", line=line)
            text = _row_text(label, positions[0], answers, language)
        else:
            text = answers[positions[0].rules].lines[0]
        return Result(line, text, any(answer.is_cut_short for answer in answers.values()))

    def _positions(self, fields: Fields) -> list[ddz.Position]:
        def read(rules: ddz.Rules) -> ddz.Position:
            return fields.position(self.flags if rules == self.flags.rules else replace(self.flags, rules=rules))

        return self.choice.positions(read) if self.format == "text" else [self.choice.first(read)]

    def _answer(
        self, row: Row, position: ddz.Position, seconds: float | None, progress: Report, language: Language
    ) -> _Answer:
        """Each gets a new table, so that its result doesn't depend on which worker had which rows."""
        options = self.options if seconds == self.options.time_limit else replace(self.options, time_limit=seconds)
        solved = SolvedRow(row, None, options.solve(ddz.Solver(), position, progress))
        if self.format == "json":
            lines = [printed(solved.fields())]
        elif self.format == "csv":
            lines = [self.csv_line(row.values, solved.cells(), position.rules)]
        else:
            lines = answer_lines(solved.result, language)
        return _Answer(lines, solved.result.is_cut_short)

    def result_columns(self) -> list[str]:
        return result_columns(self.options)

    def csv_header(self) -> str:
        return csv_output.header(self.columns, list(map(self._heading, self._added_columns())), self.is_for_terminal)

    def _heading(self, column: str) -> str:
        """A file's own column keeps its name beside an estimate's, since a limit must not rename it."""
        if column in ESTIMATE_COLUMNS:
            while column in map(str.lower, self.columns):
                column = f"result_{column}"
        return column

    def csv_line(self, values: dict[str, object], results: dict[str, object], rules: ddz.Rules) -> str:
        """A row's own `values`, and then its results."""
        columns = set(self.columns)
        others = {key: value for key, value in values.items() if key not in columns}
        added = results | {_OTHER_KEYS: others or None, _RULES_USED: rules_fields(rules)["rules"]}
        cells = [*map(values.get, self.columns), *map(added.get, self._added_columns())]
        return csv_output.line(cells, self.is_for_terminal)

    def _added_columns(self) -> list[str]:
        return (
            [_OTHER_KEYS] * self.has_other_keys + self.result_columns() + [_RULES_USED] * (not self.choice.is_settled)
        )


class RowGrader(RowSolver):
    """In the place of a RowSolver, it gives grades. Text has a line for each."""

    def _answer(
        self, row: Row, position: ddz.Position, seconds: float | None, progress: Report, language: Language
    ) -> _Answer:
        facts = grade(position, time_limit=seconds, progress=progress)
        results = {"line_number": row.line} | graded_fields(position, facts)
        if self.format == "json":
            lines = [printed(results | {"input": row.values})]
        elif self.format == "csv":
            lines = [self.csv_line(row.values, cells_of(results), position.rules)]
        else:
            lines = grade_lines(facts, language)[:1]
        return _Answer(lines, facts.outcome == ddz.Outcome.UNKNOWN)

    def result_columns(self) -> list[str]:
        return ["line_number", *GRADE_FIELDS]


def _row_text(label: str, position: ddz.Position, answers: dict[ddz.Rules, _Answer], language: Language) -> str:
    """If the rule sets differ, the row stands once for each, with its name."""
    start = f"{label}  " + " / ".join(map(language.cards, position.hands))
    distinct = one_if_alike({rules: "\n".join(answer.lines) for rules, answer in answers.items()})
    if len(distinct) == 1:
        return f"{start}  {distinct.popitem()[1]}"
    return "\n".join(f"{start}  [{language.rules(rules)}] {text}" for rules, text in distinct.items())


def solve_file(path: str, encoding: str | None, solver: RowSolver, jobs: int | None, scheduler: str | None) -> int:
    """Prints the results, and returns the exit status."""
    with ExitStack() as stack:
        file = stack.enter_context(RowFile(path, encoding, notes_carried=solver.format == "text"))
        rows: Iterable[Row] = file
        if solver.format == "csv":
            rows, solver = _with_columns(file, replace(solver, is_for_terminal=sys.stdout.isatty()))
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
        tasks = _tasks(rows, spoken(), solver)
        workers = stack.enter_context(ordered_map(solver, jobs, scheduler, solver.options.threads))
        report = _Report(file, stack.enter_context(ProgressBar("rows")), solver.csv_header())
        report.tell_notes()
        if solver.format == "csv":
            print(BYTE_ORDER_MARK * _needs_mark(file) + solver.csv_header(), flush=True)
        for batch in workers.batches(as_they_arrive(tasks) if file.source.may_block else tasks):
            report.write(batch)
            if not file.source.is_typed:
                report.bar.show(report.rows, file.source.share_up_to(report.line))
        if workers.is_stopped:
            note = say_count(
                "interrupted after {count:,} row; those that were unfinished are left out",
                "interrupted after {count:,} rows; those that were unfinished are left out",
                report.rows,
            )
            report.bar.tell(as_note(note))
    return report.finish()


def _with_columns(file: RowFile, solver: RowSolver) -> tuple[Iterable[Row], RowSolver]:
    """CSV needs its columns before any row. They are those of the first row."""
    rows = iter(file)
    first: list[Row] = []
    for row in rows:
        first.append(row)
        if row.values or len(first) == 1000:
            break
    columns = tuple((first and first[-1].values) or (file.header.columns if file.header else ["hands"]))
    is_regular = not file.header.is_markdown if file.header else file.is_plain and columns == ("hands",)
    return chain(first, rows), replace(solver, columns=columns, has_other_keys=not is_regular)


def _needs_mark(file: RowFile) -> bool:
    """CSV that is all ASCII goes without a byte-order mark, which some programs take for a part of a name."""
    is_file = is_started = False
    with suppress(OSError):
        status = os.fstat(sys.stdout.fileno())
        is_file = stat.S_ISREG(status.st_mode)
        is_started = is_file and status.st_size > 0
    if sys.stdout.isatty() or is_started:
        return False
    is_ascii = file.source.is_ascii()
    return is_file if is_ascii is None else not is_ascii


def _tasks(rows: Iterable[Row], language: Language, solver: RowSolver) -> Iterator[Task]:
    for row in rows:
        if solver.format == "text" and not language.is_settled and not repr(row.values).isascii():
            with suppress(ddz.DdzError):  # the worker reports it
                language = follow(Fields.of(row).typed_cards)
        yield (*row, language.code)


class _Report:
    def __init__(self, file: RowFile, bar: ProgressBar, first_header: str) -> None:
        self._file, self.bar = file, bar
        self._first_header, self._header = first_header, ""  # of CSV; the second is empty while the first holds
        self.rows = self.line = 0
        self._bad = self._cut_short = 0

    def tell_notes(self) -> None:
        for note in self._file.new_notes():
            self.bar.tell(as_note(note, flags=False))

    def write(self, batch: list[Result]) -> None:
        self.tell_notes()
        for fault, group in groupby(batch, lambda result: result.fault):
            results = list(group)
            self.rows += len(results)
            self.line = results[-1].line
            if fault is not None:
                self._bad += len(results)
                for result in results:
                    error = self._file.located(ddz.DdzError(fault), result.line)
                    self.bar.tell(as_error(error, flags=False))
                continue
            self._cut_short += sum(result.is_cut_short for result in results)
            if sys.stdout.isatty():
                self.bar.hide()
            print("\n".join(map(self._with_header, results)), flush=True)

    def _with_header(self, result: Result) -> str:
        if result.header == self._header:
            return result.text
        self._header = result.header
        return f"{result.header or self._first_header}\n{result.text}"

    def finish(self) -> int:
        if not self.rows:
            raise ddz.ArgumentError(PuzzleReason.NO_PUZZLES(file=self._file.name))
        if self._cut_short:
            self.bar.tell(
                as_note(say("{late:,} of {rows:,} rows reached the time limit", late=self._cut_short, rows=self.rows))
            )
        if self._bad:
            self.bar.tell(as_error(say("{bad:,} of {rows:,} rows could not be read", bad=self._bad, rows=self.rows)))
        return BAD_INPUT if self._bad else LIMIT_REACHED if self._cut_short else 0
