"""A result as files for other programs: its arrays, and a picture of a league's ratings."""

from __future__ import annotations

import errno
import os
import shutil
import stat
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from ddz.arena._errors import ArenaReason
from ddz_core.base.errors import ArgumentError, printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from ddz.arena._results import Result


def write_arrays(result: Result, path: str) -> None:
    import numpy as np

    with _replacing(path) as file:
        np.savez_compressed(file, names=[bot.name for bot in result.bots], **vars(result.per_deal))


def write_plot(result: Result, path: str) -> None:
    """In the format that the name's ending says."""
    with _replacing(path) as file:
        ratings_figure(result).savefig(file, format=path.rpartition(".")[2].lower())


def check_writable(path: str) -> None:
    """Raises ArgumentError if no file could be written there. It changes nothing."""
    with _draft_of(path):
        pass


def is_same_file(path: str, other: str) -> bool:
    """Under any names. Neither need exist yet."""
    with suppress(OSError, ValueError):
        if os.path.normcase(os.path.realpath(path)) == os.path.normcase(os.path.realpath(other)):
            return True
        return os.path.samefile(path, other)
    return False


@contextmanager
def _replacing(path: str) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is whole."""
    with _draft_of(path) as (draft, target):
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        draft.replace(target)


@contextmanager
def _draft_of(path: str) -> Iterator[tuple[Path, Path]]:
    """A new file that lasts for the block, and the file beside it that `path` leads to."""
    name = printable(path[-200:])
    try:
        target = Path(os.path.realpath(path))
        with suppress(FileNotFoundError):
            if not stat.S_ISREG(target.stat().st_mode):
                raise ArgumentError(ArenaReason.NOT_A_FILE(path=name))
            if not os.access(target, os.W_OK):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        draft = target.with_name(f".ddz-{uuid.uuid4().hex}.tmp")
        draft.touch(exist_ok=False)
        try:
            yield draft, target
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise ArgumentError(ArenaReason.CANT_SAVE(path=name, detail=error.strerror or str(error))) from None


def new_figure() -> Figure:
    """Not through pyplot, which keeps every figure and may want a display."""
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise ArgumentError(ArenaReason.NEEDS_MATPLOTLIB()) from None
    return Figure(layout="constrained")


def ratings_figure(result: Result) -> Figure:
    ratings = [bot.elo for bot in result.bots if bot.elo]
    if not ratings:
        raise ArgumentError(ArenaReason.NO_RATINGS())
    figure = new_figure()
    figure.set_size_inches(7, 1.2 + 0.3 * len(ratings))
    axes, rows = figure.subplots(), range(len(ratings))
    margins = [0 if each.low is None else each.mean - each.low for each in ratings]
    axes.errorbar([each.mean for each in ratings], rows, xerr=margins, fmt="o", capsize=3)
    axes.set_yticks(rows, [bot.name for bot in result.bots], parse_math=False)
    axes.set_ylim(len(ratings) - 0.5, -0.5)
    axes.set_xlabel(f"Elo, with 95% intervals, on {result.deals:,} deals")
    axes.grid(axis="x", alpha=0.3)
    return figure
