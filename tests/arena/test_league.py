from itertools import combinations
from math import log10

import numpy as np
import pytest

import ddz
from ddz import arena
from ddz.arena._statistics import ratings

BOTS = ["random", "greedy", "search:5"]


@pytest.mark.parametrize("bidding", [False, True])
def test_each_pair_plays_its_match(bidding):
    options = {"deals": 10, "bidding": bidding, "jobs": 1}
    league = arena.league(BOTS, **options)
    for one, other in combinations(range(3), 2):
        match = arena.run([BOTS[one], BOTS[other]], **options)
        shares = [league.bots[one].against[other], league.bots[other].against[one]]
        assert shares == [bot.overall.wins.mean for bot in match.bots]
    assert min(league.bots, key=lambda bot: bot.elo.mean).name == "random"
    assert league.per_deal.bots.shape == (10, 18 if bidding else 6, 3)


def test_two_bots_differ_by_the_elo_of_their_share():
    first, second = ratings(2, np.array([[3]] * 1000, np.uint8), np.array([[4]] * 1000, np.uint8))
    assert (first.mean, second.mean) == pytest.approx((200 * log10(3), -200 * log10(3)), abs=0.1)


def test_a_clean_sweep_has_a_finite_rating_and_an_interval():
    first, *_ = ratings(3, np.full((10, 3), 4, np.uint8), np.full((10, 3), 4, np.uint8))
    assert 0 < first.low < first.mean < first.high < 2000


def test_the_intervals_cover_the_truth_where_a_deals_games_go_together():
    rng, truth = np.random.default_rng(0), np.array([-120, -20, 40, 100])
    chances = np.array([1 / (1 + 10 ** ((other - one) / 400)) for one, other in combinations(truth, 2)])
    covered = []
    for _ in range(300):
        luck = np.where(rng.random((80, 6)) < 0.7, rng.random((80, 1)), rng.random((80, 6)))
        rated = ratings(4, (4 * (luck < chances)).astype(np.uint8), np.full((80, 6), 4, np.uint8))
        covered += [each.low < elo < each.high for each, elo in zip(rated, truth, strict=True)]
    assert 0.92 < np.mean(covered) < 0.98


def test_the_plot_shows_names_as_text(tmp_path):
    pytest.importorskip("matplotlib")
    result = arena.league([arena.BotSpec("greedy", name=r"$\x$"), "random"], deals=10, jobs=1)
    figure = result.plot()
    figure.savefig(tmp_path / "f.png")
    assert [label.get_text() for label in figure.axes[0].get_yticklabels()] == [r"$\x$", "random"]
    assert list(figure.axes[0].lines[0].get_xdata()) == [bot.elo.mean for bot in result.bots]
    with pytest.raises(ddz.ArgumentError, match="only a league"):
        arena.run(BOTS, deals=1, jobs=1).plot()
