import random
from importlib import import_module

import pytest

import ddz
from ddz.sessions import GameSession


def test_a_hosted_bot_and_its_caller_each_go_on_with_their_own_numbers(module_of):
    module_of("import random\ndrawn = []\nact = lambda view: drawn.append(random.random()) or view.legal_moves()[0]")
    drawn = import_module("mine").drawn

    def play(callers_seed):
        drawn.clear()
        session, own = GameSession.deal(seed=0, landlord=0, bot="mine:act"), random.Random(callers_seed)
        random.seed(callers_seed)
        while not session.view.is_over:
            session.step_bot() if session.is_bots_turn else session.step(session.view.legal_moves()[0])
            assert random.random() == own.random()
        return drawn.copy()

    first = play(1)
    assert (play(2), len(set(first)), len(first) > 5) == (first, len(first), True)


def test_a_saved_game_may_name_only_our_own_bots():
    record = GameSession.deal(seed=0, bot="greedy").to_json()
    for name in "Search:1_000", "greedy:":
        assert GameSession.from_json(record.replace('"greedy"', f'"{name}"')).view == GameSession.from_json(record).view
    for name in "mine:act", "search:act", "policy:mine:act":
        with pytest.raises(ddz.RecordError, match=name):
            GameSession.from_json(record.replace('"greedy"', f'"{name}"'))


def test_make_takes_the_effort_in_the_name():
    assert repr(ddz.bots.make("search:1,000", 1)) == repr(ddz.bots.make("search", 1, effort=1000))
    for name, effort in ("search:5", 5), ("greedy:5", None), ("search:0", None), ("search:x", None):
        with pytest.raises(ddz.ArgumentError):
            ddz.bots.make(name, effort=effort)
