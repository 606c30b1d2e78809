"""Trains the evaluator from nothing, by self-play, and writes its weights.

    pip install -Ccmake.define.DDZ_TRAINING=ON .
    python training/train.py src/ddz_core/eval/evaluator.bin

With one build, the weights depend on the options alone, and not on the number of cores.
"""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from ddz_training.learner import Learner
from ddz_training.selfplay import SAMPLE_BYTES, SelfPlay

import ddz
from ddz_core.eval.weights_file import write_weights

STREAMS = 2
ROUND = 1 << 14  # new samples between two refreshes of the network that plays
REPLAY = 1 << 19
REPEATS = 3  # steps of descent for each new sample
RULES = [ddz.Rules.named(name) for name in ("standard", "house", "standard")]


def train(samples: int, rate: float, seed: int, threads: int) -> bytes:
    generator = np.random.default_rng(seed)
    learner = Learner(generator)
    streams = [SelfPlay(int(generator.integers(2**63))) for _ in range(STREAMS)]
    replay = np.zeros((REPLAY, SAMPLE_BYTES), np.uint8)
    fresh = np.zeros((STREAMS, ROUND // STREAMS, SAMPLE_BYTES), np.uint8)
    rounds, started = max(samples // ROUND, 2), time.perf_counter()
    with ThreadPoolExecutor(threads) as pool:
        for number in range(rounds):
            weights, rules = learner.weights(), RULES[number % len(RULES)]
            games = [pool.submit(stream.play, weights, rules, out) for stream, out in zip(streams, fresh, strict=True)]
            if number:
                picks = generator.integers(min(number * ROUND, REPLAY), size=REPEATS * ROUND)
                proof, chance = pool.submit(learner.learn, replay, picks, rate * (1 - number / rounds)).result()
                if number % max(rounds // 10, 1) == 0:
                    seconds = time.perf_counter() - started
                    print(f"{number / rounds:4.0%} {seconds:5.0f} s  errors {proof:.3f} {chance:.4f}", flush=True)
            for game in games:
                game.result()
            replay[number * ROUND % REPLAY :][:ROUND] = fresh.reshape(ROUND, -1)
    return learner.weights()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("path", help="the file to write")
    parser.add_argument("--millions", type=float, default=64, help="of positions to learn from")
    parser.add_argument("--rate", type=float, default=0.002, help="of learning, at the start; it falls to 0")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()
    write_weights(options.path, train(int(options.millions * 1e6), options.rate, options.seed, options.threads))


if __name__ == "__main__":
    main()
