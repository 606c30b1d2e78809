"""Reading a file of puzzles from its content."""

import io
from typing import NamedTuple

import ddz


class Reading(NamedTuple):
    puzzles: list[ddz.puzzles.Puzzle]
    errors: list[ddz.DdzError]
    notes: list


def read(content, **options):
    errors, notes = [], []
    file = io.BytesIO(content) if isinstance(content, bytes) else io.StringIO(content, newline="")
    return Reading(list(ddz.puzzles.read(file, on_error=errors.append, on_note=notes.append, **options)), errors, notes)


def positions(content, **options):
    """Of a file without a bad row."""
    puzzles, errors, _ = read(content, **options)
    assert not errors
    return [puzzle.position for puzzle in puzzles]


def reasons(content, **options):
    """Of a file without a good row."""
    puzzles, errors, _ = read(content, **options)
    assert not puzzles
    return [error.reason for error in errors]
