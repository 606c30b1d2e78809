"""Random play through each of our interfaces, for both the benchmarks and the CI gate. A call is one move."""

import random
from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

import ddz
from benchmarks.workloads.inputs import RULES, Workload, deals
from ddz.compat import douzero


def counted(run: Callable[[], int]) -> Workload:
    """For a loop that makes the same number of moves each time, and returns it."""
    return Workload(run(), run)


def game_steps(games: int = 50) -> Workload:
    def run() -> int:
        pick, steps = random.Random(0).random, 0
        for seed in range(games):
            game = ddz.Game(seed=seed, landlord=0, rules=RULES)
            while not game.is_over:
                moves = game.legal_moves()
                game.step(moves[int(pick() * len(moves))])
                steps += 1
        return steps

    return counted(run)


def samples(count: int = 2000) -> Workload:
    view = ddz.Game(seed=0, landlord=0, rules=RULES).view(1)

    def run() -> None:
        for seed in range(count):
            view.sample(seed=seed)

    return Workload(count, run)


def playouts(policy: Literal["random", "greedy", "learned"] = "random", games: int = 2000) -> Workload:
    counts = np.array([[hand.counts for hand in deal] for deal in deals(games)])
    return counted(lambda: int(ddz.batch.playouts(counts, landlord=0, rules=RULES, policy=policy)[2].sum()))


def random_actions(step: ddz.Step, rng: np.random.Generator) -> NDArray[np.int32]:
    starts = step.offsets[:-1]
    return step.moves.take(starts + (rng.random(len(starts)) * (step.offsets[1:] - starts)).astype(np.int64))


def collected_steps(size: int = 512, steps: int = 10) -> Workload:
    """As `vector_steps` with features, and every decision is kept and handed back."""
    env, rng = ddz.VecEnv(size, rules=RULES, features="douzero"), np.random.default_rng(0)
    collector, step = ddz.Collector(env), env.reset()

    def run(steps: int = steps) -> None:
        nonlocal step
        for _ in range(steps):
            step = collector.step(random_actions(step, rng))
            collector.take()

    run(200)
    return Workload(size * steps, run)


def vector_steps(size: int = 4096, steps: int = 10, **options: Any) -> Workload:
    """Each run goes on from the last, with games at all stages."""
    env, rng = ddz.VecEnv(size, rules=RULES, **options), np.random.default_rng(0)
    step = env.reset()

    def run(steps: int = steps) -> None:
        nonlocal step
        for _ in range(steps):
            step = env.step(random_actions(step, rng))

    run(200)
    return Workload(size * steps, run)


def douzero_steps(env_class: Callable[[str], Any] = douzero.Env, steps: int = 200) -> Workload:
    """Through our drop-in or through DouZero's own class."""
    env = env_class("adp")

    def run() -> None:
        np.random.seed(0)
        pick, obs = random.Random(0).random, env.reset()
        for _ in range(steps):
            moves = obs["legal_actions"]
            obs = env.step(moves[int(pick() * len(moves))])[0] or env.reset()

    return Workload(steps, run)


def rlcard_steps(env: Any, steps: int = 200) -> Workload:
    """Through our drop-in or through RLCard's own environment."""

    def run() -> None:
        env.seed(0)
        pick, (state, _) = random.Random(0).random, env.reset()
        for _ in range(steps):
            moves = list(state["legal_actions"])
            state, _ = env.step(moves[int(pick() * len(moves))])
            if env.is_over():
                state, _ = env.reset()

    return Workload(steps, run)


def kernels() -> dict[str, Workload]:
    """What the gate counts."""
    return {
        "game steps": game_steps(),
        "random playouts": playouts(games=500),
        "greedy playouts": playouts("greedy", 20),
        "view samples": samples(),
        "vector steps": vector_steps(1024),
        "vector features": vector_steps(1024, features="douzero"),
        "DouZero drop-in": douzero_steps(),
    }
