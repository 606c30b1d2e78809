"""With default settings, no answer depends on the clock."""

import random
from functools import partial

import pytest

import ddz
from support.clocks import slow_down
from support.games import after

LOST = ddz.Position("3345588TTJQKA2B", "57899TTJJQKKAA2")
WON = ddz.Position("RAQQJJT999844", "B22AAT886633")
SURE = after("bid 3").view(0)


def careless_game():
    rng, game = random.Random(2), ddz.Game(seed=2, landlord=0)
    while not game.is_over:
        game.step(rng.choice(game.legal_moves()))
    return game


@pytest.mark.parametrize(
    "ask",
    [
        partial(ddz.advise, SURE, effort=20),
        partial(ddz.review, careless_game()),
        partial(ddz.explain, WON, "QQ"),
        partial(ddz.strategy, WON),
    ],
    ids=lambda ask: ask.func.__name__,
)
@pytest.mark.usefixtures("quick_judgements")
def test_a_busy_machine_gives_the_same_answer(monkeypatch, ask):
    idle = ask()
    slow_down(monkeypatch)
    assert ask() == idle
    assert ask(time_limit=60) != idle


def test_a_node_limit_leaves_sure_wins_open_and_says_so():
    whole, cut = ddz.advise(SURE, effort=20), ddz.advise(SURE, effort=20, node_limit=0)
    assert (whole.is_sure, whole.is_cut_short) == (True, False)
    assert (cut.is_sure, cut.is_cut_short, {each.is_sure for each in cut.moves}) == (False, True, {None})


def test_what_a_review_did_not_judge_is_listed():
    whole, cut = (ddz.review(careless_game(), explain=False, node_limit=nodes) for nodes in (3000, 1))
    missed = {at for at, each in enumerate(whole.moves) if each.mistake and not cut.moves[at].mistake}
    assert cut.is_cut_short
    assert missed
    assert missed <= set(cut.unjudged)
    assert all(cut.moves[at].mistake is None for at in cut.unjudged)
    assert cut.unscored
    assert {(cut.moves[at].after, cut.moves[at].doublings_lost) for at in cut.unscored} == {("win", None)}


@pytest.mark.parametrize("limits", [{"time_limit": 0, "node_limit": 10**9}, {"time_limit": 10**6, "node_limit": 0}])
def test_both_limits_hold(limits):
    assert ddz.advise(SURE, effort=20, **limits).is_cut_short
    assert ddz.review(careless_game(), **limits).favoured == "unknown"
