"""`ddz solve --file`."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import chain, groupby

import ddz
from ddz._formats.tables import Row, Table
from ddz._i18n.language import Language
from ddz.cli import BAD_INPUT, LIMIT_REACHED
from ddz.cli.solve.file_results import Result, RowSolver, Task
from ddz.cli.terminal.progress import ProgressBar
from ddz.cli.workers import as_they_arrive, spread_over
from ddz.puzzles._rows import LAYOUT, PUZZLE_FLAGS, Puzzle, open_table


def solve_file(
    path: str, encoding: str | None, solver: RowSolver, language: Language, jobs: int | None, scheduler: str | None
) -> int:
    """Prints the results, and returns the exit status."""
    with ExitStack() as stack:
        source, table = open_table(path, encoding, stack, PUZZLE_FLAGS)
        rows: Iterable[Row] = table
        if solver.format == "csv":
            rows, solver = _with_columns(table, solver)
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
        tasks = _tasks(rows, language, solver)
        spread = stack.enter_context(spread_over(solver, jobs, scheduler, solver.question.threads))
        report = _Report(source.name, stack.enter_context(ProgressBar("rows")))
        if solver.format == "csv":
            print(solver.csv_header(), flush=True)
        for batch in spread.batches(as_they_arrive(tasks) if source.size is None else tasks):
            report.write(batch)
            if not source.is_typed:
                report.bar.show(report.rows, source.share_up_to(report.line))
        if spread.is_stopped:
            report.bar.tell(f"note: interrupted after {report.rows:,} rows; those that were unfinished are left out")
    return report.finish()


def _with_columns(table: Table, solver: RowSolver) -> tuple[Iterable[Row], RowSolver]:
    """CSV needs its columns before any row. Without a header, they are those of the first row."""
    if table.columns or not table.is_json:
        return table, replace(solver, columns=tuple(table.columns or [LAYOUT.bare_column]))
    rows = iter(table)
    first: list[Row] = []
    for row in rows:
        first.append(row)
        if row.values or len(first) == 1000:
            break
    return chain(first, rows), replace(solver, columns=tuple(first[-1].values), has_other_keys=True)


def _tasks(rows: Iterable[Row], language: Language, solver: RowSolver) -> Iterator[Task]:
    for row in rows:
        if solver.format == "text" and not language.is_settled and not repr(row.values).isascii():
            with suppress(ddz.DdzError):  # the worker reports it
                language = language.following(Puzzle.of(row.values).typed_cards)
        yield (*row, language.code)


class _Report:
    def __init__(self, name: str, bar: ProgressBar) -> None:
        self._name, self.bar = name, bar
        self.rows = self.line = 0
        self._bad = self._cut_short = 0
        self._has_noted = False

    def write(self, batch: list[Result]) -> None:
        for is_bad, group in groupby(batch, lambda result: result.is_bad):
            results = list(group)
            self.rows += len(results)
            self.line = results[-1].line
            if is_bad:
                self._bad += len(results)
                for result in results:
                    self.bar.tell(f"error: {self._name}, line {result.line}: {result.text}")
                continue
            self._cut_short += sum(result.is_cut_short for result in results)
            if sys.stdout.isatty():
                self.bar.hide()
            print("\n".join(result.text for result in results), flush=True)
            if not self._has_noted and (noted := next((result for result in results if result.note), None)):
                self._has_noted = True
                self.bar.tell(f"{noted.note} (first at line {noted.line})")

    def finish(self) -> int:
        if not self.rows:
            raise ddz.ArgumentError(f"{self._name} has no puzzles")
        if self._cut_short:
            self.bar.tell(f"note: {self._cut_short:,} of {self.rows:,} rows reached the time limit")
        if self._bad:
            self.bar.tell(f"error: {self._bad:,} of {self.rows:,} rows could not be read")
        return BAD_INPUT if self._bad else LIMIT_REACHED if self._cut_short else 0
