"""`--html`: puzzles as a sheet to print."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

import ddz
from ddz._policy.rule_choice import RuleChoice, one_if_alike, shared_time
from ddz._policy.solving import Setup
from ddz.cli import LIMIT_REACHED
from ddz.cli.messages import as_note, follow, spoken
from ddz.cli.terminal.progress import ProgressBar
from ddz.cli.workers import ordered_map
from ddz.puzzles import Puzzle, grade
from ddz.puzzles._errors import PuzzleReason
from ddz.puzzles._files import RowFile
from ddz.puzzles._rows import Fields
from ddz_core.base.errors import ArgumentError


def print_sheet(puzzles: Iterable[Puzzle], title: str | None) -> list[Puzzle]:
    """Prints those that come, also if an error or Ctrl-C stops the rest, and gives them."""
    printed = []
    try:
        for puzzle in puzzles:
            printed.append(puzzle)
    finally:
        if printed:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8")
            print(ddz.sheets.html(printed, title=title, lang=spoken().code), end="", flush=True)
    return printed


def print_graded(
    puzzles: list[list[Puzzle]], title: str | None, time_limit: float | None, jobs: int | None, scheduler: str | None
) -> int:
    """`ddz grade --html`. Each puzzle is given under every rule set that is open. It returns the exit status."""
    printed = print_sheet(_all_graded(puzzles, time_limit, jobs, scheduler), title)
    is_cut_short = any(each.grade and each.grade.outcome == ddz.Outcome.UNKNOWN for each in printed)
    return LIMIT_REACHED if is_cut_short else 0


def puzzles_of_hands(position_under: Callable[[ddz.Rules], ddz.Position], choice: RuleChoice) -> list[list[Puzzle]]:
    return [list(map(Puzzle, choice.positions(position_under)))]


def puzzles_of_file(path: str, encoding: str | None, flags: Setup, choice: RuleChoice) -> list[list[Puzzle]]:
    """A bad row raises, since a sheet with a gap would be printed unnoticed."""

    puzzles, typed = [], []
    with RowFile(path, encoding) as file:
        for row in file:
            try:
                fields = Fields.of(row)
                positions = choice.positions(partial(_position_under, fields, flags))
            except ddz.DdzError as error:
                raise file.located(error, row.line) from None
            puzzles.append([Puzzle(position, fields.name, row.line, row.values) for position in positions])
            typed.append(fields.typed_cards)
        if not puzzles:
            raise ArgumentError(PuzzleReason.NO_PUZZLES(file=file.name))
        follow(*typed)
        for note in file.new_notes():
            print(as_note(note, flags=False), file=sys.stderr)
    return puzzles


def _position_under(fields: Fields, flags: Setup, rules: ddz.Rules) -> ddz.Position:
    return fields.position(replace(flags, rules=rules))


def _all_graded(
    puzzles: list[list[Puzzle]], time_limit: float | None, jobs: int | None, scheduler: str | None
) -> Iterator[Puzzle]:
    done = 0
    with ordered_map(partial(_graded, time_limit), jobs, scheduler) as workers, ProgressBar("puzzles") as bar:
        for batch in workers.batches(puzzles):
            yield from chain.from_iterable(batch)
            done += len(batch)
            bar.show(done, done / len(puzzles))


def _graded(time_limit: float | None, versions: list[Puzzle], checkpoint: Callable[[], None]) -> list[Puzzle]:
    """A puzzle stands on the sheet twice if its answer depends on the rules."""
    graded = {
        position.rules: replace(
            versions[0], position=position, grade=grade(position, time_limit=seconds, progress=lambda _: checkpoint())
        )
        for position, seconds in shared_time([each.position for each in versions], time_limit)
    }
    return list(one_if_alike(graded, lambda puzzle: puzzle.grade).values())
