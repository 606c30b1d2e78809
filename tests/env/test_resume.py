"""A VecEnv that is pickled, started from given games, or interrupted in a call."""

import copy
import os
import pickle
import signal
import threading

import numpy as np
import pytest

import ddz
from support import DATA, fresh_python
from support.calls import checked
from support.games import HANDS, after, moments, random_actions

APPS = ddz.Rules.named("standard").replace(bidding="rob", doubling=True)
DEALS = np.array([[ddz.Hand(hand).counts for hand in HANDS]] * 13)
OPTIONS = [
    {"rules": "house"},
    {"rules": "house", "bidding": True, "reward": "adp", "features": "douzero", "skip_forced": True},
    {"rules": APPS, "bidding": True, "features": "full", "opponents": {0: "random", 2: "greedy"}},
    {"rules": APPS, "skip_forced": True, "opponents": {"peasants": "search:20"}, "threads": 2},
]


def state_of(env):
    return env.__reduce__()[1][2:]


def first_moves(step):
    return step.moves[step.offsets[:-1]]


@pytest.mark.parametrize("options", OPTIONS)
def test_a_copy_goes_on_as_the_original(options):
    env, rng = ddz.VecEnv(5, seed=None, **options), np.random.default_rng(0)
    twin = pickle.loads(pickle.dumps(env))
    step = env.reset(deals=DEALS)
    assert checked(twin.reset(deals=DEALS)) == checked(step)
    for at in range(40 if "threads" in options else 250):
        if at % 16 == 5:
            twin = copy.deepcopy(twin) if at % 32 == 5 else pickle.loads(pickle.dumps(twin))
            assert checked(twin.observe().features) == checked(step.features)
            assert (twin.observe().moves.tolist(), twin.finished()) == (step.moves.tolist(), env.finished())
        actions = random_actions(step, rng)
        step = env.step(actions)
        assert checked(twin.step(actions)) == checked(step)
    assert checked(twin.reset()) == checked(env.reset())


def test_the_frozen_pickle_goes_on():
    """Stored data: add a file for a new format, never change one."""
    (env,) = pickle.loads((DATA / "vecenv-1.pickle").read_bytes())
    assert [env.game(slot).seed for slot in range(2)] == [5488937907533707, 1322729471449849]
    assert [(slot, game.scores) for slot, game in env.finished().items()] == [(1, (2, -4, 2))]
    env.reset()
    assert env.game(0).seed == 3485575043873583
    code = "import pickle, sys; print(len(pickle.load(sys.stdin.buffer)[0]))"
    assert fresh_python(code, (DATA / "vecenv-1.pickle").read_bytes()).strip() == "2"


@pytest.mark.parametrize(
    "change",
    [
        {"games": []},
        {"games": [after("pass, pass, pass")]},
        {"games": [None]},
        {"begun": []},
        {"given": [-1]},
        {"deals": b"\0"},
        {"deals": bytes(45)},
        {"finished": {1: ddz.Game()}},
        {"finished": None},
    ],
)
def test_a_damaged_pickle_is_refused(change):
    env = ddz.VecEnv(1, rules="house", bidding=True)
    env.reset()
    restore, (*head, state) = env.__reduce__()
    with pytest.raises(ddz.DdzError):
        restore(*head, state | change)


def test_slots_start_from_any_point_of_a_game():
    games = [game.copy() for game in moments(1, rules=APPS)]
    env = ddz.VecEnv(len(games), rules=APPS, bidding=True, features="full")
    step = env.reset(games=games)
    assert [env.game(slot) for slot in range(len(games) - 1)] == games[:-1]
    assert (env.finished(), *step.rewards[-1]) == ({len(games) - 1: games[-1]}, *games[-1].scores)
    for slot, game in enumerate(games[:-1]):
        ids = step.moves[step.offsets[slot] : step.offsets[slot + 1]]
        assert [ddz.decode_action(each, APPS) for each in ids] == game.legal_moves()
    assert np.nonzero(env.mask())[1].tolist() == step.moves.tolist()
    ids, offsets = env.history()
    said = [ddz.decode_action(each, APPS) for each in ids[offsets[20] : offsets[21]]]
    assert said == [*games[20].bids, *games[20].doubles, *games[20].moves]


def test_a_given_game_that_the_opponents_end_is_reported():
    game = ddz.Game(
        hands=["33344455566677789TJQ", "3456789TTTJJJQQQK", "8899KKKAAAA2222BR"], landlord=0, rules="standard"
    )
    env = ddz.VecEnv(1, rules="standard", opponents={"landlord": "greedy"})
    assert (env.reset(games=[game]).done[0], env.finished()[0].winner, game.moves) == (True, 0, ())


@pytest.mark.parametrize(
    ("games", "error", "cause"),
    [
        ([], ddz.ArgumentError, "one for each slot"),
        ([ddz.Game(landlord=0)] * 2, ddz.ArgumentError, "one for each slot"),
        ([ddz.Game(landlord=0).view(0)], TypeError, r"games\[0\] must be a Game"),
        ([ddz.Game(landlord=0, rules="loose")], ddz.ArgumentError, "are loose, and the VecEnv's are house"),
        ([ddz.Game()], ddz.ArgumentError, "needs bidding=True"),
    ],
)
def test_bad_games_are_refused(games, error, cause):
    env = ddz.VecEnv(1, rules="house")
    env.reset()
    before = state_of(env)
    with pytest.raises(error, match=cause):
        env.reset(seed=5, games=games)
    assert state_of(env) == before


@pytest.mark.parametrize("rules", ["house", APPS])
def test_thrown_in_deals_are_reported(rules):
    env = ddz.VecEnv(2, rules=rules, bidding=True)
    step, seen = env.reset(deals=DEALS[:1]), []
    for _ in range(3):
        step = env.step(first_moves(step))
        seen.append(step.thrown_in.tolist())
    assert seen == [[False, False], [False, False], [True, True]]
    assert (step.done.tolist(), env.game(1).redeals, env.finished()[0].landlord) == ([True, False], 1, None)
    assert not env.step(first_moves(step)).thrown_in.any()


def test_a_step_is_still_made_of_its_released_fields():
    step = ddz.VecEnv(2, rules="house").reset()
    made = ddz.Step(step.seat, step.landlord, step.moves, step.offsets, step.done, step.rewards, None)
    assert checked(made) == [*checked(step)[:-2], None, None]
    assert checked(step) == checked(pickle.loads(pickle.dumps(step)))


@pytest.mark.parametrize("options", OPTIONS[:3])
def test_a_call_without_memory_moves_no_game(options, monkeypatch):
    def no_room_for_moves(shape, dtype):
        if dtype is np.int32:
            raise MemoryError
        return empty(shape, dtype)

    env, rng, empty, ended = ddz.VecEnv(6, **options), np.random.default_rng(0), np.empty, 0
    step = env.reset(deals=DEALS[:8])
    for _ in range(150):
        before, shown = state_of(env), checked(step)
        actions = np.where(rng.random(6) < 0.4, first_moves(step), random_actions(step, rng))
        with monkeypatch.context() as patch:
            patch.setattr(np, "empty", no_room_for_moves)
            with pytest.raises(MemoryError):
                env.step(actions)
            with pytest.raises(MemoryError):
                env.reset(seed=9)
        assert (state_of(env), checked(step)) == (before, shown)
        assert env.observe().moves.tolist() == step.moves.tolist()
        step = env.step(actions)
        ended += step.done.sum()
    assert ended > 6


@pytest.mark.parametrize("threads", [1, 2])
def test_a_search_that_is_interrupted_moves_no_game(threads, monkeypatch):
    bot, calls = ddz.bots.make("search:20", 0), []
    env = ddz.VecEnv(4, rules="house", opponents={"peasants": bot}, threads=threads)
    step = env.reset()
    before, act = state_of(env), bot.act

    def interrupted(view):
        calls.append(view)
        if len(calls) == 3:
            raise KeyboardInterrupt
        return act(view)

    monkeypatch.setattr(bot, "act", interrupted)
    with pytest.raises(KeyboardInterrupt):
        env.step(first_moves(step))
    assert state_of(env) == before


def test_a_handler_that_runs_in_a_search_is_refused_and_does_not_hang(monkeypatch):
    bot = ddz.bots.make("search:20", 0)
    env = ddz.VecEnv(1, rules="house", opponents={"peasants": bot})
    step = env.reset()
    monkeypatch.setattr(bot, "act", lambda _: pickle.dumps(env))
    with pytest.raises(RuntimeError, match="middle of another call"):
        env.step(first_moves(step))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.skipif("QEMU_LD_PREFIX" in os.environ, reason="QEMU may abort when a forked child starts a thread")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_that_is_forked_during_a_step_goes_on():
    env, stop = ddz.VecEnv(2048, rules="house", opponents={"peasants": "greedy"}, threads=2), threading.Event()

    def run(step):
        while not stop.is_set():
            step = env.step(first_moves(step))

    thread = threading.Thread(target=run, args=[env.reset()])
    thread.start()
    try:
        for _ in range(3):
            if not (child := os.fork()):
                status = 1
                try:
                    signal.signal(signal.SIGALRM, signal.SIG_DFL)
                    signal.alarm(20)
                    status = int(env.step(first_moves(env.observe())).seat.any())
                finally:
                    os._exit(status)
            assert os.waitpid(child, 0)[1] == 0
    finally:
        stop.set()
        thread.join()
