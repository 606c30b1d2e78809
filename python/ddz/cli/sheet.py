"""`--html`: puzzles as a sheet to print."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

import ddz
from ddz._formats.position_setup import Setup
from ddz._formats.rows import Row
from ddz._formats.sources import name_of
from ddz.cli import LIMIT_REACHED
from ddz.cli.messages import as_note, follow, spoken
from ddz.cli.terminal.progress import ProgressBar
from ddz.cli.workers import ordered_map
from ddz.puzzles import Puzzle, grade, read
from ddz.puzzles._reasons import PuzzleReason
from ddz.puzzles._rows import Fields
from ddz_core.base.errors import ArgumentError, Message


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
    hands: tuple[str, ...],
    path: str | None,
    encoding: str | None,
    setup: Setup,
    title: str | None,
    time_limit: float | None,
    jobs: int | None,
    scheduler: str | None,
) -> int:
    """`ddz grade --html`. It returns the exit status."""
    puzzles = [Puzzle(setup.position(hands))] if path is None else puzzles_of(path, encoding, setup)
    printed = print_sheet(graded(puzzles, time_limit, 1 if hands else jobs, scheduler), title)
    is_cut_short = any(each.grade and each.grade.outcome == ddz.Outcome.UNKNOWN for each in printed)
    return LIMIT_REACHED if is_cut_short else 0


def puzzles_of(path: str, encoding: str | None, flags: Setup) -> list[Puzzle]:
    """A bad row raises, since a sheet with a gap would be printed unnoticed."""
    puzzles = list(read(path, encoding=encoding, on_note=_tell, **vars(flags)))
    if not puzzles:
        raise ArgumentError(PuzzleReason.NO_PUZZLES(file=name_of(path)))
    follow(*(Fields.of(Row(0, dict(puzzle.input), None)).typed_cards for puzzle in puzzles))
    return puzzles


def graded(
    puzzles: list[Puzzle], time_limit: float | None, jobs: int | None, scheduler: str | None
) -> Iterator[Puzzle]:
    done = 0
    with ordered_map(partial(_graded, time_limit), jobs, scheduler) as workers, ProgressBar("puzzles") as bar:
        for batch in workers.batches(puzzles):
            yield from batch
            done += len(batch)
            bar.show(done, done / len(puzzles))


def _graded(time_limit: float | None, puzzle: Puzzle, checkpoint: Callable[[], None]) -> Puzzle:
    return replace(puzzle, grade=grade(puzzle.position, time_limit=time_limit, progress=lambda _: checkpoint()))


def _tell(note: Message) -> None:
    print(as_note(note, flags=False), file=sys.stderr)
