import random
from math import log

import pytest

from ddz import arena
from ddz.arena._statistics import SequentialTest, share_of


@pytest.mark.parametrize(
    ("bots", "accepted"), [(["greedy", "random"], "H1"), (["random", "greedy"], "H0"), (["greedy", "greedy"], "H0")]
)
def test_it_stops_at_the_same_deal_at_any_jobs(bots, accepted):
    result = arena.run(bots, sprt=arena.Sprt(elo1=20), jobs=1)
    assert (result.sprt.accepted, result.deals < 200) == (accepted, True)
    assert not result.sprt.lower < result.sprt.llr < result.sprt.upper
    assert arena.run(bots, sprt=arena.Sprt(elo1=20), jobs=2) == result


def test_the_deals_may_end_first():
    assert arena.run(["greedy", "random"], sprt=arena.Sprt(), deals=10, jobs=1).sprt.accepted is None


@pytest.mark.parametrize(("wins", "losses"), [(30, 20), (7, 0), (0, 7), (500, 500)])
def test_for_single_games_it_is_walds_test(wins, losses):
    test = SequentialTest(arena.Sprt(elo0=-10, elo1=30), 1)
    for won in [1] * wins + [0] * losses:
        test.add(won, 1)
    low, high = share_of(-10), share_of(30)
    assert test.llr() == pytest.approx(wins * log(high / low) + losses * log((1 - high) / (1 - low)), abs=1e-6)


@pytest.mark.parametrize(("elo", "wrong"), [(0, "H1"), (40, "H0")])
def test_its_error_rates(elo, wrong):
    rng, errors, edge = random.Random(elo), 0, share_of(elo) - 0.5
    for _ in range(300):
        test = SequentialTest(arena.Sprt(elo1=40, alpha=0.1, beta=0.1), 4)
        while not test.accepted:
            test.add(rng.choices([0, 2, 4], [0.2 - edge, 0.6, 0.2 + edge])[0], 4)
        errors += test.accepted == wrong
    assert 10 <= errors <= 36
