"""A league's ratings as a picture."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ddz.arena._reasons import ArenaReason
from ddz.arena._results import Result
from ddz_core.base.errors import ArgumentError

if TYPE_CHECKING:
    from matplotlib.figure import Figure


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
