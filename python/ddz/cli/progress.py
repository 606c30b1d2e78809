"""The line that shows a long solve at work."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING

import ddz

if TYPE_CHECKING:
    from rich.live import Live

QUIET_SECONDS = 0.5


@contextmanager
def progress_line() -> Iterator[Callable[[ddz.Progress], None] | None]:
    """A `progress` callback that draws on standard error, and clears up after; None if that is no terminal."""
    with ExitStack() as stack:

        @cache
        def live() -> Live:
            from rich.console import Console  # most solves end before they need it
            from rich.live import Live

            console = Console(stderr=True, highlight=False)
            return stack.enter_context(Live(console=console, auto_refresh=False, transient=True))

        def show(progress: ddz.Progress) -> None:
            if progress.seconds >= QUIET_SECONDS:
                done = f"{progress.moves_done} of {progress.moves_total} moves done"
                live().update(f"solving: {progress.seconds:.1f} s, {progress.nodes:,} nodes, {done}", refresh=True)

        yield show if sys.stderr.isatty() else None
