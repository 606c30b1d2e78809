"""Random play through each interface, beside the peers. A call is one move, and choosing it is included."""

import time

import pytest

from benchmarks.workloads import games as ours
from benchmarks.workloads import peers

# Many short rounds, so that some of each engine's fall in a quiet moment.
pytestmark = pytest.mark.benchmark(timer=time.process_time, min_rounds=100, max_time=2)

CASES = {
    ("moves", "OpenSpiel"): peers.openspiel_steps,
    ("moves", "ddz.Game"): ours.game_steps,
    ("moves", "ddz.VecEnv"): ours.vector_steps,
    ("moves", "ddz.batch"): ours.playouts,
    ("bot greedy", "ddz.batch"): lambda: ours.playouts("greedy", 50),
    ("bot learned", "ddz.batch"): lambda: ours.playouts("learned", 20),
    ("DouZero obs", "DouZero"): peers.douzero_steps,
    ("DouZero obs", "ddz.compat"): ours.douzero_steps,
    ("DouZero obs", "ddz.VecEnv"): lambda: ours.vector_steps(features="douzero"),
    ("DouZero obs", "ddz.Collector"): ours.collected_steps,
    ("RLCard obs", "RLCard"): lambda: peers.rlcard_steps("doudizhu"),
    ("RLCard obs", "ddz.compat"): lambda: peers.rlcard_steps("ddz-doudizhu"),
    ("sample", "ddz.View"): ours.samples,
}


@pytest.mark.parametrize(("task", "engine"), CASES)
def test_steps(time_calls, task, engine):
    time_calls(task, engine, CASES[task, engine]())
