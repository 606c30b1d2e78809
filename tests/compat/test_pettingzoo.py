"""The AEC environment under PettingZoo's own tests; skipped where that isn't installed."""

import numpy as np
import pytest

import ddz
from support.peers import peer

conformance = peer("pettingzoo.test")
zoo = peer("ddz.compat.pettingzoo")


# It gives this advice for all its own card games too, but leaves those out by name.
@pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably",
    "ignore:Observations are different shapes",
    "ignore:Agents have different observation space sizes",
    "ignore:Action mask numpy array is all zeros",
)
@pytest.mark.parametrize("rules", ["standard", "house"])
def test_api(rules, capsys):
    conformance.api_test(zoo.env(rules=rules))
    assert "Passed API test" in capsys.readouterr().out


def test_padded_observations_are_alike():
    padded, plain = zoo.env(pad_observations=True), zoo.env()
    for env in padded, plain:
        env.reset(seed=1)
    for agent in padded.agents:
        assert padded.observation_space(agent) == plain.observation_space("peasant_0")
        assert padded.observation_space(agent).contains(padded.observe(agent))
        assert padded.observe(agent)["observation"].tolist() == [*plain.observe(agent)["observation"], *[0] * 111][:901]


def test_the_way_of_bidding_does_not_matter_and_doubling_is_refused():
    env = zoo.env(rules=ddz.Rules(bidding="rob"))
    env.reset(seed=1)
    env.step(int(env.last()[0]["action_mask"].argmax()))
    assert env.agent_selection == "peasant_0"
    with pytest.raises(ddz.ArgumentError, match="doubling"):
        zoo.env(rules=ddz.Rules(doubling=True))


def test_seeds():
    conformance.seed_test(zoo.env)
    one, other = zoo.env(render_mode="ansi"), zoo.env(render_mode="ansi")
    for env in (one, other):
        env.reset(seed=1)
        env.reset()
    assert one.render() == other.render()


def test_it_plays_the_game_of_its_seed(capsys):
    env, game = zoo.env(render_mode="human"), ddz.Game(seed=3, landlord=0, rules="standard")
    env.reset(seed=3)
    with pytest.raises(ddz.IllegalPlayError, match="a leader can't pass"):
        env.step(27_471)
    rewards = {}
    for agent in env.agent_iter():
        observation, rewards[agent], is_over, _, _ = env.last()
        ids = [ddz.action_id(move, "standard") for move in game.legal_moves()]
        assert np.flatnonzero(observation["action_mask"]).tolist() == ids
        assert observation["observation"][:54].sum() == game.hand_sizes[env.possible_agents.index(agent)]
        env.step(None if is_over else ids[0])
        if not is_over:
            game.step(game.legal_moves()[0])
    assert rewards == dict(zip(["landlord_0", "peasant_0", "peasant_1"], game.scores, strict=True))
    assert capsys.readouterr().out.endswith(f"to beat    {game.last}\n")


@pytest.mark.parametrize(("truncated", "moves"), [(["landlord_0", "peasant_0", "peasant_1"], 0), (["peasant_1"], 2)])
def test_a_truncated_game_ends(truncated, moves):
    env, made = zoo.env(), 0
    env.reset(seed=1)
    env.unwrapped.truncations |= dict.fromkeys(truncated, True)
    for _ in env.agent_iter(10):
        observation, reward, is_terminated, is_truncated, _ = env.last()
        assert (reward, is_terminated) == (0, False)
        env.step(None if is_truncated else int(observation["action_mask"].argmax()))
        made += not is_truncated
    assert (env.agents, made) == ([], moves)


def test_pettingzoos_wrapper_ends_a_game_at_an_illegal_action():
    env = peer("pettingzoo.utils.wrappers").TerminateIllegalWrapper(zoo.raw_env(), illegal_reward=-1)
    env.reset(seed=1)
    env.step(int(env.last()[0]["action_mask"].argmin()))
    rewards = {}
    for agent in env.agent_iter(10):
        rewards[agent] = env.last()[1]
        env.step(None)
    assert (env.agents, rewards) == ([], {"landlord_0": -1, "peasant_0": 0, "peasant_1": 0})
