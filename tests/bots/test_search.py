"""The search bot, in ways that hold for any well-trained weights."""

import _thread
import hashlib
import importlib
import pickle
import random
import threading
from pathlib import Path

import pytest

import ddz
from ddz_core.bots.weights_file import shipped_networks
from ddz_core.eval.weights_file import shipped_weights
from support.engines import BUILDS
from support.games import after, turns
from support.late_games import DECK, late_game

BOT = ddz.bots.make("search", 1, effort=2000)
SCORER = ddz.bots.make("search", 1, effort=2000, objective="score")
APPS = ddz.Rules(bidding="rob", doubling=True)


@pytest.mark.parametrize("build", BUILDS)
def test_every_build_on_every_cpu_gives_the_same_forecasts(build):
    """New weights, or a change to the search, change the digest."""
    forecasts = importlib.import_module(f"ddz_core.bots.search_{build}").search_forecasts
    rows = [
        (str(move), chance, points)
        for number, view in enumerate(turns(1) + turns(2, rules=APPS.replace(max_equal_kickers=4)))
        for move, chance, points in forecasts(shipped_weights(), shipped_networks(), view, 5, 600, number % 2)
    ]
    assert hashlib.sha256(repr(rows).encode()).hexdigest()[:16] == "abcf1a86fc245057"


@pytest.mark.parametrize("objective", ["win", "score"])
@pytest.mark.parametrize("effort", [1, 1000])
def test_values_are_the_forecasts_of_the_objective(objective, effort):
    bot = ddz.bots.make("search", 2, effort=effort, objective=objective)
    for view in turns(3, rules=APPS):
        forecasts = bot.forecasts(view)
        field = "chance" if objective == "win" and view.phase == "playing" else "points"
        values = [getattr(each, field) for each in forecasts]
        assert list(bot.values(view).items()) == [(each.move, getattr(each, field)) for each in forecasts]
        assert values == sorted(values, reverse=True)
        assert forecasts[0].move == bot.act(view)
        assert all(0 <= each.chance <= 1 for each in forecasts)


def test_the_seed_changes_the_samples():
    view = ddz.Game(seed=4, landlord=0).view(0)
    assert BOT.values(view) != ddz.bots.make("search", 2, effort=2000).values(view)


def test_a_sure_win_and_a_sure_loss():
    values = BOT.values(late_game(["3R", "4", "5"]).view(0))
    assert {str(move): value for move, value in values.items()} == {"R": 1, "3": 0}


def test_a_forced_move_has_its_value():
    assert BOT.values(late_game(["3R", "4", "5"], "R").view(1)) == {ddz.PASS: 0}


@pytest.mark.parametrize(
    ("hands", "leads"), [("66KA 9A2 7KA", ["K"]), ("67K2 TTQ QKB", ["6", "7"]), ("3QK 38A 45R", ["Q", "K"])]
)
def test_in_a_lost_game_it_keeps_the_cards_that_could_punish_a_slip_but_promises_nothing(hands, leads):
    """Against careless foes, these leads win at least twice as often as any other."""
    move, chance = next(iter(BOT.values(late_game(hands.split()).view(0)).items()))
    assert str(move) in leads
    assert chance < 0.05


def test_for_the_score_it_bombs_where_that_doubles_a_sure_win():
    game = late_game(["9QQQQ2", "3", "4"])
    assert str(BOT.act(game.view(0))) == "QQQQ+92"
    points = 2 * game.bid << game.bombs
    values = {str(move): value for move, value in SCORER.values(game.view(0)).items()}
    assert (values["QQQQ"], values["QQQQ+92"]) == (2 * points, points)
    while not game.is_over:
        game.step(SCORER.act(game.view(game.turn)))
    assert game.scores[0] == 2 * points


@pytest.mark.parametrize("hand", ["A", "99AAA", "34567", "BR", "7777"])
def test_for_the_score_it_goes_out_unless_that_wastes_a_bomb(hand):
    game = late_game([hand, "345689TJQK", "345689TJQK"])
    for seed in range(20):
        best = ddz.bots.make("search+score", seed, effort=50).forecasts(game.view(0))[0]
        assert (best.move.cards, best.chance) == (ddz.Hand(hand), 1)


def test_going_out_has_its_exact_forecast_when_a_bomb_is_chosen_instead():
    game = late_game(["5QQQQ6", "3789JK", "4789JA"])
    for seed in range(20):
        forecasts = ddz.bots.make("search+score", seed, effort=200).forecasts(game.view(0))
        out = next(each for each in forecasts if len(each.move.cards) == 6)
        assert (out.chance, out.points) == (1, 2 * game.bid << game.bombs)


def test_the_points_grow_with_the_bid():
    one, three = (SCORER.forecasts(ddz.Game(seed=4, landlord=0, bid=bid).view(0))[0] for bid in (1, 3))
    assert (three.move, three.chance, three.points) == (one.move, one.chance, pytest.approx(3 * one.points))


@pytest.mark.parametrize("bot", [BOT, SCORER], ids=["win", "score"])
def test_it_wins_small_endgames_in_which_it_can_place_every_card(bot):
    """The landlord holds only the kitty, so a peasant knows all three hands."""
    tried = 0
    for seed in range(150):
        cards = "".join(random.Random(seed).sample(str(DECK), 11))
        game = late_game([cards[:3], cards[3:8], cards[8:]], kitty=cards[:3])
        game.step(game.legal_moves()[0])
        if game.is_over:
            continue
        outcomes = {move: each.outcome for move, each in ddz.analyze(game.position()).items()}
        if {*outcomes.values()} == {"win", "loss"}:
            tried += 1
            assert outcomes[bot.act(game.view(1))] == "win", game.position()
    assert tried >= 10


@pytest.mark.parametrize(("bidding", "word"), [("once", "bid 3"), ("auction", "bid 3"), ("rob", "call")])
def test_it_bids_the_best_hand_and_not_the_worst(bidding, word):
    rules = ddz.Rules(bidding=bidding)
    assert str(BOT.act(ddz.View(seat=0, hand="QQQQKKKKAAA2222BR", rules=rules))) == word
    assert BOT.act(ddz.View(seat=1, hand="3344566788TTJJQKK", bids=["pass"], rules=rules)) == ddz.PASS


def test_it_doubles_with_the_best_hand_and_not_with_the_worst():
    hands = ["3344566788TTJJQKK", "345567789999TTJJQ", "3456QQKKAAAA2222B"]
    game = after("pass, call, pass", hands=hands, rules=APPS)
    assert BOT.act(game.view(2)) == ddz.DOUBLE
    game.step("double")
    game.step("pass")
    assert BOT.act(game.view(1)) == ddz.PASS


@pytest.mark.parametrize(
    ("name", "spec"),
    [("search+score", "search:32000+score"), ("search:50+score", "search:50+score"), ("search:50+win", "search:50")],
)
def test_a_name_may_carry_the_objective(name, spec):
    assert ddz.bots.make(name).spec == spec


@pytest.mark.parametrize(
    ("name", "objective", "reason"),
    [
        ("search", "points", "not_a_choice"),
        ("search+points", None, "not_a_choice"),
        ("search+score", "win", "two_objectives"),
        ("greedy", "score", "takes_no_objective"),
        ("level2+score", None, "takes_no_objective"),
    ],
)
def test_a_wrong_objective(name, objective, reason):
    with pytest.raises(ddz.ArgumentError) as caught:
        ddz.bots.make(name, objective=objective)
    assert caught.value.reason == reason


def test_frozen_pickles_load():
    """Stored data: add a file for a new format, never change one."""
    assert list(map(repr, pickle.loads((Path(__file__).parents[1] / "data/bots-2.pickle").read_bytes()))) == [
        'ddz.bots.make("search", seed=3, effort=50, objective="score")',
        'ddz.bots.make("level2", seed=4)',
        "ddz.bots.Forecast(move=ddz.PASS, chance=0.25, points=-1.5)",
    ]


def test_ctrl_c_stops_a_long_search():
    timer = threading.Timer(0.05, _thread.interrupt_main)
    bot, view = ddz.bots.make("search", effort=10**9), ddz.Game(seed=4, landlord=0).view(0)

    def think():
        timer.start()
        bot.values(view)

    with pytest.raises(KeyboardInterrupt):
        think()
    timer.join()
