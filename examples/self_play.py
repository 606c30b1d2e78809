"""Trains a player by self-play with Deep Monte-Carlo, on the CPU. Needs PyTorch.

One network values each legal move for all three roles. It learns the result that followed the move that was made.
"""

import argparse
import time

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

import ddz

GAMES = 512  # played at once
MEMORY = 96  # steps that are kept to learn from
SITUATION = 3 + 430 + 810  # the role, the state and the history
MOVE = 54


class Network(nn.Module):
    def __init__(self, width: int = 192) -> None:
        super().__init__()
        self.situation, self.move = nn.Linear(SITUATION, width), nn.Linear(MOVE, width)
        self.head = nn.Sequential(nn.ReLU(), nn.Linear(width, width), nn.ReLU(), nn.Linear(width, 1))

    def forward(self, situations: Tensor, moves: Tensor, owners: Tensor | slice = slice(None)) -> Tensor:
        """The value of each move. `owners` says whose it is, so that a situation is read once for all its moves."""
        return self.head(self.situation(situations.float())[owners] + self.move(moves.float())).squeeze(1)


def situations(step: ddz.Step) -> NDArray[np.int8]:
    """The roles count from the landlord, in whichever seat. Nobody has one during the bidding."""
    roles = np.eye(3, dtype=np.int8)[(step.seat - step.landlord) % 3] * (step.landlord >= 0)[:, None]
    return np.hstack([roles, step.features.state, step.features.history.reshape(len(roles), -1)])


def choose(network: Network, step: ddz.Step, at_random: NDArray[np.bool_], rng: np.random.Generator) -> NDArray:
    """For each game, the index in `step.moves` of its best move, or of any move where `at_random`."""
    owners = np.repeat(np.arange(len(step.seat)), np.diff(step.offsets))
    with torch.no_grad():
        values = network(*map(torch.from_numpy, (situations(step), step.features.moves, owners))).numpy()
    values = np.where(at_random[owners], rng.random(len(values)), values)
    best = np.flatnonzero(values == np.maximum.reduceat(values, step.offsets[:-1])[owners])
    return best[np.searchsorted(best, step.offsets[:-1])]


class Actor:
    """Plays, and keeps its latest decisions with the results that they led to."""

    def __init__(self, network: Network, seed: int, bidding: bool = False) -> None:
        self.network, self.rng, self.frames = network, np.random.default_rng(seed), 0
        self.env = ddz.VecEnv(
            GAMES, rules="standard", seed=seed, bidding=bidding, reward="wp", features="douzero", skip_forced=True
        )
        self.step = self.env.reset()
        self.inputs = np.zeros((MEMORY, GAMES, SITUATION + MOVE), np.int8)
        self.seats = np.zeros((MEMORY, GAMES), np.int8)
        self.results = np.zeros((MEMORY, GAMES), np.float32)  # 0 until the game has ended

    def act(self) -> None:
        step, now = self.step, self.frames // GAMES % MEMORY
        chosen = choose(self.network, step, self.rng.random(GAMES) < 0.03, self.rng)
        self.inputs[now] = np.hstack([situations(step), step.features.moves[chosen]])
        self.seats[now], self.results[now] = step.seat, 0
        self.step = self.env.step(step.moves[chosen])
        self.results = np.where(self.results, self.results, self.step.rewards[np.arange(GAMES), self.seats])
        self.frames += GAMES

    def batch(self, size: int) -> tuple[Tensor, Tensor, Tensor]:
        rows = self.rng.choice(np.flatnonzero(self.results), size)
        inputs = torch.from_numpy(self.inputs.reshape(MEMORY * GAMES, -1)[rows])
        return inputs[:, :SITUATION], inputs[:, SITUATION:], torch.from_numpy(self.results.ravel()[rows])


def share_against_random(network: Network, deals: int = 1000) -> float:
    """Of the same deals from both sides."""
    won, rng = 0, np.random.default_rng(0)
    for as_landlord in (True, False):
        env = ddz.VecEnv(deals, rules="standard", seed=2**32, reward="wp", features="douzero", skip_forced=True)
        step, playing = env.reset(), np.ones(deals, bool)
        while playing.any():
            landlords = step.landlord
            step = env.step(step.moves[choose(network, step, (step.seat == landlords) != as_landlord, rng)])
            won += np.sum(playing & step.done & ((step.rewards[np.arange(deals), landlords] > 0) == as_landlord))
            playing &= ~step.done
    return won / (2 * deals)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=2_000_000, help="how many decisions to play")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--bidding", action="store_true", help="start each game with the bidding")
    parser.add_argument("--threads", type=int, default=1, help="for PyTorch")
    parser.add_argument("--save", metavar="FILE", help="where to write the weights")
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_num_threads(options.threads)
    network = Network()
    actor, optimizer = Actor(network, options.seed, options.bidding), torch.optim.Adam(network.parameters(), 1e-3)
    while actor.frames < MEMORY * GAMES:
        actor.act()
    for quarter in range(1, 5):
        while actor.frames < options.frames * quarter / 4:
            actor.act()
            *inputs, results = actor.batch(GAMES)
            optimizer.zero_grad()
            nn.functional.mse_loss(network(*inputs), results).backward()
            optimizer.step()
        share = share_against_random(network)
        print(f"{actor.frames:>9,} frames, {time.process_time():3.0f} s of CPU: wins {share:.3f} against random play")
    if options.save:
        torch.save(network.state_dict(), options.save)


if __name__ == "__main__":
    main()
