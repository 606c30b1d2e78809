import random

import pytest

import ddz
from ddz._players.players import Entrant, Player, host_of


def test_a_hosted_bot_and_its_caller_each_go_on_with_their_own_numbers():
    def play(callers_seed):
        drawn, game = [], ddz.Game(seed=0, landlord=0)
        entrant = Entrant(lambda view: drawn.append(random.random()) or view.legal_moves()[0])
        players, own = [Player(entrant, seat, 0) for seat in range(3)], random.Random(callers_seed)
        random.seed(callers_seed)
        while not game.is_over:
            with host_of(entrant):
                players[game.turn].move_in(game)
            assert random.random() == own.random()
        return drawn

    drawn = play(1)
    assert (play(2), len(set(drawn))) == (drawn, len(drawn))


def test_only_our_own_names_are_ours():
    """A saved game may name only these."""
    names = ["Search:1_000", "greedy:", "mine:act", "search:act", "policy:mine:act"]
    assert [Entrant.named(name).ours for name in names] == ["search", "greedy", None, None, None]


def test_make_takes_the_effort_in_the_name():
    assert repr(ddz.bots.make("search:1,000", 1)) == repr(ddz.bots.make("search", 1, effort=1000))
    for name, effort in ("search:5", 5), ("greedy:5", None), ("search:0", None), ("search:x", None):
        with pytest.raises(ddz.ArgumentError):
            ddz.bots.make(name, effort=effort)
