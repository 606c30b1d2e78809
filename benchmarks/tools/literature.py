"""Repeats two results of Zha et al., "DouZero" (ICML 2021), on ddz. It needs `douzero` and `rlcard` for their bots.

The exit status is 1 if either is further from the paper's than the tolerance.
"""

import argparse
import random
import sys

import numpy as np

import ddz
from benchmarks.workloads.both_sides import wins_from_both_sides
from benchmarks.workloads.games import random_actions
from ddz.compat import douzero

TOLERANCE = 0.015
RANDOM_LANDLORD = 0.346
RULE_BOT = 0.943


def random_landlord(games: int) -> float:
    """The landlord's share among random players. Each slot counts equally many games, so short ones aren't favoured."""
    size, rng = 1000, np.random.default_rng(0)
    env = ddz.VecEnv(size, rules="standard", reward="wp")
    step, played, won = env.reset(), np.zeros(size, int), 0
    while played.min() < games // size:
        step = env.step(random_actions(step, rng))
        won += np.sum((step.rewards[:, 0] > 0) & (played < games // size))
        played += step.done
    return float(won / (games // size * size))


def rule_bot(deals: int) -> float:
    """The share of RLCard's rule bot against random play, with each deal played from both sides."""
    from douzero.evaluation.random_agent import RandomAgent
    from douzero.evaluation.rlcard_agent import RLCardAgent

    random.seed(0)
    wins = [wins_from_both_sides(douzero.GameEnv, seed, RLCardAgent, lambda _: RandomAgent()) for seed in range(deals)]
    return float(np.mean(wins))


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    results = [
        ("the landlord, among random players", random_landlord(200_000), 200_000, RANDOM_LANDLORD),
        ("RLCard's rule bot, against random play", rule_bot(5000), 10_000, RULE_BOT),
    ]
    for name, share, games, published in results:
        margin = 1.96 * (share * (1 - share) / games) ** 0.5
        print(f"{name:<40}{share:.3f} ± {margin:.3f} in {games:,} games; published: {published}")
    sys.exit(any(abs(share - published) > TOLERANCE for _, share, _, published in results))


if __name__ == "__main__":
    main()
