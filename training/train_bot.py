"""Trains the bot's networks from nothing, by self-play, and writes their weights.

    pip install -Ccmake.define.DDZ_TRAINING=ON ".[train]"
    python training/train_bot.py src/ddz_core/bots/bot.bin

First the policy and the critic learn together, and then the belief network watches the policy's games. A run that is
stopped goes on from its checkpoint when the command is repeated. With one build on one kind of CPU, the weights depend
on the options alone: not on the number of cores, nor on any stop.
"""

from concurrent.futures import Executor, ThreadPoolExecutor

import numpy as np
from ddz_training.bot_selfplay import MOST_ROWS, BotSelfPlay
from ddz_training.embedding import empty_examples

import ddz
from bot_losses import belief_loss, critic_loss, policy_loss
from ddz_core.bots.networks import LAYERS, ONES, SHAPES, Networks
from ddz_core.bots.weights_file import LAYOUT
from learner import Learner, Network, Picks
from runs import Run, parser_for

POLICY, CRITIC, BELIEF = range(3)
OUTPUTS = (1, 3, LAYERS[-1])
LOSSES = (policy_loss, critic_loss, belief_loss)
RATES = (0.005, 0.003, 0.003)  # of learning, at the start; they fall to 0
SMOOTHING = 0.7  # what is left of the average weights after a round
STREAMS = 16  # each under rules of its own
STREAM_GAMES = 128  # between two refreshes of the networks that play
STREAM_EXAMPLES = 32 * STREAM_GAMES  # a game gives about 21 of each kind
STREAM_VIEWS = 2048
VIEW_INTERVAL = 4  # the belief network sees the table after one move in so many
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


def draw_rules(generator: np.random.Generator) -> ddz.Rules:
    rules = ddz.Rules.named(str(generator.choice(["standard", "standard", "house", "douzero"]))).replace(
        bidding=str(generator.choice(["once", "once", "auction", "rob"])),
        doubling=bool(generator.random() < 0.25),
        springs=bool(generator.random() < 0.85),
        shuffle=bool(generator.random() < 0.82),
    )
    if generator.random() > 0.06:
        return rules
    kinds = [kind for kind in BANNED if generator.random() < 0.3]
    return rules.without(*kinds, *(kind for kind in RARELY_BANNED if generator.random() < 0.07))


def shuffled(generator: np.random.Generator, counts: tuple[int, ...]) -> Picks:
    """The places of the examples that the streams wrote."""
    places = [stream * STREAM_EXAMPLES + np.arange(count) for stream, count in enumerate(counts)]
    return generator.permutation(np.concatenate(places))


class BotRun(Run):
    """Its stages are playing and watching."""

    def __init__(self, seed: int, rounds: tuple[int, int], pool: Executor) -> None:
        super().__init__(seed, rounds, pool)
        self.learners = [
            Learner(Network(*shape, (*LAYERS[:2], outputs), np.random.default_rng([seed, network])), loss, SMOOTHING)
            for network, (shape, outputs, loss) in enumerate(zip(SHAPES, OUTPUTS, LOSSES, strict=True))
        ]
        self.examples = [empty_examples(STREAMS * STREAM_EXAMPLES, rows) for rows in MOST_ROWS]

    def weights(self) -> bytes:
        return b"".join(learner.packed(ONES, LAYERS[-1]) for learner in self.learners)

    def standing(self) -> str:
        return f"wins {BotSelfPlay(Networks(self.weights()), 'standard', 0).match(2000):.3f} against greedy"

    def run_round(self, number: int, generator: np.random.Generator) -> list[float]:
        networks = Networks(self.weights())
        streams = [BotSelfPlay(networks, draw_rules(generator), int(generator.integers(2**63))) for _ in range(STREAMS)]
        decisions, positions, views = (np.split(examples, STREAMS) for examples in self.examples)
        play_rounds, watch_rounds = self.rounds
        if number >= play_rounds:
            views = [part[:STREAM_VIEWS] for part in views]
            list(self.pool.map(BotSelfPlay.watch, streams, views, [VIEW_INTERVAL] * STREAMS))
            picks = shuffled(generator, (STREAM_VIEWS,) * STREAMS)
            return [self.learn(BELIEF, picks, (number - play_rounds) / watch_rounds)]
        counts = self.pool.map(BotSelfPlay.play, streams, [STREAM_GAMES] * STREAMS, decisions, positions)
        both = [shuffled(generator, written) for written in zip(*counts, strict=True)]
        return list(self.pool.map(self.learn, (POLICY, CRITIC), both, [number / play_rounds] * 2))

    def learn(self, network: int, picks: Picks, progress: float) -> float:
        return self.learners[network].learn(self.examples[network], picks, RATES[network] * (1 - progress))


def main() -> None:
    parser = parser_for(__doc__, "bot-checkpoint.pt")
    parser.add_argument("--play-rounds", type=int, default=2000, help=f"of {STREAMS * STREAM_GAMES} games")
    parser.add_argument("--watch-rounds", type=int, default=200, help=f"of {STREAMS * STREAM_VIEWS} views")
    options = parser.parse_args()
    with ThreadPoolExecutor(options.threads) as pool:
        run = BotRun(options.seed, (options.play_rounds, options.watch_rounds), pool)
        LAYOUT.write(options.path, run.train(options.checkpoint))
    options.checkpoint.unlink(missing_ok=True)  # or the next run would take these weights for its own


if __name__ == "__main__":
    main()
