"""The example's actor beside one that works as DouZero's does, with the same network. A call is one frame."""

import time

import numpy as np
import pytest

import ddz
from benchmarks.workloads import peers
from benchmarks.workloads.inputs import Workload

torch = peers.peer("torch")
self_play = peers.peer("self_play")

pytestmark = pytest.mark.benchmark(timer=time.process_time, min_rounds=30)


def batched(network, games: int = self_play.GAMES) -> Workload:
    env, rng = ddz.VecEnv(games, rules="standard", features="douzero"), np.random.default_rng(0)
    collector, latest = ddz.Collector(env), [env.reset()]

    def run() -> None:
        latest[0] = self_play.play(network, collector, latest[0], rng)
        collector.take()

    for _ in range(100):  # until its games are at all stages
        run()
    return Workload(games, run)


def one_game_at_a_time(network, env, frames: int = 200) -> Workload:
    """One pass of the network a move, over `x_batch`. Unlike `batched`, it stores nothing."""

    def run() -> None:
        np.random.seed(0)
        obs = env.reset()
        for _ in range(frames):
            x = torch.from_numpy(obs["x_batch"])
            state = torch.nn.functional.pad(x[:, :-54], (0, 484 - x.shape[1]))
            with torch.no_grad():
                values = network(state, x[:, -54:])
            obs = env.step(obs["legal_actions"][int(values.argmax())])[0] or env.reset()

    return Workload(frames, run)


ACTORS = {
    "DouZero": lambda network: one_game_at_a_time(network, peers.peer("douzero.env.env").Env("wp")),
    "ddz.compat": lambda network: one_game_at_a_time(network, peers.peer("ddz.compat.douzero").Env("wp")),
    "ddz.VecEnv": batched,
}


@pytest.mark.parametrize("engine", ACTORS)
def test_actor(time_calls, engine):
    torch.manual_seed(0)
    torch.set_num_threads(1)
    time_calls("actor", engine, ACTORS[engine](self_play.Network(entries=430)))
