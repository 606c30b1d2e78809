"""The sequential probability ratio test, generalised as chess engines' testers have it.

A deal is one observation: the settlements that the first bot won, and had. The likelihood of a hypothesis is that of
the likeliest distribution of such observations whose share of wins is the hypothesis's. So nothing is assumed about
how a deal's games go together, and bots that play alike, whose deals don't vary at all, need no special case.
"""

from collections import Counter
from dataclasses import dataclass
from math import fsum, log, log1p
from numbers import Real
from typing import Literal

from ddz._formats.reprs import Value
from ddz.arena._reasons import ArenaReason
from ddz.arena._results import SprtResult
from ddz_core.base.arguments import wrong_type
from ddz_core.base.errors import ArgumentError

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
