"""Functions of a Step as a VecEnv's opponents, and the labels of its games."""

import copy
import pickle

import numpy as np
import pytest

import ddz
from support.games import random_actions

GREEDY = ddz.bots.make("greedy")


def first_move(step):
    return step.moves[step.offsets[:-1]]


def last_move(step):
    return step.moves[step.offsets[1:] - 1]


def same(step, other):
    arrays = [name for name in ddz.Step.__slots__ if name != "features"]
    pairs = [(getattr(step, name), getattr(other, name)) for name in arrays]
    pairs += [(getattr(step.features, name), getattr(other.features, name)) for name in ddz.Features.__slots__]
    return all(np.array_equal(ours, theirs) and ours.dtype == theirs.dtype for ours, theirs in pairs)


def replayed(game):
    """The view and the move at each turn of a game's last deal."""
    game, turns = game.copy(), []
    for _ in (*game.bids, *game.doubles, *game.moves):
        move = game.undo()
        turns.append((game.view(game.turn), move))
    return turns


@pytest.mark.parametrize(("size", "threads"), [(9, 1), (600, 2)])
@pytest.mark.parametrize("skip_forced", [False, True])
@pytest.mark.parametrize("bidding", [False, True])
def test_each_slot_gets_its_member_of_the_pool(size, threads, skip_forced, bidding):
    options = {"bidding": bidding, "skip_forced": skip_forced, "threads": threads}
    env = ddz.VecEnv(size, rules="standard", opponents={0: [first_move, "greedy", last_move], 2: first_move}, **options)
    step, rng, ended = env.reset(), np.random.default_rng(0), 0
    while ended < 40:
        assert (step.seat == 1).all()
        step = env.step(random_actions(step, rng))
        assert list(env.finished()) == np.flatnonzero(step.done).tolist()
        assert step.moves.tolist() == ddz.encode(env.views()).moves.tolist()
        for slot, game in env.finished().items():
            ended += 1
            assert step.rewards[slot].tolist() == list(game.scores)
            for view, move in replayed(game):
                legal = view.legal_moves()
                member = 0 if view.seat == 2 else slot % 3
                assert view.seat == 1 or move == (legal[0], GREEDY.act(view), legal[-1])[member]


def test_a_policy_is_asked_for_all_its_games_at_once_and_sees_what_the_caller_would():
    asked = []

    def policy(step):
        asked.append(step)
        return last_move(step)

    env = ddz.VecEnv(50, rules="standard", features="full", opponents={"landlord": policy})
    env.reset()
    assert len(asked) == 1
    assert same(asked[0], ddz.VecEnv(50, rules="standard", features="full").reset())


@pytest.mark.parametrize(
    ("answer", "error", "text"),
    [
        (lambda step: 1 / 0, ZeroDivisionError, "division"),
        (lambda step: last_move(step)[1:], ddz.ArgumentError, "an id a game"),
        (lambda step: last_move(step) * 1.0, TypeError, "integers"),
        (lambda step: np.append(last_move(step)[:-1], 10**6), ddz.IllegalPlayError, "a policy's action 1000000"),
    ],
)
def test_a_policy_that_fails_moves_no_game(answer, error, text):
    calls = [-1]  # until it fails

    def policy(step):
        calls[0] -= 1
        return answer(step) if calls[0] == 0 else first_move(step)

    options = {"rules": "standard", "features": "full", "bidding": True, "skip_forced": True}
    env, twin = (ddz.VecEnv(40, opponents={0: each, 2: each}, **options) for each in (policy, first_move))
    step, rng = env.reset(), np.random.default_rng(0)
    twin.reset()
    for count in range(60):
        actions, calls[0] = random_actions(step, rng), 1 + (count % 2 and count < 20)
        with pytest.raises(error, match=text):
            env.step(actions) if count % 10 else env.reset(seed=5)
        step = env.step(actions)
        assert same(step, twin.step(actions))


def test_a_policy_cannot_see_the_games_half_moved():
    env = ddz.VecEnv(2, rules="house", opponents={1: lambda step: env.hands()})
    step = env.reset()
    with pytest.raises(RuntimeError, match="middle of another call"):
        env.step(first_move(step))


def test_a_copy_keeps_its_pool():
    env = ddz.VecEnv(8, rules="house", features="full", opponents={"peasants": [first_move, "random"]})
    actions = first_move(env.reset())
    copies = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    step = env.step(actions)
    assert all(same(each.step(actions), step) for each in copies)


def test_an_empty_pool_is_refused():
    with pytest.raises(ddz.ArgumentError, match="is empty"):
        ddz.VecEnv(2, rules="house", opponents={1: []})


def middle_of_games(size=60, steps=25, **options):
    env, rng = ddz.VecEnv(size, rules="standard", features="full", **options), np.random.default_rng(1)
    step = env.reset()
    for _ in range(steps):
        step = env.step(random_actions(step, rng))
        yield env, step


def test_a_step_has_the_play_to_beat():
    for env, step in middle_of_games(bidding=True):
        views = env.views()
        assert step.last.tolist() == [ddz.action_id(view.last or "pass", "standard") for view in views]
        assert step.last_by.tolist() == [view.last_by if view.last else view.seat for view in views]
        assert same(ddz.encode(views, features="full"), env.observe())


def test_a_step_feeds_the_solver():
    *_, (env, step) = middle_of_games(20, 40)
    table = {"landlord": step.landlord, "turn": step.seat, "last": step.last, "last_by": step.last_by}
    chances = ddz.batch.estimate(env.hands(), rules="standard", **table)
    assert chances.tolist() == [ddz.estimate(env.game(slot).position()) for slot in range(20)]


@pytest.mark.parametrize("name", ["random", "greedy", "level2", "search:50"])
def test_a_bots_moves_and_values(name):
    bot = ddz.bots.make(name, 0)
    for env, step in list(middle_of_games(20, 6, bidding=True, threads=2))[-1:]:
        views = env.views()
        assert env.bot_moves(name).tolist() == [ddz.action_id(bot.act(view), "standard") for view in views]
        wanted = [bot.values(view)[move] for view in views for move in view.legal_moves()]
        assert env.bot_values(bot).tolist() == np.float32(wanted).tolist()
        assert len(wanted) == len(step.moves)


@pytest.mark.parametrize("rows", [slice(3, None, 2), [5, 0, 5, -1], np.arange(12) % 3 == 0, []])
def test_selected_rows(rows):
    *_, (env, _) = middle_of_games(12, 5)
    views = np.array(env.views(), object)[rows]
    assert same(env.observe().select(rows), ddz.encode(views, features="full"))


@pytest.mark.parametrize("rows", [0, [12], [True], [[0]], [0.5], "0", None])
def test_rows_that_are_not_there(rows):
    *_, (_, step) = middle_of_games(12, 1)
    with pytest.raises(ddz.ArgumentError, match="of 12 games"):
        step.select(rows)
