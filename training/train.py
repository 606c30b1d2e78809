"""Trains the evaluator from nothing, by self-play, and writes its weights.

    pip install -Ccmake.define.DDZ_TRAINING=ON ".[train]"
    python training/train.py src/ddz_core/eval/evaluator.bin

First the network of the plain game learns, and then those of the goals, which start as copies of it. A run that is
stopped goes on from its checkpoint when the command is repeated. With one build on one kind of CPU, the weights depend
on the options alone: not on the number of cores, nor on any stop.
"""

import math
from concurrent.futures import Executor, ThreadPoolExecutor

import numpy as np
import torch
from ddz_training.embedding import empty_examples, fields_of
from ddz_training.selfplay import MOST_ROWS, SelfPlay
from torch import Tensor, nn

import ddz
from ddz_core.eval.weights import LAYERS, ONES, SHAPES, Weights
from ddz_core.eval.weights_file import LAYOUT
from learner import GAIN, Batch, Learner, Network
from runs import Run, parser_for

RULES = [ddz.Rules.named(name) for name in ("standard", "house", "standard", "douzero")]  # one for each stream
ROUND = 1 << 16  # new examples between two refreshes of the networks that play
REPEATS = 2
RATE = 0.004  # of learning, at the start of a stage; it falls to 0
SMOOTHING = 0.3  # what is left of the average weights after a round
# The least steps of the goals' rows. They are rounded more coarsely than the plain game's, to keep the file small.
PLAYING_STEP, SHIPPED_STEP = 3, 6


def loss(outputs: Tensor, batch: Batch) -> Tensor:
    """The sizes of the proofs are natural logarithms. Each counts as much as its side is likely to have one."""
    chance = batch.targets[:, 2]
    errors = nn.functional.huber_loss(outputs[:, :2], batch.targets[:, :2], reduction="none", delta=4)
    proofs = (errors * (torch.stack([chance, 1 - chance], 1) + 0.01)).sum(1).mean()
    return proofs + 4 * nn.functional.binary_cross_entropy_with_logits(outputs[:, 2], chance)


class EvaluatorRun(Run):
    """Its stages are the plain game and the goals."""

    def __init__(self, seed: int, rounds: tuple[int, int], pool: Executor) -> None:
        super().__init__(seed, rounds, pool)
        generator = np.random.default_rng([seed])
        self.learners = [Learner(Network(*shape, (*LAYERS[:2], 3), generator), loss, SMOOTHING) for shape in SHAPES]
        self.examples = empty_examples(ROUND, MOST_ROWS)

    def weights(self, goal_step: int = SHIPPED_STEP) -> bytes:
        return b"".join(
            learner.packed(ONES, LAYERS[-1], GAIN / math.log(2), goal_step if network else 1)
            for network, learner in enumerate(self.learners)
        )

    def run_round(self, number: int, generator: np.random.Generator) -> list[float]:
        plain_rounds, goal_rounds = self.rounds
        with_goals = number >= plain_rounds
        if number == plain_rounds:
            for learner in self.learners[1:]:
                learner.start_from(self.learners[0])
        weights = Weights(self.weights(PLAYING_STEP))
        streams = [SelfPlay(weights, rules, int(generator.integers(2**63))) for rules in RULES]
        list(self.pool.map(SelfPlay.play, streams, np.split(self.examples, len(RULES)), [with_goals] * len(RULES)))

        rate = RATE * (1 - ((number - plain_rounds) / goal_rounds if with_goals else number / plain_rounds))
        networks = fields_of(self.examples)[2][:, 3]
        lessons = []
        for network in np.unique(networks):
            picks = np.concatenate([generator.permutation(np.flatnonzero(networks == network)) for _ in range(REPEATS)])
            lessons.append(self.pool.submit(self.learners[int(network)].learn, self.examples, picks, rate))
        return [lesson.result() for lesson in lessons]


def main() -> None:
    parser = parser_for(__doc__, "evaluator-checkpoint.pt")
    parser.add_argument("--plain-rounds", type=int, default=1800, help=f"of {ROUND} positions")
    parser.add_argument("--goal-rounds", type=int, default=2800)
    options = parser.parse_args()
    with ThreadPoolExecutor(options.threads) as pool:
        run = EvaluatorRun(options.seed, (options.plain_rounds, options.goal_rounds), pool)
        LAYOUT.write(options.path, run.train(options.checkpoint))
    options.checkpoint.unlink(missing_ok=True)  # or the next run would take these weights for its own


if __name__ == "__main__":
    main()
