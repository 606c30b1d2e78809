"""The puzzles that `ddz grade --html` prints."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from ddz._formats.position_setup import Setup
from ddz._formats.rows import Row
from ddz._formats.sources import name_of
from ddz.cli.messages import as_note
from ddz.cli.speech import follow
from ddz.cli.terminal.progress import ProgressBar
from ddz.cli.workers import ordered_map
from ddz.puzzles import Puzzle, grade, read
from ddz.puzzles._reasons import PuzzleReason
from ddz.puzzles._rows import Fields
from ddz_core.base.errors import ArgumentError, Message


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
