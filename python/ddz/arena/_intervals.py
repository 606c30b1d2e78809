"""Averages a game, with 95% confidence intervals. Games on one deal aren't independent, so deals are the sample."""

from collections.abc import Sequence
from math import fsum, sqrt

from ddz.arena._results import Interval

FEWEST_DEALS = 10  # for an interval
_Z = 1.959964

# A deal's number of games, the total over them, and how many deals were alike.
Sample = Sequence[tuple[int, float, int]]


def average(sample: Sample) -> Interval:
    """With Student's interval."""
    mean, variance, deals = _moments(sample)
    if deals < FEWEST_DEALS:
        return Interval(mean)
    margin = student_quantile(deals - 1) * sqrt(variance)
    return Interval(mean, mean - margin, mean + margin)


def share(sample: Sample) -> Interval:
    """With Wilson's interval, which stays between 0 and 1, and doesn't vanish where a bot won every game."""
    mean, variance, deals = _moments(sample)
    if deals < FEWEST_DEALS:
        return Interval(mean)
    trials = mean * (1 - mean) / variance if variance > 1e-20 else deals  # independent games that would tell as much
    pull = student_quantile(deals - 1) ** 2 / trials
    centre, margin = mean + pull / 2, sqrt(pull * mean * (1 - mean) + pull**2 / 4)
    return Interval(mean, max((centre - margin) / (1 + pull), 0.0), min((centre + margin) / (1 + pull), 1.0))


def _moments(sample: Sample) -> tuple[float, float, int]:
    """The ratio of all totals to all games, its variance, and the number of deals."""
    deals, games = sum(alike for *_, alike in sample), sum(count * alike for count, _, alike in sample)
    mean = fsum(total * alike for _, total, alike in sample) / games
    squares = fsum((total - mean * count) ** 2 * alike for count, total, alike in sample)
    return mean, squares / games**2 * deals / max(deals - 1, 1), deals


def student_quantile(freedom: int) -> float:
    """The 97.5% quantile, by its series in 1 / freedom. From 9 on, it is right to three decimals.

    `statistics` has no such quantile, and SciPy is too large a dependency for one.
    """
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return fsum(term / freedom**power for power, term in enumerate(terms))
