"""The environment of one seat under Gymnasium's own checks; skipped where that isn't installed."""

import numpy as np
import pytest

import ddz
from support.peers import peer

gymnasium = peer("gymnasium")
checker = peer("gymnasium.utils.env_checker")
peer("ddz.compat.gymnasium")


@pytest.mark.parametrize("options", [{}, {"seat": 2, "bidding": True, "opponents": "level1", "render_mode": "ansi"}])
def test_check_env(options):
    env = gymnasium.make("ddz/DouDizhu-v0", **options)
    checker.check_env(env.unwrapped)
    assert env.reset(seed=1)[0] in env.observation_space


@pytest.mark.parametrize("seat", range(3))
def test_an_episode_is_one_game_and_ends_with_its_last_view(seat):
    env, rng, rewards = gymnasium.make("ddz/DouDizhu-v0", seat=seat).unwrapped, np.random.default_rng(0), set()
    for episode in range(40):
        observation, _ = env.reset(seed=None if episode else 1)
        held, is_over = observation[:54].sum(), False
        assert held == (17 if seat else 20)
        while not is_over:
            action = rng.choice(np.flatnonzero(env.action_masks()))
            observation, reward, is_over, _, info = env.step(action)
            held -= len(ddz.decode_action(action, "standard").cards)
            assert (observation[:54].sum(), bool(reward), info) == (held, is_over, {})
        assert held or reward == 1
        rewards.add(reward)
    assert -1 in rewards


def test_an_illegal_action_forfeits():
    env = gymnasium.make("ddz/DouDizhu-v0").unwrapped
    env.reset(seed=0)
    assert env.step(ddz.action_id("pass", "standard"))[1:] == (-1, True, False, {"illegal_action": True})
    with pytest.raises(ddz.ArgumentError, match="call reset"):
        env.step(0)


def test_a_forfeit_is_never_cheaper_than_a_loss():
    env = gymnasium.make("ddz/DouDizhu-v0", reward="score").unwrapped
    env.reset(seed=0)
    with pytest.raises(ddz.IllegalPlayError):
        env.step(ddz.action_id("pass", "standard"))


def test_each_episode_draws_from_the_pool():
    asked = set()

    def member(name):
        return lambda step: asked.add(name) or step.moves[:1]

    env = gymnasium.make("ddz/DouDizhu-v0", seat=1, opponents=[member("a"), member("b")])
    for seed in range(10):
        env.reset(seed=seed)
    assert asked == {"a", "b"}
