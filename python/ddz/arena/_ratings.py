"""Elo ratings from the results of pairs: the Bradley-Terry model, fitted by Newton's method."""

from itertools import combinations
from math import log

import numpy as np
from numpy.typing import NDArray

from ddz.arena._intervals import FEWEST_DEALS, student_quantile
from ddz.arena._results import Interval

_ELO = 400 / log(10)  # points for one unit of log-odds
_PRIOR = 1.0  # each pair starts with so many settlements, half won, so that a clean sweep has a finite rating
_ROWS_AT_ONCE = 1024


def ratings(bots: int, wins: NDArray[np.uint8], trials: NDArray[np.uint8]) -> list[Interval]:
    """The arrays are [deals, pairs]: the settlements that the first of each pair won, and had.

    The intervals are from the sandwich estimate of the variance, with deals as the sample.
    """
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
