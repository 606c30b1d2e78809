"""The kernels beside the peers. The run ends with a table of the time a call, and of the ratios."""

import time

import pytest

from benchmarks.workloads import peers, plays
from benchmarks.workloads.inputs import lead_turns, reply_turns

pytestmark = pytest.mark.benchmark(timer=time.process_time, min_rounds=15, warmup=True, warmup_iterations=10)

PEERS = {
    ("leads", "OpenSpiel"): lambda: peers.openspiel_moves(lead_turns()),
    ("leads", "DouZero"): lambda: peers.douzero_moves(lead_turns()),
    ("leads", "RLCard"): lambda: peers.rlcard_leads(lead_turns()),
    ("replies", "OpenSpiel"): lambda: peers.openspiel_moves(reply_turns()),
    ("replies", "DouZero"): lambda: peers.douzero_moves(reply_turns()),
    ("replies", "RLCard"): lambda: peers.rlcard_replies(reply_turns()),
    ("classify", "DouZero"): peers.douzero_classify,
}
OURS = {
    (name.removeprefix("batch "), "ddz.batch" if name.startswith("batch ") else "ddz"): lambda each=each: each
    for name, each in plays.kernels().items()
}
CASES = OURS | PEERS


# Sorted by task, so that what is compared runs close together in time.
@pytest.mark.parametrize(("task", "engine"), sorted(CASES))
def test_kernel(time_calls, task, engine):
    time_calls(task, engine, CASES[task, engine]())
