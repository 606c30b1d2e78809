import random
from collections import Counter
from dataclasses import astuple

import pytest

from ddz.arena._statistics import average, share


def test_intervals_cover_the_truth_where_a_deals_games_go_together():
    rng, covered = random.Random(0), Counter()
    for _ in range(600):
        deals = Counter(sum(rng.random() < luck for _ in range(6)) for luck in rng.choices([0.4, 1], k=60))
        for method in (share, average):
            estimate = method([(6, wins, alike) for wins, alike in deals.items()])
            covered[method] += estimate.low < 0.7 < estimate.high
    assert all(0.92 < count / 600 < 0.98 for count in covered.values())


def test_intervals_at_the_edges():
    assert astuple(share([(2, 2, 10)])) == pytest.approx((1, 10 / (10 + 2.26216**2), 1), abs=1e-4)
    assert astuple(share([(2, 1, 9)])) == (0.5, None, None)
