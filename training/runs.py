"""A run of training: rounds that depend on their numbers alone, so that a stopped run can go on from a checkpoint."""

import argparse
import time
from abc import ABC, abstractmethod
from concurrent.futures import Executor
from pathlib import Path

import numpy as np
import torch

from learner import Learner

CHECKPOINT_ROUNDS = 100


class Run(ABC):
    learners: list[Learner]

    def __init__(self, seed: int, rounds: tuple[int, ...], pool: Executor) -> None:
        """`rounds` has those of each stage."""
        torch.set_num_threads(1)  # sums on several would round differently
        self.seed, self.rounds, self.pool = seed, rounds, pool
        self.done = 0

    @abstractmethod
    def run_round(self, number: int, generator: np.random.Generator) -> list[float]:
        """Returns its losses."""

    @abstractmethod
    def weights(self) -> bytes: ...

    def standing(self) -> str:
        """What a report says besides the losses."""
        return ""

    def advance(self) -> list[float]:
        self.done += 1
        return self.run_round(self.done - 1, np.random.default_rng([self.seed, len(self.learners), self.done]))

    def save(self, path: Path) -> None:
        draft = path.with_suffix(".draft")
        learners = [learner.state_dict() for learner in self.learners]
        torch.save({"options": (self.seed, *self.rounds), "done": self.done, "learners": learners}, draft)
        draft.replace(path)

    def load(self, path: Path) -> None:
        saved = torch.load(path)
        if saved["options"] != (self.seed, *self.rounds):
            raise SystemExit(f"{path} is of a run with other options; remove it to start anew")
        for learner, state in zip(self.learners, saved["learners"], strict=True):
            learner.load_state_dict(state)
        self.done = saved["done"]

    def train(self, checkpoint: Path) -> bytes:
        if checkpoint.exists():
            self.load(checkpoint)
            print(f"going on from round {self.done} of {checkpoint}", flush=True)
        started = time.process_time()
        while self.done < sum(self.rounds):
            losses = " ".join(f"{loss:.4f}" for loss in self.advance())
            if self.done % CHECKPOINT_ROUNDS == 0:
                self.save(checkpoint)
                seconds = time.process_time() - started
                print(
                    f"{self.done}/{sum(self.rounds)} {seconds:5.0f} s  losses {losses}  {self.standing()}", flush=True
                )
        return self.weights()


def parser_for(description: str | None, checkpoint: str) -> argparse.ArgumentParser:
    """With the options that every run has."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("path", help="the file to write")
    parser.add_argument("--checkpoint", type=Path, default=checkpoint, help="a run goes on from it, if it is there")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=2)
    return parser
