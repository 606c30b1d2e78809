import os
import threading
import warnings
import weakref
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ddz
from support import any_rules
from support.games import HANDS, after, finished, moments, random_actions

AUCTION = ddz.Rules.named("loose").without("triple").replace(bidding="auction")


def part(ids, offsets, index):
    return ids[offsets[index] : offsets[index + 1]].tolist()


def ids_of(moves, rules):
    return [ddz.action_id(move, rules) for move in moves]


def counts(hands):
    return [ddz.Hand(hand or "").counts.tolist() for hand in hands]


def arrays(step):
    features = [step.features.state, step.features.history, step.features.moves] if step.features else []
    return [each.tobytes() for each in (step.seat, step.landlord, step.moves, step.offsets, *features)]


def trace(size, steps, **options):
    env, rng = ddz.VecEnv(size, **{"rules": "standard"} | options), np.random.default_rng(0)
    step, seen = env.reset(), []
    for _ in range(steps):
        step = env.step(random_actions(step, rng))
        seen.append(hash((*arrays(step), step.done.tobytes(), step.rewards.tobytes())))
    return seen


def expected_rewards(game, reward):
    if reward == "score" or game.winner is None:
        return list(game.scores)
    size = {"wp": 1, "adp": 2**game.bombs, "logadp": game.bombs + 1}[reward]
    return [size if score > 0 else -size for score in game.scores]


@pytest.mark.parametrize(
    ("rules", "bidding", "reward", "skip_forced"),
    [
        ("house", False, "score", False),
        ("standard", True, "score", True),
        (AUCTION, True, "wp", False),
        ("douzero", False, "adp", True),
        ("pagat", True, "logadp", False),
    ],
)
def test_each_game_goes_as_a_game_does(rules, bidding, reward, skip_forced):
    env = ddz.VecEnv(12, rules=rules, seed=3, bidding=bidding, reward=reward, skip_forced=skip_forced)
    moves = [*ddz.all_plays(rules), *map(ddz.Bid, (1, 2, 3))]
    step, rng, seeds = env.reset(), np.random.default_rng(1), set()
    games = [None] * len(env)
    for _ in range(250):
        hands, played, kitty, history, mask = env.hands(), env.played(), env.kitty(), env.history(), env.mask()
        actions = random_actions(step, rng)
        for at in range(len(env)):
            if games[at] is None:
                games[at] = ddz.Game(seed=env.game(at).seed, landlord=None if bidding else 0, rules=rules)
                assert games[at].seed not in seeds
                seeds.add(games[at].seed)
            game = games[at]
            assert env.game(at) == game
            assert (step.seat[at], step.landlord[at]) == (game.turn, -1 if game.landlord is None else game.landlord)
            assert part(step.moves, step.offsets, at) == ids_of(game.legal_moves(), rules)
            assert part(step.moves, step.offsets, at) == np.flatnonzero(mask[at]).tolist()
            assert part(*history, at) == ids_of(game.bids + game.moves, rules)
            assert np.vstack([hands[at], played[at], kitty[at]]).tolist() == counts(
                [*game.hands, *game.played, game.kitty]
            )
            game.step(moves[actions[at]])
            while skip_forced and len(game.legal_moves()) == 1:
                game.step(*game.legal_moves())
        step = env.step(actions)
        assert step.done.tolist() == [game.is_over for game in games]
        assert step.rewards.tolist() == [expected_rewards(game, reward) for game in games]
        games = [None if game.is_over else game for game in games]
    assert len(seeds) > 3 * len(env)


def test_the_types_of_a_step():
    step = ddz.VecEnv(5, rules="house", features="douzero").reset()
    fields = [step.seat, step.landlord, step.offsets, step.done, step.rewards, step.moves]
    fields += [step.features.state, step.features.history, step.features.moves]
    total = step.offsets[-1]
    assert [(each.dtype.name, *each.shape) for each in fields] == [
        *[("int8", 5), ("int8", 5), ("int64", 6), ("bool", 5), ("float32", 5, 3), ("int32", total)],
        *[("int8", 5, 430), ("int8", 5, 5, 162), ("int8", total, 54)],
    ]


def test_threads_change_nothing():
    options = {"bidding": True, "features": "douzero", "skip_forced": True}
    assert trace(1030, 60, **options) == trace(1030, 60, threads=3, **options) == trace(1030, 60, threads=64, **options)
    assert trace(600, 60) == trace(600, 60, threads=2) != trace(600, 60, seed=1)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_threads_work_in_a_forked_child():
    env = ddz.VecEnv(600, rules="house", threads=2)
    first = arrays(env.reset())
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        child = os.fork()
    if not child:
        os._exit(7 if arrays(env.reset(seed=0)) == first else 1)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 7


def test_reset_goes_on_unless_it_gets_a_seed():
    env = ddz.VecEnv(3, rules="house", seed=5)
    first, second = arrays(env.reset()), arrays(env.reset())
    assert first != second
    assert [arrays(env.reset(seed=5)), arrays(env.reset())] == [first, second]


def feature_arrays(step):
    return step.features.state, step.features.history, step.features.moves


def as_tensor(array):
    return pytest.importorskip("torch").from_numpy(array)


@pytest.mark.parametrize(
    "keep",
    [lambda array: array, lambda array: array[1:].T[::2], memoryview, np.from_dlpack, as_tensor],
    ids=["array", "view", "buffer", "dlpack", "tensor"],
)
@pytest.mark.parametrize("features", ["douzero", "full"])
def test_nothing_that_is_kept_is_written_over(keep, features):
    env, rng = ddz.VecEnv(8, rules="house", features=features), np.random.default_rng(0)
    step, kept, expected = env.reset(), [], []
    for number in range(40):
        if number % 7 < 4:  # so that free and kept arrays take turns
            kept.append(keep(feature_arrays(step)[number % 3]))
            expected.append(kept[-1].tolist())
        step = env.step(random_actions(step, rng)) if number % 10 else env.reset()
        env.observe()
    assert [each.tolist() for each in kept] == expected


def test_features_that_nobody_keeps_take_no_new_memory():
    env, rng = ddz.VecEnv(64, rules="house", features="douzero"), np.random.default_rng(0)
    step, owners = env.reset(), []
    for _ in range(20):
        owners.append(weakref.ref(step.features.state.base))
        step = env.step(random_actions(step, rng))
    assert len({id(owner()) for owner in owners}) == 2
    assert all(owner() is not None for owner in owners)


@pytest.mark.filterwarnings("ignore:Setting the shape:DeprecationWarning")
def test_a_steps_arrays_are_the_callers_to_damage():
    env, twin = (ddz.VecEnv(8, rules="house", features="douzero") for _ in range(2))
    step, actions = env.reset(), random_actions(twin.reset(), np.random.default_rng(0))
    for array in (step.seat, step.moves, step.offsets, step.features.state, step.features.history):
        array.fill(-7)
    step.features.state.shape = (-1,)
    assert arrays(env.step(actions)) == arrays(twin.step(actions))


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (ddz.action_id("pass", "house"), "a leader can't pass"),
        (ddz.action_id("AA", "house"), "seat 0 doesn't hold AA"),
        (ddz.action_id("333", "house"), "triple is banned"),
        (ddz.action_id(ddz.Bid(1), "house"), "the bidding is over"),
        (6741, "there is no action 6741"),
        (-1, "there is no action -1"),
        (ddz.batch.NO_PLAY, "there is no action"),
    ],
)
def test_an_illegal_action_names_its_game_and_steps_none(action, cause):
    env = ddz.VecEnv(600, rules=ddz.Rules().without("triple"), threads=2)
    env.reset(deals=[counts(HANDS)] * 600)
    actions = np.zeros(600, np.int32)
    actions[[500, 550]] = action
    with pytest.raises(ddz.IllegalPlayError, match=f"illegal in game 500: .*{cause}"):
        env.step(actions)
    assert len(env.history()[0]) == 0


def test_given_deals_do_not_rewind_the_random_ones():
    env, seeds = ddz.VecEnv(4, rules="standard"), []
    for deals in (None, None, [counts(HANDS)], None):
        env.reset(deals=deals)
        seeds += [env.game(slot).seed for slot in range(4)]
    assert (seeds.count(None), len(set(seeds))) == (1, 16)


def test_logged_games_replay_from_their_deals():
    logs = [finished(seed, landlord=seed % 3, rules="loose") for seed in range(7)]
    deals = [counts(ddz.Game(seed=game.seed, landlord=game.landlord).hands) for game in logs]
    queues = [[move for game in logs[slot::3] for move in ids_of(game.moves, "loose")] for slot in range(3)]
    env, scores = ddz.VecEnv(3, rules="loose"), [[], [], []]
    step = env.reset(deals=deals)
    while any(queues):
        step = env.step([queue.pop(0) if queue else step.moves[step.offsets[at]] for at, queue in enumerate(queues)])
        for at in np.flatnonzero(step.done):
            scores[at].append(tuple(step.rewards[at]))
    assert [scores[at % 3][at // 3] for at in range(7)] == [game.scores for game in logs]
    assert env.game(0).seed is not None


def test_a_given_deal_ends_if_all_pass():
    env = ddz.VecEnv(1, rules="house", bidding=True)
    env.reset(deals=[counts(HANDS)])
    assert (env.game(0), env.action_count) == (after(""), 6741)
    steps = [env.step([ddz.batch.pass_id("house")]) for _ in range(3)]
    assert [(step.done[0], step.rewards.any()) for step in steps] == [(False, False), (False, False), (True, False)]


def test_views_are_encoded_as_the_games_are():
    env, rng = ddz.VecEnv(20, rules=AUCTION, bidding=True, features="douzero"), np.random.default_rng(0)
    step = env.reset()
    for _ in range(100):
        assert arrays(ddz.encode(env.game(at).view(seat) for at, seat in enumerate(step.seat))) == arrays(step)
        step = env.step(random_actions(step, rng))


def test_any_view_can_be_encoded():
    views = [game.view(1) for game in moments(4)]
    step = ddz.encode(views)
    assert [part(step.moves, step.offsets, at) for at in range(len(views))] == [
        ids_of(view.legal_moves(), "house") for view in views
    ]
    assert step.features.state[:, :54].sum(axis=1).tolist() == [len(view.hand) for view in views]
    assert ddz.encode([]).offsets.tolist() == [0]


def test_the_features_of_the_bidding():
    features = ddz.encode([after("bid 1, pass", first_bidder=1).view(0)]).features
    assert features.state[0, :12].tolist() == [1, 1, 1, 0] * 3
    assert features.state[0, 54:108].sum() == 37
    assert np.flatnonzero(features.state[0, 108:]).tolist() == [4 + 1, 8 + 0]
    assert features.moves.sum(axis=1).tolist() == [0, 2, 3]
    assert not features.history.any()


def test_the_mask_goes_into_a_given_array():
    env = ddz.VecEnv(2, rules="house")
    step, out = env.reset(), np.ones((2, 6738), bool)
    assert env.mask(out=out) is out
    assert np.nonzero(out)[1].tolist() == step.moves.tolist()


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda env: ddz.VecEnv(0, rules="house"), ddz.ArgumentError, "size must be from 1"),
        (lambda env: ddz.VecEnv(2**40, rules="house"), ddz.ArgumentError, "size must be from 1"),
        (lambda env: ddz.VecEnv(1), TypeError, "rules"),
        (lambda env: ddz.VecEnv(1, rules="house", reward="ADP"), ddz.ArgumentError, "one of score, wp"),
        (lambda env: ddz.VecEnv(1, rules="house", features="x"), ddz.ArgumentError, "one of douzero"),
        (lambda env: ddz.VecEnv(1, rules="house", threads=0), ddz.ArgumentError, "threads"),
        (lambda env: ddz.VecEnv(1, rules="house", bidding="once"), TypeError, "bidding"),
        (lambda env: ddz.VecEnv(1, rules="house").step([0]), ddz.ArgumentError, "call reset first"),
        (lambda env: ddz.VecEnv(1, rules="house").history(), ddz.ArgumentError, "call reset first"),
        (lambda env: env.step([0]), ddz.ArgumentError, "1 actions for 2 games"),
        (lambda env: env.step(0), ddz.ArgumentError, "shape"),
        (lambda env: env.step([[0, 0]]), ddz.ArgumentError, "shape"),
        (lambda env: env.step([0.0, 0.0]), TypeError, "integers"),
        (lambda env: env.step(None), TypeError, "integers"),
        (lambda env: env.step([0, 2**32]), ddz.ArgumentError, r"actions\[1\] is far too large"),
        (lambda env: env.reset(seed=-1), ddz.ArgumentError, "seed"),
        (lambda env: env.reset(deals=counts(HANDS)), ddz.ArgumentError, "shape"),
        (lambda env: env.reset(deals=[counts(HANDS[:2])]), ddz.ArgumentError, "shape"),
        (lambda env: env.reset(deals=[counts(HANDS), counts(HANDS[:1] * 3)]), ddz.PositionError, r"deals\[1\]: the"),
        (lambda env: env.reset(deals=np.full((1, 3, 15), 17)), ddz.PositionError, "17 cards of rank 3"),
        (lambda env: env.mask(out=np.zeros((2, 5), bool)), ddz.ArgumentError, r"shape \[2, 6738\]"),
        (lambda env: env.mask(out=np.zeros((6738, 2), bool).T), ddz.ArgumentError, "contiguous"),
        (lambda env: env.mask(out=np.zeros((2, 6738))), TypeError, "bool"),
        (lambda env: env.game(2), ddz.ArgumentError, "from 0 to 1"),
        (lambda env: ddz.encode(env.game(0).view(0)), TypeError, "a list of Views"),
        (lambda env: ddz.encode([env.game(0)]), TypeError, r"views\[0\] must be a View"),
        (lambda env: ddz.encode([env.game(0).view(0), ddz.Game(rules="loose").view(0)]), ddz.ArgumentError, "other"),
    ],
)
def test_bad_input_is_refused_and_loses_nothing(call, error, cause):
    env = ddz.VecEnv(2, rules="house")
    env.reset()
    before = [env.game(0), env.game(1)]
    with pytest.raises(error, match=cause):
        call(env)
    assert [env.game(0), env.game(1)] == before


def test_threads_that_share_an_environment_leave_it_sound():
    env = ddz.VecEnv(520, rules="house", features="douzero", threads=2)

    def meddle(rng):
        for _ in range(40):
            step = env.reset(deals=[counts(HANDS)] if rng.random() < 0.5 else None)
            with suppress(ddz.IllegalPlayError):
                for _ in range(5):
                    step = env.step(random_actions(step, rng))
                    env.history()

    threads = [threading.Thread(target=meddle, args=[np.random.default_rng(seed)]) for seed in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert all(ddz.Game.from_json(env.game(at).to_json()) == env.game(at) for at in range(520))


@settings(max_examples=40)
@given(any_rules, st.integers(0, 2**32))
def test_the_ids_are_the_generators_under_any_rules(rules, seed):
    env, rng = ddz.VecEnv(200, rules=rules, seed=seed), np.random.default_rng(seed)
    step, pass_id = env.reset(), ddz.batch.pass_id(rules)
    latest = before = np.full(len(env), pass_id)
    for _ in range(60):
        hands = env.hands()[np.arange(len(env)), step.seat]
        ids, offsets = ddz.batch.legal_moves(hands, last=np.where(latest == pass_id, before, latest), rules=rules)
        assert (step.moves.tobytes(), step.offsets.tobytes()) == (ids.tobytes(), offsets.tobytes())
        actions = random_actions(step, rng)
        step = env.step(actions)
        latest, before = np.where(step.done, pass_id, [actions, latest])


def test_the_games_of_a_seed_are_frozen():
    env = ddz.VecEnv(2, rules="house", seed=7)
    seeds = [[env.game(at).seed for at in range(2)] for _ in range(2) if env.reset()]
    assert seeds == [[5488937907533707, 8859094898244408], [3485575043873583, 2241280511812174]]
