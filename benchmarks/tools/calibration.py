"""Plots how often the search bot goes on to win, against the chance that it gave its move. Needs Matplotlib.

Three such bots bid and play, under `standard`. One turn in four is counted, and there one in five of the moves is the
bot's second choice, so that the values of the moves that it rejects are tried too.
"""

import argparse
import random

import numpy as np
from numpy.typing import NDArray

import ddz

BINS = 10


def forecasts_and_results(deals: int, effort: int | None) -> NDArray[np.float64]:
    """A row for each counted move: its chance, whether its side won, and the number of its game."""
    rows = []
    for seed in range(deals):
        game, rng = ddz.Game(seed=seed, rules="standard"), random.Random(seed)
        bot, counted = ddz.bots.make("search", seed, effort=effort), []
        while not game.is_over:
            view = game.view(game.turn)
            if game.phase != "playing" or len(view.legal_moves()) == 1 or rng.random() > 0.25:
                game.step(bot.act(view))
                continue
            move, chance = list(bot.values(view).items())[rng.random() < 0.2]
            counted.append((chance, game.turn))
            game.step(move)
        rows += [(chance, game.scores[seat] > 0, seed) for chance, seat in counted]
    return np.array(rows)


def binned(rows: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each tenth that has moves: the mean chance, the share won, its 95% margin, and the number of moves."""
    table, places = [], np.minimum(rows[:, 0] * BINS, BINS - 1).astype(int)
    for place in np.unique(places):
        chances, won, games = rows[places == place].T
        by_game = np.bincount(games.astype(int), won - won.mean())  # the moves of one game share its result
        table.append((chances.mean(), won.mean(), 1.96 * np.linalg.norm(by_game) / len(won), len(won)))
    return np.array(table)


def plot(table: NDArray[np.float64], path: str) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4.2, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="0.7", linewidth=1)
    axes.errorbar(*table.T[:3], fmt="o", markersize=4, capsize=2)
    axes.set(xlabel="the value that the bot gave a move", ylabel="the share that went on to win", aspect="equal")
    axes.set(xlim=(0, 1), ylim=(0, 1))
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "ddz"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", help="the SVG file to write")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--effort", type=int)
    options = parser.parse_args()
    table = binned(forecasts_and_results(options.deals, options.effort))
    for chance, won, margin, count in table:
        print(f"{chance:.3f}: {won:.3f} ± {margin:.3f} of {count:,.0f} moves")
    plot(table, options.path)


if __name__ == "__main__":
    main()
