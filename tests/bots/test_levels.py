"""The levels for people to play against. test_bots.py has what they share with all bots."""

import hashlib
from itertools import pairwise

import pytest

import ddz
from support.games import turns
from support.late_games import late_game


def idea_of(play):
    return play.kind, play.length, play.rank


@pytest.mark.parametrize(("lower", "higher"), list(pairwise(ddz.bots.LEVELS[:4])))
def test_each_level_beats_the_one_below(lower, higher):
    assert ddz.arena.run([higher, lower], deals=300, jobs=1).bots[0].overall.wins.mean > 0.52


def test_every_cpu_gives_the_same_values():
    """New weights, or a change to the levels, change the digest."""
    values = [list(ddz.bots.make(level, 5).values(view).values()) for level in ddz.bots.LEVELS[:4] for view in turns(1)]
    assert hashlib.sha256(repr(values).encode()).hexdigest()[:16] == "abd2e0e1bc63365a"


def test_the_top_level_is_the_search_bot_playing_for_the_score():
    view = ddz.Game(seed=4, landlord=0).view(0)
    top, search = ddz.bots.make("level5", 3), ddz.bots.make("search+score", 3)
    assert (top.values(view), top.forecasts(view)) == (search.values(view), search.forecasts(view))


@pytest.mark.parametrize("level", ddz.bots.LEVELS[:4])
def test_no_level_overlooks_going_out(level):
    for hand in "34567", "KKK4", "99":
        view = late_game([hand, "5J", "6Q"]).view(0)
        assert {len(ddz.bots.make(level, seed).act(view).cards) for seed in range(50)} == {len(hand)}


def test_a_beginners_moves_are_mostly_ones_that_a_good_player_would_consider():
    """Where there are many to choose from, dice would seldom hit one of the best few."""
    views = [view for seed in range(30) for view in turns(seed) if len(view.legal_moves()) >= 20]
    good, beginner = ddz.bots.make("level4", 1), ddz.bots.make("level1", 2)
    ideas = [list(dict.fromkeys(map(idea_of, good.values(view)))) for view in views]
    places = [each.index(idea_of(beginner.act(view))) for each, view in zip(ideas, views, strict=True)]
    assert sum(place < 5 for place in places) > 0.75 * len(places)
    assert sum(place > 0 for place in places) > 0.25 * len(places)


@pytest.mark.parametrize("bidding", ["once", "auction", "rob"])
def test_a_good_level_bids_and_doubles_by_its_cards(bidding):
    rules, best, worst = ddz.Rules(bidding=bidding, doubling=True), "3456QQKKAAAA2222B", "3344566788TTJJQKK"
    for seed in range(10):
        bot = ddz.bots.make("level4", seed)
        assert bot.act(ddz.View(seat=2, hand=best, bids=["pass", "pass"], rules=rules)) != ddz.PASS
        assert bot.act(ddz.View(seat=2, hand=worst, bids=["pass", "pass"], rules=rules)) == ddz.PASS
        assert bot.act(ddz.View(seat=1, hand=best, landlord=0, rules=rules)) == ddz.DOUBLE
        assert bot.act(ddz.View(seat=1, hand=worst, landlord=0, rules=rules)) == ddz.PASS
