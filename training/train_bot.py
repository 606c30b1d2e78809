"""Trains the bot's networks from nothing, by self-play, and writes their weights.

    pip install -Ccmake.define.DDZ_TRAINING=ON .
    python training/train_bot.py src/ddz_core/bots/bot.bin

First the policy and the critic learn together, and then the belief network watches the policy's games. A run that is
stopped goes on from its checkpoint when the command is repeated. With one build, the weights depend on the options
alone: not on the number of cores, nor on any stop.
"""

import argparse
import time
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from ddz_training.bot_learner import BotLearner
from ddz_training.bot_selfplay import EXAMPLE_BYTES, BotSelfPlay
from numpy.typing import NDArray

import ddz
from ddz_core.bots.networks import Networks
from ddz_core.bots.weights_file import LAYOUT

POLICY, CRITIC, BELIEF = range(3)
STREAMS = 4  # each under rules of its own
STREAM_GAMES = 256  # between two refreshes of the networks that play
STREAM_EXAMPLES = 32 * STREAM_GAMES  # a game gives about 21 of each kind
STREAM_VIEWS = 4096
VIEW_INTERVAL = 4  # the belief network sees the table after one move in so many
RATES = (0.012, 0.008, 0.0008)  # of learning, at the start
RATE_ROUNDS = 300  # the rate falls with the root of 1 + the rounds so far over this
LAST_ROUNDS = 1300  # and to 0 over these
CHECKPOINT_ROUNDS = 100
BANNED = (
    "triple_single",
    "triple_pair",
    "plane_singles",
    "plane_pairs",
    "four_singles",
    "four_pairs",
    "bomb",
    "rocket",
)
RARELY_BANNED = ("pair", "triple", "straight", "pair_chain", "plane")

Examples = NDArray[np.uint8]


def draw_rules(generator: np.random.Generator) -> ddz.Rules:
    rules = ddz.Rules.named(str(generator.choice(["standard", "standard", "house", "douzero"]))).replace(
        bidding=str(generator.choice(["once", "once", "auction", "rob"])),
        doubling=bool(generator.random() < 0.25),
        springs=bool(generator.random() < 0.85),
    )
    if generator.random() > 0.06:
        return rules
    kinds = [kind for kind in BANNED if generator.random() < 0.3]
    return rules.without(*kinds, *(kind for kind in RARELY_BANNED if generator.random() < 0.07))


def rate_of(network: int, number: int, rounds: int) -> float:
    return RATES[network] * (1 + number / RATE_ROUNDS) ** -0.5 * min(1, (rounds - number) / min(LAST_ROUNDS, rounds))


@dataclass
class Run:
    seed: int
    play_rounds: int
    watch_rounds: int
    pool: Executor

    def __post_init__(self) -> None:
        self.learners = [BotLearner(network, np.random.default_rng([self.seed, network])) for network in range(3)]
        self.examples = np.zeros((2, STREAMS, STREAM_EXAMPLES, EXAMPLE_BYTES), np.uint8)
        self.done = 0

    def weights(self) -> bytes:
        return b"".join(learner.weights() for learner in self.learners)

    def streams(self, generator: np.random.Generator) -> list[BotSelfPlay]:
        networks = Networks(self.weights())
        return [BotSelfPlay(networks, draw_rules(generator), int(generator.integers(2**63))) for _ in range(STREAMS)]

    def learn(self, network: int, examples: Examples, picks: NDArray[np.int64], rate: float) -> float:
        return float(self.learners[network].learn(examples.reshape(-1, EXAMPLE_BYTES), picks, rate))

    def play(self, generator: np.random.Generator, number: int) -> list[float]:
        counts = self.pool.map(BotSelfPlay.play, self.streams(generator), [STREAM_GAMES] * STREAMS, *self.examples)
        picks = [shuffled(generator, written) for written in zip(*counts, strict=True)]
        rates = [rate_of(network, number, self.play_rounds) for network in (POLICY, CRITIC)]
        return list(self.pool.map(self.learn, (POLICY, CRITIC), self.examples, picks, rates))

    def watch(self, generator: np.random.Generator, number: int) -> list[float]:
        views = self.examples[0]
        list(
            self.pool.map(
                BotSelfPlay.watch, self.streams(generator), views[:, :STREAM_VIEWS], [VIEW_INTERVAL] * STREAMS
            )
        )
        picks = shuffled(generator, (STREAM_VIEWS,) * STREAMS)
        return [self.learn(BELIEF, views, picks, rate_of(BELIEF, number, self.watch_rounds))]

    def advance(self) -> list[float]:
        """One round, whose random numbers depend on its number alone. Returns its losses."""
        number, generator = self.done, np.random.default_rng([self.seed, 3, self.done])
        self.done += 1
        if number < self.play_rounds:
            return self.play(generator, number)
        return self.watch(generator, number - self.play_rounds)

    def save(self, path: Path) -> None:
        draft = path.with_suffix(".draft.npz")
        options = [self.seed, self.play_rounds, self.watch_rounds]
        np.savez(draft, *(learner.numbers for learner in self.learners), done=self.done, options=options)
        draft.replace(path)

    def load(self, path: Path) -> None:
        with np.load(path) as saved:
            if list(saved["options"]) != [self.seed, self.play_rounds, self.watch_rounds]:
                raise SystemExit(f"{path} is of a run with other options; remove it to start anew")
            for network, learner in enumerate(self.learners):
                learner.numbers[:] = saved[f"arr_{network}"]
            self.done = int(saved["done"])


def shuffled(generator: np.random.Generator, counts: tuple[int, ...]) -> NDArray[np.int64]:
    """The places of the examples that the streams wrote."""
    places = [stream * STREAM_EXAMPLES + np.arange(count) for stream, count in enumerate(counts)]
    return generator.permutation(np.concatenate(places))


def train(run: Run, checkpoint: Path) -> None:
    if checkpoint.exists():
        run.load(checkpoint)
    rounds, started = run.play_rounds + run.watch_rounds, time.process_time()
    while run.done < rounds:
        losses = " ".join(f"{loss:.4f}" for loss in run.advance())
        if run.done % CHECKPOINT_ROUNDS == 0:
            run.save(checkpoint)
            wins = BotSelfPlay(Networks(run.weights()), "standard", 0).match(2000)
            seconds = time.process_time() - started
            print(f"{run.done}/{rounds} {seconds:5.0f} s  losses {losses}  wins {wins:.3f} against greedy", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("path", help="the file to write")
    parser.add_argument("--play-rounds", type=int, default=2700, help=f"of {STREAMS * STREAM_GAMES} games")
    parser.add_argument("--watch-rounds", type=int, default=300, help=f"of {STREAMS * STREAM_VIEWS} views")
    parser.add_argument("--checkpoint", type=Path, default="bot-checkpoint.npz", help="removed at the end")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()
    with ThreadPoolExecutor(options.threads) as pool:
        run = Run(options.seed, options.play_rounds, options.watch_rounds, pool)
        train(run, options.checkpoint)
    LAYOUT.write(options.path, run.weights())
    options.checkpoint.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
