"""`Collector`, against lists that are kept in Python."""

import numpy as np
import pytest

import ddz
from support.games import random_actions


def rows_of(games):
    features = games.features
    columns = [games.seat, games.landlord, games.actions, games.extras["time"], games.extras["pair"]]
    columns += [] if features is None else [features.state, features.history, features.moves]
    rows = [[column[row].tolist() for column in (*columns, games.returns)] for row in range(len(games.seat))]
    return [rows[first:end] for first, end in zip(games.offsets, games.offsets[1:], strict=False)]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"features": "douzero", "reward": "adp"},
        {"features": "full", "bidding": True, "skip_forced": True},
        {"bidding": True, "opponents": {1: "random"}},
    ],
)
def test_it_gives_each_finished_games_decisions_with_their_seats_rewards(options):
    env, rng = ddz.VecEnv(7, rules="standard", **options), np.random.default_rng(0)
    collector, step = ddz.Collector(env), env.reset()
    playing, finished, total = [[] for _ in range(7)], [], 0
    for time in range(300):
        places = rng.integers(step.offsets[:-1], step.offsets[1:])
        places = np.where((step.landlord < 0) & (rng.random(7) < 0.6), step.offsets[:-1], places)  # all may pass
        extras = {"time": np.full(7, time), "pair": rng.random((7, 2), np.float32)}
        columns = [step.seat, step.landlord, step.moves[places], extras["time"], extras["pair"]]
        if step.features is not None:
            columns += [step.features.state, step.features.history, step.features.moves[places]]
        step = collector.step(step.moves[places], extras)
        for slot in range(7):
            playing[slot].append([column[slot].tolist() for column in columns])
            if step.done[slot] or step.thrown_in[slot]:
                finished.append([[*row, step.rewards[slot, row[0]]] for row in playing[slot]])
                playing[slot] = []
        if time % 37 == 0:
            assert len(collector) == sum(map(len, finished))
            assert rows_of(collector.take()) == finished
            total, finished = total + len(finished), []
    assert total > 25


def test_a_reset_drops_only_the_unfinished_games():
    env, rng = ddz.VecEnv(4, rules="standard"), np.random.default_rng(0)
    collector, step, lengths = ddz.Collector(env), env.reset(), []
    for time in range(300):
        step = env.reset() if time == 100 else step
        step = collector.step(random_actions(step, rng))
        lengths += [len(game.moves) for game in env.finished().values()]
    assert np.diff(collector.take().offsets).tolist() == lengths


def test_a_refused_step_loses_nothing():
    env, rng = ddz.VecEnv(3, rules="standard", features="full"), np.random.default_rng(0)
    collector, step, lengths = ddz.Collector(env), env.reset(), []
    assert collector.take().features.state.shape == (0, 555)
    for _ in range(150):
        actions = random_actions(step, rng)
        step = collector.step(actions, {"value": np.zeros(3)})
        lengths += [len(game.moves) for game in env.finished().values()]
        with pytest.raises(ddz.IllegalPlayError):
            collector.step([10**6] * 3, {"value": np.zeros(3)})
        with pytest.raises(ddz.ArgumentError, match="same extras"):
            collector.step(random_actions(step, rng))
    assert np.diff(collector.take().offsets).tolist() == lengths != []


def test_arrays_that_are_written_over_spoil_nothing():
    chosen, lengths = np.zeros(5, np.int32), []

    def policy(step):
        chosen[: len(step.seat)] = step.moves[step.offsets[:-1]]
        return chosen[: len(step.seat)]

    env = ddz.VecEnv(5, rules="standard", opponents={0: policy, 1: policy})
    collector, step = ddz.Collector(env), env.reset()
    for _ in range(60):
        step = collector.step(policy(step), {"again": chosen})
        step.seat[:] = 0
        lengths += [(game.moves[2::3], game.scores[2]) for game in env.finished().values()]
    games = collector.take()
    wanted = [(ddz.action_id(move, "standard"), score) for moves, score in lengths for move in moves]
    assert list(zip(games.actions, games.returns, strict=True)) == wanted != []
    assert games.extras["again"].tolist() == games.actions.tolist()
