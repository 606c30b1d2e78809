"""How well `View.sample_hands` places the hidden cards, and how fast."""

import numpy as np
from numpy.typing import NDArray

import ddz
from benchmarks.workloads.inputs import Workload

MOVES = 18


def midgames(deals: int, bot: str = "search:100") -> list[ddz.Game]:
    """Those of so many games, without bidding, that go on after MOVES moves."""
    games = [ddz.Game(seed=seed, landlord=0, rules="standard") for seed in range(deals)]
    for game in games:
        player = ddz.bots.make(bot, game.seed)
        while not game.is_over and len(game.moves) < MOVES:
            game.step(player.act(game.view(game.turn)))
    return [game for game in games if not game.is_over]


def shuffled_counts(view: ddz.View) -> NDArray[np.float64]:
    """The expected counts of the three hands if every deal that leaves the landlord the kitty is as likely."""
    counts = np.zeros((3, 15))
    counts[view.seat] = view.hand.counts
    if view.seat != view.landlord:
        counts[view.landlord] = (view.kitty.counts.astype(int) - view.played[view.landlord].counts).clip(0)
    pool, room = view.hand.counts + view.unseen.counts - counts.sum(0), view.hand_sizes - counts.sum(1)
    return counts + np.outer(room, pool) / max(pool.sum(), 1)


def error_share(games: list[ddz.Game]) -> float:
    """The squared error of the expected counts for the seat to move, over that of shuffled deals."""
    learned = shuffled = 0.0
    for game in games:
        view, truth = game.view(game.turn), np.array([hand.counts for hand in game.hands])
        learned += ((view.sample_hands(2000, seed=1).mean(0) - truth) ** 2).sum()
        shuffled += ((shuffled_counts(view) - truth) ** 2).sum()
    return learned / shuffled


def deals(count: int = 1000) -> Workload:
    """A call is one deal, in batches of `count`."""
    views = [game.view(game.turn) for game in midgames(20, "greedy")]

    def run() -> None:
        for view in views:
            view.sample_hands(count, seed=1)

    return Workload(count * len(views), run)
