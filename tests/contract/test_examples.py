"""The training example; skipped where PyTorch isn't installed."""

import numpy as np

import ddz
from support.peers import peer

peer("torch").set_num_threads(1)
self_play = peer("self_play")


def test_each_decision_gets_the_result_of_its_own_seat_and_game():
    actor = self_play.Actor(self_play.Network(width=8), seed=0)
    ended = []
    for _ in range(90):
        actor.act()
        ended.append(actor.step.rewards)
    for game in range(20):
        for now in range(90):
            result = next((rewards[game] for rewards in ended[now:] if rewards[game].any()), np.zeros(3))
            assert actor.results[now, game] == result[actor.seats[now, game]]
    assert set(actor.batch(100)[2].tolist()) == {-1, 1}


def test_the_network_is_told_the_role_and_not_the_seat():
    views = [ddz.Game(seed=1, landlord=2).view(seat) for seat in range(3)] + [ddz.Game(seed=1).view(0)]
    assert self_play.situations(ddz.encode(views))[:, :3].tolist() == [[0, 1, 0], [0, 0, 1], [1, 0, 0], [0, 0, 0]]
