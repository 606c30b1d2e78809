"""The search bot, in ways that hold for any weights of the evaluator."""

import _thread
import importlib
import random
import threading

import pytest

import ddz
from ddz._formats.weights import shipped_weights
from ddz_core.bots.search_plain import sample_deals
from support.engines import BUILDS
from support.games import turns
from support.late_games import DECK, late_game

BOT = ddz.bots.make("search", 1, effort=500)


@pytest.mark.skipif(len(BUILDS) < 2, reason="this CPU runs one build only")
def test_both_builds_give_the_same_values():
    results, views = [], turns(1) + turns(2, rules="loose")
    for name in BUILDS:
        values = importlib.import_module(f"ddz_core.bots.search_{name}").search_values
        results.append([[*values(shipped_weights(), view, 5, 600, False).items()] for view in views])
    assert results[0] == results[1]


@pytest.mark.parametrize("effort", [1, 3000])
def test_values_are_chances_in_play_and_scores_in_the_bidding(effort):
    bot = ddz.bots.make("search", 2, effort=effort)
    for view in turns(3):
        low, high = (-6, 6) if view.phase == "bidding" else (0, 1)
        assert all(low <= value <= high for value in bot.values(view).values())


def test_the_seed_changes_the_samples():
    view = ddz.Game(seed=4, landlord=0).view(0)
    assert BOT.values(view) != ddz.bots.make("search", 2, effort=500).values(view)


def test_a_sure_win_and_a_sure_loss():
    values = BOT.values(late_game(["3R", "4", "5"]).view(0))
    assert {str(move): value for move, value in values.items()} == {"R": 1, "3": 0}


def test_a_forced_move_has_its_value():
    assert BOT.values(late_game(["3R", "4", "5"], "R").view(1)) == {ddz.PASS: 0}


def test_it_wins_small_endgames_in_which_it_can_place_every_card():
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
            assert outcomes[BOT.act(game.view(1))] == "win", game.position()
    assert tried >= 10


@pytest.mark.parametrize("options", [{}, {"landlord": 1}, {"rules": ddz.Rules(bidding="auction")}])
def test_its_deals_agree_with_the_view(options):
    for view in turns(5, **options):
        sure = view.kitty if view.kitty and not view.played[view.landlord] else ""
        for hands in sample_deals(view, 1, 5):
            assert tuple(map(len, hands)) == view.hand_sizes
            assert hands[view.seat] == view.hand
            assert hands[view.seat - 1] + hands[view.seat - 2] in view.unseen
            assert sure in hands[view.landlord or 0]


@pytest.mark.parametrize("phase", ["bidding", "playing"])
def test_its_deals_are_nearer_the_truth_than_shuffled_ones(phase):
    def misplaced(hands):
        return sum(abs(hands[game.turn - 1].counts.astype(int) - game.hands[game.turn - 1].counts))

    greedy, weighted, shuffled = ddz.bots.make("greedy"), 0, 0
    for seed in range(100):
        game = ddz.Game(seed=seed)
        while not game.is_over and (len(game.moves) < 20 if phase == "playing" else len(game.bids) < 1):
            game.step(greedy.act(game.view(game.turn)))
        if game.phase == phase:
            view = game.view(game.turn)
            weighted += sum(map(misplaced, sample_deals(view, 1, 50)))
            shuffled += sum(misplaced(view.sample(seed=each).hands) for each in range(50))
    assert weighted < (0.9 if phase == "playing" else 0.99) * shuffled


def test_it_bids_the_best_hand():
    assert BOT.act(ddz.View(seat=0, hand="QQQQKKKKAAA2222BR")) == ddz.Bid(3)


def test_ctrl_c_stops_a_long_search():
    timer = threading.Timer(0.05, _thread.interrupt_main)
    bot, view = ddz.bots.make("search", effort=10**9), ddz.Game(seed=4, landlord=0).view(0)

    def think():
        timer.start()
        bot.act(view)

    with pytest.raises(KeyboardInterrupt):
        think()
    timer.join()
