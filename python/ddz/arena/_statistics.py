"""Confidence intervals, Elo ratings and the sequential test.

Games on one deal aren't independent, so deals are the sample. The intervals are 95%.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import fsum, log, log1p, sqrt
from numbers import Real
from typing import TYPE_CHECKING, Literal

from ddz._storage.values import Value
from ddz.arena._errors import ArenaReason
from ddz.arena._results import Interval, SprtResult
from ddz_core.base.arguments import wrong_type
from ddz_core.base.errors import ArgumentError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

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


_ELO = 400 / log(10)  # points for one unit of log-odds
_PRIOR = 1.0  # each pair starts with so many settlements, half won, so that a clean sweep has a finite rating
_ROWS_AT_ONCE = 1024


def ratings(bots: int, wins: NDArray[np.uint8], trials: NDArray[np.uint8]) -> list[Interval]:
    """Elo ratings from the results of pairs: the Bradley-Terry model, fitted by Newton's method.

    The arrays are [deals, pairs]: the settlements that the first of each pair won, and had.

    The intervals are from the sandwich estimate of the variance, with deals as the sample.
    """
    import numpy as np  # here, since only a league needs it

    first, second = np.array(list(combinations(range(bots), 2))).T
    won, total = wins.sum(0) + _PRIOR / 2, trials.sum(0) + _PRIOR

    def by_bot(by_pair: NDArray[np.float64]) -> NDArray[np.float64]:
        sums = np.zeros((bots, *by_pair.shape[1:]))
        np.add.at(sums, first, by_pair)
        np.subtract.at(sums, second, by_pair)
        return sums

    def laplacian(weights: NDArray[np.float64]) -> NDArray[np.float64]:
        matrix = np.zeros((bots, bots))
        matrix[first, second] = matrix[second, first] = -weights
        np.fill_diagonal(matrix, -matrix.sum(1))
        return matrix

    strength = np.zeros(bots)
    for _ in range(200):
        chance = 1 / (1 + np.exp(strength[second] - strength[first]))
        # Only differences are known. The constant makes the matrix regular, and keeps the mean at 0.
        inverse = np.linalg.inv(laplacian(total * chance * (1 - chance)) + 1 / bots) - 1 / bots
        step = inverse @ by_bot(won - total * chance)
        strength += step / max(np.abs(step).max(), 1)
        if np.abs(step).max() < 1e-10:
            break

    means, deals = (_ELO * strength).tolist(), len(wins)
    if deals < FEWEST_DEALS:
        return list(map(Interval, means))
    spread = laplacian(_PRIOR * chance * (1 - chance))
    for at in range(0, deals, _ROWS_AT_ONCE):
        surprise = by_bot((wins[at : at + _ROWS_AT_ONCE] - trials[at : at + _ROWS_AT_ONCE] * chance).T)
        spread += surprise @ surprise.T * deals / (deals - 1)
    margins = _ELO * student_quantile(deals - 1) * np.sqrt(np.diag(inverse @ spread @ inverse))
    return [Interval(mean, mean - margin, mean + margin) for mean, margin in zip(means, margins.tolist(), strict=True)]


LOOK_EVERY = 10  # deals
MOST_ELO = 1000


@dataclass(frozen=True, repr=False, kw_only=True)
class Sprt(Value):
    """H0 is that the first bot is better by `elo0`, and H1 that it is by `elo1`. A share of 0.514 is 10 Elo.

    `alpha` is the chance of accepting H1 if H0 is true, and `beta` that of accepting H0 if H1 is.
    """

    __module__ = "ddz.arena"

    elo0: float = 0.0
    elo1: float = 10.0
    alpha: float = 0.05
    beta: float = 0.05

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, bool) or not isinstance(value, Real):
                raise wrong_type(name, ArenaReason.WANTED_NUMBER, value)
        if not -MOST_ELO <= self.elo0 < self.elo1 <= MOST_ELO:
            raise ArgumentError(ArenaReason.SPRT_ORDER(most=MOST_ELO))
        for name in ("alpha", "beta"):
            if not 0 < getattr(self, name) < 0.5:
                raise ArgumentError(ArenaReason.SPRT_RATE(argument=name))
        vars(self).update({name: float(value) for name, value in vars(self).items()})


def share_of(elo: float) -> float:
    return float(1 / (1 + 10 ** (-elo / 400)))


class SequentialTest:
    """The sequential probability ratio test, generalised as chess engines' testers have it.

    A deal is one observation: the settlements that the first bot won, and had. The likelihood of a hypothesis is that
    of the likeliest distribution of such observations whose share of wins is the hypothesis's. So nothing is assumed
    about how a deal's games go together, and bots that play alike, whose deals don't vary at all, need no special case.
    """

    def __init__(self, sprt: Sprt, most_trials: int) -> None:
        """`most_trials` is the most settlements that a deal can have."""
        self._sprt, self._most = sprt, most_trials
        self._lower, self._upper = log(sprt.beta / (1 - sprt.alpha)), log((1 - sprt.beta) / sprt.alpha)
        self._outcomes: Counter[tuple[int, int]] = Counter()
        self._deals = 0
        self.accepted: Literal["H0", "H1"] | None = None

    def add(self, wins: int, trials: int) -> None:
        self._outcomes[wins, trials] += 1
        self._deals += 1
        if self._deals % LOOK_EVERY == 0:
            llr = self.llr()
            self.accepted = "H1" if llr >= self._upper else "H0" if llr <= self._lower else None

    def llr(self) -> float:
        return self._misfit(share_of(self._sprt.elo0)) - self._misfit(share_of(self._sprt.elo1))

    def result(self) -> SprtResult:
        bounds = {"lower": self._lower, "upper": self._upper}
        return SprtResult(**vars(self._sprt), llr=self.llr(), **bounds, accepted=self.accepted)

    def _misfit(self, share: float) -> float:
        """The log-likelihood that is lost by holding to `share`: the maximum over t of the sum of log(1 + t x).

        Here x is a deal's wins above the share, and t is bounded so that 1 + t x is positive for any possible deal.
        """
        sample = [(wins - share * trials, count) for (wins, trials), count in self._outcomes.items()]
        low, t, high = -1 / ((1 - share) * self._most), 0.0, 1 / (share * self._most)
        for _ in range(40):  # Newton's method, which bisects where it would leave the bounds
            slope = curvature = 0.0
            for x, count in sample:
                term = x / (1 + t * x)
                slope += count * term
                curvature += count * term * term
            if slope * slope <= 1e-12 * curvature:
                break
            low, high = (t, high) if slope > 0 else (low, t)
            t = t + slope / curvature if low < t + slope / curvature < high else (low + high) / 2
        return fsum(count * log1p(t * x) for x, count in sample)
