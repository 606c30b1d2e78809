"""What shows long work going on: a line for one solve, and a bar for many."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

import ddz
from ddz._i18n import N_
from ddz._i18n.language import Language
from ddz.cli.messages import say, spoken
from ddz.cli.terminal.layout import percent

if TYPE_CHECKING:
    from rich.live import Live
    from rich.progress import Progress

QUIET_SECONDS = 0.5
REDRAW_SECONDS = 0.1

_DONE = {
    "rows": N_("{count:,} rows in {seconds:.0f} s"),
    "deals": N_("{count:,} deals in {seconds:.0f} s"),
    "puzzles": N_("{count:,} puzzles in {seconds:.0f} s"),
    "positions": N_("{count:,} positions in {seconds:.0f} s"),
}


def estimate_line(chance: float | None, move: ddz.Play | None, language: Language) -> str:
    """Of a solution or a report that has an estimate."""
    assert chance is not None
    assert move is not None
    return language.say(
        "unproved estimate: about {chance}% to win for the side to move; it looks best to {advice}",
        chance=percent(chance),
        advice=language.advice(move),
    )


def progress_line(hint: str = "") -> _ProgressLine:
    """Gives a `progress` callback that draws on standard error, and clears up after; None if that is no terminal.

    While the outcome is unproved it shows the estimate, and the `hint` below that.
    """
    return _ProgressLine(hint)


class _ProgressLine:
    def __init__(self, hint: str) -> None:
        self._hint = hint
        self._live: Live | None = None
        self.shows_estimate = False

    def __enter__(self) -> Callable[[ddz.Progress], None] | None:
        return self._show if sys.stderr.isatty() else None

    def __exit__(self, *_: object) -> None:
        if self._live is not None:
            self._live.stop()

    def _show(self, progress: ddz.Progress) -> None:
        if progress.seconds < QUIET_SECONDS:
            return
        lines = [
            say(
                "solving: {seconds:.1f} s, {nodes:,} nodes, {done} of {total} moves done",
                seconds=progress.seconds,
                nodes=progress.nodes,
                done=progress.moves_done,
                total=progress.moves_total,
            )
        ]
        self.shows_estimate = progress.chance not in (None, 0, 1)
        if self.shows_estimate:
            lines += [estimate_line(progress.chance, progress.likely_move, spoken()), self._hint]
        if self._live is None:
            self._live = _new_live()
            self._live.start()
        self._live.update("\n".join(filter(None, lines)), refresh=True)


def _new_live() -> Live:
    from rich.console import Console  # most solves end before they need it
    from rich.live import Live

    return Live(console=Console(stderr=True, highlight=False), auto_refresh=False, transient=True)


class ProgressBar:
    """A bar on standard error, if that is a terminal and the work lasts. It is a context manager, and clears up."""

    def __init__(self, unit: str) -> None:
        self._unit = unit
        self._started = self._drawn = time.monotonic()
        self._bar: Progress | None = None

    def __enter__(self) -> ProgressBar:
        return self

    def __exit__(self, *_: object) -> None:
        self.hide()

    def hide(self) -> None:
        """Clears the line for other output, until the next `show`."""
        if self._bar is not None and self._bar.live.is_started:
            self._bar.stop()

    def tell(self, message: str) -> None:
        """Prints a line on standard error, in the bar's place."""
        self.hide()
        print(message, file=sys.stderr)

    def show(self, done: int, share: float | None) -> None:
        """`share` is from 0 to 1, or None if the total is unknown."""
        now = time.monotonic()
        if now - self._started < QUIET_SECONDS or now - self._drawn < REDRAW_SECONDS or not sys.stderr.isatty():
            return
        self._drawn = now
        bar = self._bar = self._bar or _new_bar()
        text = say(_DONE[self._unit], count=done, seconds=now - self._started)
        bar.update(bar.task_ids[0], description=text, completed=share or 0, total=None if share is None else 1)
        bar.start()
        bar.refresh()


def _new_bar() -> Progress:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, highlight=False)
    bar = Progress(console=console, auto_refresh=False, transient=True, redirect_stdout=False, redirect_stderr=False)
    bar.add_task("", total=None)
    return bar
