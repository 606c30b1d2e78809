"""`ddz solve --file`."""

import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import chain, groupby

import ddz
from ddz._formats.csv_output import BYTE_ORDER_MARK
from ddz._formats.rows import Row
from ddz._i18n.language import Language
from ddz._parallel.arrivals import as_they_arrive
from ddz.cli import BAD_INPUT, LIMIT_REACHED
from ddz.cli.messages import as_error, as_note, explain
from ddz.cli.solve.file_results import Result, RowSolver, Task
from ddz.cli.speech import follow, say, say_count
from ddz.cli.terminal.progress import ProgressBar
from ddz.cli.workers import ordered_map
from ddz.puzzles._files import PUZZLE_FIELDS, RowFile
from ddz.puzzles._reasons import PuzzleReason
from ddz.puzzles._rows import Fields


def solve_file(
    path: str, encoding: str | None, solver: RowSolver, language: Language, jobs: int | None, scheduler: str | None
) -> int:
    """Prints the results, and returns the exit status."""
    with ExitStack() as stack:
        file = stack.enter_context(RowFile(path, encoding, PUZZLE_FIELDS, notes_carried=solver.format == "text"))
        rows: Iterable[Row] = file
        if solver.format == "csv":
            rows, solver = _with_columns(file, replace(solver, is_for_terminal=sys.stdout.isatty()))
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
        tasks = _tasks(rows, language, solver)
        workers = stack.enter_context(ordered_map(solver, jobs, scheduler, solver.options.threads))
        report = _Report(file, stack.enter_context(ProgressBar("rows")))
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
    """CSV needs its columns before any row. Without a header, they are those of the first row."""
    if file.table.columns:
        return file, replace(solver, columns=tuple(file.table.columns), has_other_keys=not file.table.is_regular)
    rows = iter(file)
    first: list[Row] = []
    for row in rows:
        first.append(row)
        if row.values or len(first) == 1000:
            break
    columns = tuple(first[-1].values if first and first[-1].values else ["hands"])
    is_bare = file.table.is_plain and columns == ("hands",)
    return chain(first, rows), replace(solver, columns=columns, has_other_keys=not is_bare)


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
    def __init__(self, file: RowFile, bar: ProgressBar) -> None:
        self._file, self.bar = file, bar
        self.rows = self.line = 0
        self._bad = self._cut_short = 0
        self._has_noted = False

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
            print("\n".join(result.text for result in results), flush=True)
            for result in results:
                if result.note and not self._has_noted:
                    self._has_noted = True
                    note = say("{note} (first at line {line})", note=explain(result.note), line=result.line)
                    self.bar.tell(as_note(note))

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
