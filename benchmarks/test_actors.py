"""The example's actor beside one that works as DouZero's does, with the same network. A call is one frame."""

import time

import numpy as np
import pytest

from benchmarks.workloads import peers
from benchmarks.workloads.both_sides import POSITIONS
from benchmarks.workloads.inputs import Workload

torch = peers.peer("torch")
self_play = peers.peer("self_play")

pytestmark = pytest.mark.benchmark(timer=time.process_time, min_rounds=30)


def batched(network) -> Workload:
    actor = self_play.Actor(network, seed=0)
    for _ in range(100):  # until its games are at all stages
        actor.act()
    return Workload(self_play.GAMES, actor.act)


def one_game_at_a_time(network, env, frames: int = 200) -> Workload:
    """One pass of the network a move, over `x_batch` and `z_batch`. Unlike `batched`, it stores nothing."""
    seats = dict(zip(POSITIONS, torch.eye(3), strict=True))

    def run() -> None:
        np.random.seed(0)
        obs = env.reset()
        for _ in range(frames):
            x, z = torch.from_numpy(obs["x_batch"]), torch.from_numpy(obs["z_batch"])
            state = torch.nn.functional.pad(x[:, :-54], (0, 484 - x.shape[1]))
            with torch.no_grad():
                values = network(
                    torch.hstack([seats[obs["position"]].expand(len(x), 3), state, z.flatten(1)]), x[:, -54:]
                )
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
    time_calls("actor", engine, ACTORS[engine](self_play.Network()))
