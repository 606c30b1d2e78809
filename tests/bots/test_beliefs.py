"""`View.sample_hands`."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import ddz
from ddz_core.bots.beliefs import fill_hands
from ddz_core.bots.networks import FEWEST_BYTES, Networks
from support.games import after, moments
from support.late_games import late_game

APPS = ddz.Rules(bidding="rob", doubling=True)
NOTHING = Networks(bytes(FEWEST_BYTES))  # all its factors are 1


def hands_of(deals, seat):
    return Counter(str(ddz.Hand.from_counts(counts)) for counts in deals[:, seat])


@pytest.mark.parametrize("options", [{}, {"landlord": 1}, {"rules": APPS}, {"rules": ddz.Rules(bidding="auction")}])
def test_deals_agree_with_any_seats_view_at_any_time(options):
    for game in moments(5, **options):
        for view in map(game.view, range(3)):
            deals = view.sample_hands(40, seed=1)
            assert (deals.dtype, deals.shape) == (np.uint8, (40, 3, 15))
            assert (deals.sum(2) == view.hand_sizes).all()
            assert (deals[:, view.seat] == view.hand.counts).all()
            assert (deals.sum(1) <= view.hand.counts + view.unseen.counts).all()
            if view.kitty:
                assert (deals[:, view.landlord] + view.played[view.landlord].counts >= view.kitty.counts).all()


def test_a_game_in_which_all_passed_has_deals_too():
    assert (after("pass, pass, pass").view(1).sample_hands(5).sum(2) == 17).all()


def test_the_seed_and_the_view_fix_the_deals():
    view = ddz.Game(seed=3).view(1)
    assert (view.sample_hands(50, seed=1)[:20] == view.sample(seed=9).view(1).sample_hands(20, seed=1)).all()
    assert (view.sample_hands(20, seed=1) != view.sample_hands(20, seed=2)).any()
    assert view.sample_hands(0).shape == (0, 3, 15)


@pytest.mark.parametrize("count", [-1, 10**7 + 1])
def test_the_count_has_limits(count):
    with pytest.raises(ddz.ArgumentError, match="count must be from 0 to 10000000"):
        ddz.Game(seed=3).view(1).sample_hands(count)


def test_every_possible_deal_comes_up_even_after_absurd_play():
    view = late_game(["K", "33R", "455"]).view(0)
    assert set(hands_of(view.sample_hands(20_000, seed=1), 1)) == {"".join(each) for each in combinations("33455R", 3)}


def test_a_network_that_knows_nothing_deals_as_a_shuffle_does():
    deals = np.empty((20_000, 3, 15), np.uint8)
    fill_hands(deals, NOTHING, late_game(["K", "33R", "455"]).view(0), 1)
    ways = Counter("".join(each) for each in combinations("33455R", 3))
    expected = {hand: count / 20 for hand, count in ways.items()}
    assert {hand: count / len(deals) for hand, count in hands_of(deals, 1).items()} == pytest.approx(
        expected, abs=0.012
    )

    view = ddz.Game(seed=3).view(0)  # with the kitty face down
    fill_hands(deals, NOTHING, view, 1)
    assert deals[:, 1:].mean(0) == pytest.approx(np.tile(view.unseen.counts * 17 / 37, (2, 1)), abs=0.03)


@pytest.mark.parametrize(("phase", "games", "most"), [("bidding", 1500, 0.99), ("playing", 200, 0.88)])
def test_the_deals_are_nearer_the_truth_than_shuffled_ones(phase, games, most):
    def error(deals):
        return ((np.mean(deals, 0) - [hand.counts for hand in game.hands]) ** 2).sum()

    greedy, learned, shuffled, deals = ddz.bots.make("greedy"), 0, 0, np.empty((1000, 3, 15), np.uint8)
    for seed in range(games):
        game = ddz.Game(seed=seed)
        while not game.is_over and (len(game.moves) < 20 if phase == "playing" else len(game.bids) < 1):
            game.step(greedy.act(game.view(game.turn)))
        if game.phase == phase:
            view = game.view(game.turn)
            fill_hands(deals, NOTHING, view, 1)
            learned += error(view.sample_hands(len(deals), seed=1))
            shuffled += error(deals)
    assert learned < most * shuffled
