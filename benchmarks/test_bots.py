"""The time of a bot's move, over whole games. tools/strength.py measures how well the bots play."""

import time

import pytest

import ddz
from benchmarks.tools import calibration, strength
from benchmarks.workloads import beliefs, bots, games, tables
from benchmarks.workloads.peers import peer

pytestmark = pytest.mark.benchmark(timer=time.process_time, min_rounds=3)

CASES = {
    ("bot random", "ddz"): lambda: bots.moves("random", 50),
    ("bot greedy", "ddz"): lambda: bots.moves("greedy", 50),
    ("bot greedy", "ddz.VecEnv"): lambda: games.vector_steps(256, opponents={1: "greedy", 2: "greedy"}),
    ("search 1,000", "ddz"): lambda: bots.moves("search", 5, effort=1000),
    ("search", "ddz"): lambda: bots.moves("search", 2),
    ("level 4", "ddz"): lambda: bots.moves("level4", 20),
    ("sample_hands", "ddz"): beliefs.deals,
}


@pytest.mark.parametrize(("task", "engine"), CASES)
def test_move(time_calls, task, engine):
    """In the VecEnv a call is one step of a game: the landlord's move and the two replies.

    In `sample_hands` it is one deal, for which the target is 10 µs.
    """
    time_calls(task, engine, CASES[task, engine]())


@pytest.mark.parametrize("trial", strength.TRIALS)
def test_greedy_strength(measure, trial):
    if trial == "rlcard":
        peer("douzero.evaluation.rlcard_agent")

    @measure
    def _(full):
        rows = strength.results(trial, strength.Timed(ddz.bots.make("greedy")), range(200 if full else 2))
        return {"points gained" if "bidding" in trial else "share won": sum(map(sum, rows)) / (2 * len(rows))}


@pytest.mark.parametrize("bot", ["search:100", "greedy", "level1"])
def test_beliefs(measure, bot):
    """Among `search:100` bots, the target is 0.85 or less."""

    @measure
    def _(full):
        return {"squared error over a shuffle's": beliefs.error_share(beliefs.midgames(2000 if full else 5, bot))}


@pytest.mark.parametrize("knows_kitty", [True, False])
def test_from_the_table_alone(measure, knows_kitty):
    """`search:1000` against itself with the history. The target is 0.45 or more."""

    @measure
    def _(full):
        return {"share won": tables.share_won("search:1000", range(2000 if full else 1), knows_kitty)}


def test_calibration(measure):
    @measure
    def _(full):
        chances, won, _, moves = calibration.binned(calibration.forecasts_and_results(500 if full else 2, 2000)).T
        return {"mean gap between value and share won": abs(chances - won) @ moves / moves.sum()}
