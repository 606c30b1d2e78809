"""Python threads that share our objects get the right result or a clear error, and leave them sound."""

import random
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ddz
from support import any_rules, fresh_python
from support.calls import CALLS, checked
from support.games import random_actions
from support.minimax import endgames

THREADS = 3
few = settings(max_examples=4)
seeds = st.integers(0, 2**32)


@pytest.fixture(autouse=True, scope="module")
def _switch_often():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


def together(work):
    """The results of `work(thread)`, from threads that start at once."""
    barrier = threading.Barrier(THREADS)

    def run(thread):
        barrier.wait()
        return work(thread)

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(run, range(THREADS)))


# These have a state that calls change, and the tests below. The adapters are for one thread, as their originals are.
CHANGING = ("ddz.Collector.", "ddz.Game.", "ddz.Solver.", "ddz.VecEnv.", "ddz.compat.")
# So are the sessions and the ends of Botzone's protocol, where a call goes on from the one before.
CHANGING += ("ddz.botzone.Program.", "ddz.botzone.Responder.")
CHANGING += ("ddz.sessions.Advisor.", "ddz.sessions.GameSession.", "ddz.sessions.PlayAlong.")


def test_all_other_calls_give_what_they_give_one_thread():
    calls = [(call, call.new_object()) for call in CALLS if not call.name.startswith(CHANGING)]

    def call_all(_):
        return [checked(call.on(target, {})) for call, target in calls]

    assert together(call_all) == [call_all(0)] * THREADS


def test_tables_are_built_once_by_threads_that_race_to_use_them():
    code = """
import sys, ddz
from concurrent.futures import ThreadPoolExecutor
sys.setswitchinterval(1e-6)
def first_use(rules):
    position = ddz.Position("3KK2", "4AA", rules=rules)
    return ddz.all_plays(rules), ddz.Hand("10 в"), ddz.solve(position), ddz.Game(seed=1, rules=rules).to_json()
with ThreadPoolExecutor(4) as pool:
    print(list(pool.map(first_use, ddz.PRESETS * 2)) == list(map(first_use, ddz.PRESETS * 2)))
"""
    assert fresh_python(code).strip() == "True"


@few
@given(seeds, any_rules)
def test_a_game(seed, rules):
    game = ddz.Game(seed=seed, landlord=0, rules=rules)

    def play(thread):
        rng, made = random.Random(seed + thread), 0
        for _ in range(100):
            with suppress(ddz.IllegalPlayError):
                if rng.random() < 0.3:
                    game.undo()
                    made -= 1
                else:  # as text that the Python reader takes, so that threads switch inside `step`
                    game.step(str(rng.choice(game.legal_moves() or [ddz.PASS])).lower() + " ")
                    made += 1
            checked(rng.choice([game.copy, game.position, lambda: game.view(thread)])())
        return made

    assert sum(together(play)) == len(checked(game).moves)


@few
@given(seeds)
def test_a_solver(seed):
    solver, positions = ddz.Solver(memory_mb=1), list(endgames(4, 20, seed))

    def solve_all(thread):
        outcomes = []
        while len(outcomes) < len(positions):
            try:
                outcomes.append(solver.solve(positions[len(outcomes)], threads=thread + 1).outcome)
            except RuntimeError as error:
                assert "middle of another call" in str(error)  # noqa: PT017
        return outcomes

    assert together(solve_all) == [[ddz.solve(position).outcome for position in positions]] * THREADS


@few
@given(seeds)
def test_a_vecenv(seed):
    env = ddz.VecEnv(512, rules="house", seed=seed, features="douzero", threads=2)
    first = env.reset()

    def meddle(thread):
        rng, step, made = np.random.default_rng([seed, thread]), first, 0
        for _ in range(5):
            assert env.hands().any(axis=2).all()
            assert env.mask().any(axis=1).all()
            with suppress(ddz.IllegalPlayError):  # another thread has moved since `step`
                step = env.step(random_actions(step, rng))
                made += 1
        return made

    steps = sum(together(meddle))
    assert steps >= 5
    assert max(len(checked(env.game(at)).moves) for at in range(0, len(env), 64)) == steps


def test_a_batch_whose_input_another_thread_writes():
    """The counts flip between a hand and one that can't be, and the id between a lead and one that doesn't exist."""
    counts, last = np.zeros((2000, 15), np.uint8), np.full(2000, 6737, np.int32)
    counts[:, 0] = 1
    finished = threading.Event()

    def work(thread):
        while thread and not finished.is_set():
            counts[-1, 0], last[-1] = 255, 10**9
            counts[-1, 0], last[-1] = 1, 6737
        try:
            for _ in range(0 if thread else 50):
                with suppress(ddz.ArgumentError):
                    assert not ddz.batch.legal_moves(counts, last=last, rules="house")[0].any()
        finally:
            finished.set()

    together(work)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a thread has 512 KB or more")
def test_a_small_stack_is_enough():
    """musl gives a thread 128 KB."""
    code = """
import threading, ddz, ddz.batch, ddz.bots
def work():
    ddz.solve(ddz.Game(seed=1, landlord=0).position(), node_limit=3000, threads=2)
    ddz.analyze(ddz.Position("AQQJJ9944", "B22TT8663"), shortest=True)
    ddz.fewest_plays(ddz.Hand.from_ids(range(54)), rules="loose")
    env = ddz.VecEnv(512, rules="loose", features="douzero", opponents={1: "greedy"}, threads=2)
    step = env.reset()
    env.step(step.moves[step.offsets[:-1]])
    ddz.VecEnv(2, rules="loose", features="full", opponents={0: "search:300"}, threads=2).reset()
    game, bot = ddz.Game(seed=1), ddz.bots.make("search", 1, effort=300)
    while not game.is_over:
        game.step(bot.act(game.view(game.turn)))
    print(ddz.Game.from_json(game.to_json()) == game)
threading.stack_size(128 << 10)
thread = threading.Thread(target=work)
thread.start()
thread.join()
"""
    assert fresh_python(code).strip() == "True"
