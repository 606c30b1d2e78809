"""The drop-in beside RLCard itself; skipped where that isn't installed."""

import pickle
import random
from copy import deepcopy

import numpy as np
import pytest

import ddz
from support.peers import peer

rlcard = peer("rlcard")
peer("ddz.compat.rlcard")


def plain(state):
    """A state in a form that compares. RLCard orders its moves by their hashes."""
    return {
        "keys": (type(state), list(state), list(state["raw_obs"])),
        "obs": (state["obs"].dtype, state["obs"].tobytes()),
        "raw_obs": state["raw_obs"] | {"actions": sorted(state["raw_obs"]["actions"])},
        "legal_actions": {action: (row.dtype, row.tobytes()) for action, row in state["legal_actions"].items()},
        "pairs": dict(zip(state["legal_actions"], state["raw_legal_actions"], strict=True)),
        "action_record": state["action_record"],
    }


def test_in_lockstep_with_rlcard():
    theirs, mine = (rlcard.make(name, {"seed": 5}) for name in ("doudizhu", "ddz-doudizhu"))
    for name in ("name", "num_actions", "num_players", "state_shape", "action_shape"):
        assert getattr(mine, name) == getattr(theirs, name)
    rng = random.Random(0)
    for _ in range(40):
        (state, seat), (their_state, their_seat) = mine.reset(), theirs.reset()
        while True:
            assert (plain(state), seat, mine.is_over()) == (plain(their_state), their_seat, theirs.is_over())
            legal = [{id: plane.tolist() for id, plane in env._get_legal_actions().items()} for env in (mine, theirs)]
            assert legal[0] == legal[1]
            known = [env.get_perfect_information() for env in (mine, theirs)]
            assert known[0] | {"legal_actions": None} == known[1] | {"legal_actions": None}
            if mine.is_over():
                break
            raw = rng.random() < 0.5
            action = rng.choice(state["raw_legal_actions"] if raw else list(state["legal_actions"]))
            (state, seat), (their_state, their_seat) = mine.step(action, raw), theirs.step(action, raw)
        assert [plain(mine.get_state(seat)) for seat in range(3)] == [
            plain(theirs.get_state(seat)) for seat in range(3)
        ]
        assert (repr(mine.get_payoffs()), mine.timestep) == (repr(theirs.get_payoffs()), theirs.timestep)


def test_the_action_ids_are_rlcards():
    theirs, mine = rlcard.make("doudizhu"), rlcard.make("ddz-doudizhu")
    assert all(np.array_equal(mine.get_action_feature(at), theirs.get_action_feature(at)) for at in range(27_472))


def test_its_agents_and_tournament_run():
    env = rlcard.make("ddz-doudizhu", {"seed": 0})
    at_random = peer("rlcard.agents").RandomAgent(env.num_actions)
    by_rule = peer("rlcard.models.doudizhu_rule_models").DouDizhuRuleAgentV1()
    np.random.seed(0)
    env.set_agents([by_rule, at_random, at_random])
    landlord, peasant, other = rlcard.utils.tournament(env, 50)
    assert landlord > 0.8
    assert peasant == other == pytest.approx(1 - landlord)
    trajectories, payoffs = env.run(is_training=True)
    assert [steps[-1][2] for steps in rlcard.utils.reorganize(trajectories, payoffs) if steps] == payoffs.tolist()


def test_step_back():
    env = rlcard.make("ddz-doudizhu", {"seed": 1, "allow_step_back": True})
    states = [env.reset()]
    while not env.is_over():
        states.append(env.step(max(states[-1][0]["legal_actions"])))
    for state, seat in reversed(states[:-1]):
        back, turn = env.step_back()
        assert (plain(back), turn) == (plain(state), seat)
    assert env.step_back() is False


@pytest.mark.parametrize(
    ("config", "seen_cards", "landlords_last"),
    [({}, "K", "8"), ({"fix_seen_cards": True}, "8K", "8"), ({"fix_last_actions": True}, "K", "4")],
)
def test_the_fixes_are_options(config, seen_cards, landlords_last):
    env = rlcard.make("ddz-doudizhu", {"seed": 20, **config})
    assert env.reset()[0]["raw_obs"]["seen_cards"] == "88K"
    for action in ("8", "pass", "pass", "4"):
        state, _ = env.step(action, raw_action=True)
    assert state["raw_obs"]["seen_cards"] == seen_cards
    assert np.flatnonzero(state["obs"][756:810]).tolist() == [4 * "345678".index(landlords_last)]


def test_a_pickled_environment_goes_on_the_same():
    env = rlcard.make("ddz-doudizhu", {"seed": 1})
    action = min(env.reset()[0]["legal_actions"])
    twin = pickle.loads(pickle.dumps(env))
    assert plain(twin.step(action)[0]) == plain(env.step(action)[0])
    assert plain(twin.reset()[0]) == plain(env.reset()[0])


@pytest.mark.parametrize(
    ("action", "raw", "error", "cause"),
    [
        (27_471, False, ddz.IllegalPlayError, "a leader can't pass"),
        ("333444555666777888", True, ddz.IllegalPlayError, "doesn't hold"),
        ("34", True, ddz.IllegalPlayError, "not a play"),
        (-1, False, ddz.ArgumentError, "an action id"),
        ("3", False, TypeError, "an action id"),
        (3, True, TypeError, "a raw action"),
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(action, raw, error, cause):
    env = rlcard.make("ddz-doudizhu", {"seed": 1})
    before = plain(env.reset()[0])
    with pytest.raises(error, match=cause):
        env.step(action, raw)
    assert (plain(env.get_state(0)), env.timestep) == (before, 0)


def test_a_state_that_is_kept_stays_as_it_was():
    env = rlcard.make("ddz-doudizhu", {"seed": 5})
    kept, expected = [env.reset()[0]], []
    while not env.is_over():
        expected.append(deepcopy(plain(kept[-1])))
        kept.append(env.step(max(kept[-1]["legal_actions"]))[0])
    assert [plain(state) for state in kept[:-1]] == expected
