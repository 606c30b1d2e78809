"""The training example; skipped where PyTorch isn't installed."""

import numpy as np

import ddz
from support.games import random_actions, turns
from support.peers import peer

torch = peer("torch")
torch.set_num_threads(1)
self_play = peer("self_play")


def test_the_network_is_told_what_each_move_leaves():
    for game in (view.sample(seed=0) for view in turns(1, landlord=0)):
        features = ddz.encode([game.view(game.turn)], features="full").features
        left = self_play.cards_left(torch.from_numpy(features.state[:, :54]), torch.from_numpy(features.moves[:1]))
        seat = game.turn
        game.step(game.legal_moves()[0])
        assert left[0].tolist() == ddz.encode([game.view(seat)], features="full").features.state[0, :54].tolist()


def test_it_learns_the_returns():
    torch.manual_seed(0)
    env = ddz.VecEnv(32, rules="standard", reward="wp", features="full")
    network, collector, step, rng = self_play.Network(32), ddz.Collector(env), env.reset(), np.random.default_rng(0)
    while len(collector) < 2 * self_play.BATCH:
        step = collector.step(random_actions(step, rng))
    games, optimizer = collector.take(), torch.optim.Adam(network.parameters(), 1e-2)
    for _ in range(30):
        self_play.learn(network, optimizer, games)
    values = network(torch.from_numpy(games.features.state), torch.from_numpy(games.features.moves))
    assert np.mean(np.sign(values.detach().numpy()) == games.returns) > 0.9
