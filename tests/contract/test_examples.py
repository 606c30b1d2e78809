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
        features, seat = ddz.encode([game.view(game.turn)], features="full").features, game.turn
        left, plays = self_play.what_is_left(*map(torch.from_numpy, (features.state[:, :54], features.moves[:1])))
        game.step(game.legal_moves()[0])
        assert left[0].tolist() == ddz.encode([game.view(seat)], features="full").features.state[0, :54].tolist()
        assert plays.sum() == len(ddz.fewest_plays(game.hands[seat], rules="standard"))


def collected(value):
    """Random games, in which each decision had that value."""
    env, rng = ddz.VecEnv(32, rules="standard", reward="wp", features="full"), np.random.default_rng(0)
    collector, step = ddz.Collector(env), env.reset()
    while len(collector) < 2 * self_play.BATCH:
        step = collector.step(random_actions(step, rng), extras={"value": np.full(32, value, np.float32)})
    return collector.take()


def test_a_return_fades_into_the_same_players_later_values():
    games = collected(0.25)
    seats, results = games.seat[: games.offsets[1]], games.returns[: games.offsets[1]]
    later = np.array([np.sum(seats[at + 1 :] == seat) for at, seat in enumerate(seats)])
    expected = 0.25 + (results - 0.25) * self_play.LAMBDA**later
    assert np.allclose(self_play.lambda_returns(games)[: len(seats)], expected, atol=0.005)


def test_it_learns_the_returns():
    torch.manual_seed(0)
    network, games = self_play.Network(32), collected(0)
    optimizer, returns = torch.optim.Adam(network.parameters(), 1e-2), self_play.lambda_returns(games)
    for _ in range(60):
        self_play.learn(network, optimizer, games)
    values = network(torch.from_numpy(games.features.state), torch.from_numpy(games.features.moves))
    assert np.mean((values.detach().numpy() - returns) ** 2) < 0.25 * returns.var()
