"""Measures how well a bot plays and bids. Each line has a 95% interval, from the spread between deals.

Against RLCard's rule bot the games run in DouZero's own engine, which needs `douzero` and `rlcard` installed.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ddz
from benchmarks.workloads.both_sides import wins_from_both_sides
from ddz.compat import douzero

PUBLISHED_RULES = ddz.Rules.named("douzero").replace(springs=False)
BIDDERS = {"random": ("random", "greedy"), "greedy": ("greedy", "level4")}  # by the rival, those in the other two seats


class Timed:
    """A bot with a clock for its CPU time."""

    def __init__(self, bot: ddz.bots.Bot) -> None:
        self.bot, self.seconds, self.moves = bot, 0.0, 0

    def act(self, view: ddz.View) -> ddz.Play | ddz.Bid:
        start = time.process_time()
        move = self.bot.act(view)
        self.seconds += time.process_time() - start
        self.moves += 1
        return move


def finish(game: ddz.Game, bots: Sequence[Any], phase: str | None = None) -> ddz.Game:
    """Plays to the end of the game, or of its `phase`."""
    while not game.is_over and phase in (None, game.phase):
        game.step(bots[game.turn].act(game.view(game.turn)))
    return game


def against_rlcard(bot: Timed, seed: int) -> list[float]:
    """Whether it wins as the landlord, and as both peasants."""
    from douzero.env.game import GameEnv
    from douzero.evaluation.rlcard_agent import RLCardAgent

    random.seed(seed)  # the rule bot moves at random where it has no rule
    return [*wins_from_both_sides(GameEnv, seed, lambda _: douzero.Agent(bot), RLCardAgent)]


def against(opponent: str, bot: Timed, seed: int) -> list[float]:
    game, other = ddz.Game(seed=seed, landlord=0, rules=PUBLISHED_RULES), ddz.bots.make(opponent, seed)
    return [finish(game.copy(), [bot, other, other]).winner == 0, finish(game, [other, bot, bot]).winner != 0]


def bidding_gain(rival: str, player: str, bot: Timed, seed: int) -> list[float]:
    """What a seat scores with the bot's bids, less what it scores with the rival's, among each kind of bidder.

    All three play the cards as `player`, so that only the bids differ.
    """
    seat = seed % 3

    def score(bidder: Any, others: Any) -> int:
        game = finish(ddz.Game(seed=seed), [bidder if at == seat else others for at in range(3)], "bidding")
        return finish(game, [ddz.bots.make(player, seed)] * 3).scores[seat]

    tables = [ddz.bots.make(name, seed) for name in BIDDERS[rival]]
    return [score(bot, others) - score(ddz.bots.make(rival, seed), others) for others in tables]


TRIALS: dict[str, tuple[Callable[[Timed, int], list[float]], tuple[str, str]]] = {
    "rlcard": (against_rlcard, ("as landlord", "as peasants")),
    "greedy": (partial(against, "greedy"), ("as landlord", "as peasants")),
    "random": (partial(against, "random"), ("as landlord", "as peasants")),
    "bidding": (partial(bidding_gain, "random", "greedy"), ("among random bidders", "among greedy bidders")),
    "bidding-level4": (partial(bidding_gain, "random", "level4"), ("among random bidders", "among greedy bidders")),
    "bidding-over-greedy": (
        partial(bidding_gain, "greedy", "level4"),
        ("among greedy bidders", "among level4 bidders"),
    ),
}


def interval(results: Sequence[float]) -> str:
    return f"{statistics.fmean(results):.3f} ± {1.96 * statistics.stdev(results) / len(results) ** 0.5:.3f}"


def results(trial: str, bot: Timed, seeds: range) -> list[list[float]]:
    return [[*map(float, TRIALS[trial][0](bot, seed))] for seed in seeds]


def report(trial: str, bot: ddz.bots.Bot, deals: int, first_seed: int = 0) -> str:
    parts, timed = TRIALS[trial][1], Timed(bot)
    rows = results(trial, timed, range(first_seed, first_seed + deals))
    details = [f"{name} {interval(column)}" for name, column in zip(parts, zip(*rows, strict=True), strict=True)]
    return (
        f"{bot!r}, {trial}, {deals:,} deals: {interval([*map(statistics.fmean, rows)])} ({', '.join(details)}); "
        f"{timed.seconds / max(timed.moves, 1) * 1e3:.3f} ms a move"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot", help="a name for ddz.bots.make")
    parser.add_argument("trial", choices=TRIALS, help="the opponent, or whose bids to compare with")
    parser.add_argument("--effort", type=int)
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--first-seed", type=int, default=0, help="the bots were tuned on seeds from 1,000,000 up")
    options = parser.parse_args()
    if options.deals < 2:
        parser.error("an interval needs two deals or more")
    bot = ddz.bots.make(options.bot, 0, effort=options.effort)
    print(report(options.trial, bot, options.deals, options.first_seed))


if __name__ == "__main__":
    main()
