"""The error rates of the arena's sequential test, by a seeded simulation: `python -m benchmarks.tools.sprt [RUNS]`."""

import random
import sys
from collections.abc import Callable
from functools import partial
from math import sqrt
from statistics import mean

from ddz.arena import Sprt
from ddz.arena._statistics import SequentialTest, share_of

SPRT = Sprt(elo0=0, elo1=20, alpha=0.05, beta=0.05)
RUNS = 2000

Deal = Callable[[random.Random, float], tuple[int, int]]  # from the true share, the settlements won and had


def both_sides(decided_by_cards: float, rng: random.Random, share: float) -> tuple[int, int]:
    """Two games. On so many deals the same side wins both, so that each bot wins one."""
    if rng.random() < decided_by_cards:
        return 2, 4
    return 4 * (rng.random() < 0.5 + (share - 0.5) / (1 - decided_by_cards)), 4


def six_seatings(rng: random.Random, share: float) -> tuple[int, int]:
    """A third of the games have two settlements between the bots, and half of them go as the deal's luck has it."""
    luck, wins, trials = rng.random(), 0, 0
    for _ in range(6):
        settlements = 1 + (rng.random() < 1 / 3)
        wins += settlements * ((luck if rng.random() < 0.5 else rng.random()) < share)
        trials += settlements
    return wins, trials


DEALS: dict[str, tuple[Deal, int]] = {
    "both sides, 60% of deals split": (partial(both_sides, 0.6), 4),
    "both sides, 90% of deals split": (partial(both_sides, 0.9), 4),
    "six seatings": (six_seatings, 12),
}


def simulate(deal: Deal, most_trials: int, elo: float, wrong: str, runs: int) -> str:
    """The share of the runs that accept `wrong`, with its 95% interval, and their average length."""
    rng, share, errors, lengths = random.Random(0), share_of(elo), 0, []
    for _ in range(runs):
        test, deals = SequentialTest(SPRT, most_trials), 0
        while not test.accepted:
            test.add(*deal(rng, share))
            deals += 1
        errors += test.accepted == wrong
        lengths.append(deals)
    rate = errors / runs
    return f"{rate:.1%} ± {196 * sqrt(rate * (1 - rate) / runs):.1f} | {mean(lengths):,.0f}"


def main(runs: int) -> None:
    print(f"| deals | false H1 at {SPRT.elo0:g} Elo | deals a test | false H0 at {SPRT.elo1:g} Elo | deals a test |")
    print("|---|---|---|---|---|")
    for name, model in DEALS.items():
        cells = [simulate(*model, SPRT.elo0, "H1", runs), simulate(*model, SPRT.elo1, "H0", runs)]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else RUNS)
