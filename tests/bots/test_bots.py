"""What holds for every bot."""

import pickle
import threading
from collections import Counter
from copy import deepcopy

import pytest

import ddz
from support.games import after, turns

RULE_SETS = [
    *ddz.PRESETS,
    ddz.Rules(bidding="auction", banned=("pair", "bomb")),
    ddz.Rules(banned=[kind for kind in ddz.Kind if kind not in ("single", "pass")]),
    ddz.Rules.named("loose").without("triple", "straight", "rocket"),
]


def quick(name, seed=1):
    return ddz.bots.make(name, seed, effort=200 if name == "search" else None)


def play(game, bots):
    while not game.is_over:
        game.step(bots[game.turn].act(game.view(game.turn)))
    return game


@pytest.fixture(params=[*ddz.bots.NAMES, "level1", "level4"])
def name(request):
    return request.param


@pytest.mark.parametrize("rules", RULE_SETS)
def test_values_rank_the_legal_moves_and_begin_with_the_move(name, rules):
    bot = quick(name)
    for view in turns(3, rules=rules) + turns(4, rules=rules, first_bidder=2):
        values = bot.values(view)
        assert Counter(values.keys()) == Counter(view.legal_moves())
        assert list(values.values()) == sorted(values.values(), reverse=True)
        assert bot.act(view) == next(iter(values))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_three_of_a_kind_finish_a_game(name, rules):
    assert play(ddz.Game(seed=5, rules=rules), [quick(name)] * 3).winner is not None


def test_only_the_seed_and_the_view_count(name):
    used = quick(name)
    for seed, view in enumerate(turns(6)):
        other_deal = view.sample(seed=seed).view(view.seat)
        assert used.values(view) == quick(name).values(other_deal)


def test_a_view_without_the_kitty_will_do(name):
    for view in turns(7, landlord=1):
        told = ddz.View(seat=view.seat, hand=view.hand, landlord=1, moves=view.moves)
        assert quick(name).act(told) in view.legal_moves()


def test_a_subclass_copies_as_itself():
    class Mine(ddz.bots.Bot):
        name, act, values = "greedy", None, None

    assert type(deepcopy(Mine(1))) is Mine


def test_pickle_and_repr_rebuild_it(name):
    bot, seen = quick(name, seed=None), turns(8)[:12]
    for copy in pickle.loads(pickle.dumps(bot)), eval(repr(bot)):
        assert isinstance(copy, ddz.bots.Bot)
        assert (copy.name, copy.seed, copy.effort) == (name, bot.seed, bot.effort)
        assert [copy.values(view) for view in seen] == [bot.values(view) for view in seen]


def test_threads_can_share_it(name):
    bot, seen, results = quick(name), turns(9), []
    threads = [threading.Thread(target=lambda: results.append([bot.values(view) for view in seen])) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert results == 4 * [[bot.values(view) for view in seen]]


@pytest.mark.parametrize("method", ["act", "values"])
def test_it_needs_the_view_of_the_seat_to_move(name, method):
    call = getattr(quick(name), method)
    for wrong in None, "3", ddz.Game(seed=1):
        with pytest.raises(TypeError, match="view must be a View"):
            call(wrong)
    with pytest.raises(ddz.PositionError, match="view of seat 1, but seat 0 is to move") as caught:
        call(ddz.Game(seed=1).view(1))
    assert (caught.value.reason, caught.value.values) == ("not_to_move", {"seat": 1, "turn": 0})
    with pytest.raises(ddz.PositionError, match="the game is over"):
        call(after("pass, pass, pass").view(0))


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"name": "best"}, ddz.ArgumentError, "one of random, greedy, search, level1, .*; not 'best'"),
        ({"name": None}, TypeError, "must be a string"),
        ({"name": "random", "seed": -1}, ddz.ArgumentError, "seed must be from 0"),
        ({"name": "greedy", "seed": 1.5}, TypeError, "seed must be an integer"),
        ({"name": "greedy", "effort": 10}, ddz.ArgumentError, "only the search bot takes an effort"),
        ({"name": "search", "effort": 0}, ddz.ArgumentError, "effort must be from 1"),
        ({"name": "search", "effort": 0.01}, TypeError, "effort must be an integer"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        ddz.bots.make(**arguments)


def test_random_is_even_over_seeds():
    view = ddz.Game(seed=1).view(0)
    counts = Counter(ddz.bots.make("random", seed).act(view) for seed in range(2000))
    assert len(counts) == 4
    assert all(420 < count < 580 for count in counts.values())


@pytest.mark.parametrize(("name", "least"), [("greedy", 0.9), ("search", 0.85)])
def test_it_beats_random(name, least):
    bot, other = quick(name), quick("random")
    won = sum(play(ddz.Game(seed=seed, landlord=0), [bot, other, other]).winner == 0 for seed in range(50))
    won += sum(play(ddz.Game(seed=seed, landlord=0), [other, bot, bot]).winner != 0 for seed in range(50))
    assert won >= 100 * least
