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
LESSON = 8192  # decisions that are collected before it learns from them
BATCH = 512
STATE, MOVE = 555, 54


class Network(nn.Module):
    def __init__(self, width: int = 256, entries: int = STATE) -> None:
        super().__init__()
        self.state, self.move, self.left = nn.Linear(entries, width), nn.Linear(MOVE, width), nn.Linear(MOVE, width)
        self.head = nn.Sequential(nn.ReLU(), nn.Linear(width, width // 2), nn.ReLU(), nn.Linear(width // 2, 1))

    def forward(self, states: Tensor, moves: Tensor, owners: Tensor | slice = slice(None)) -> Tensor:
        """The value of each move. `owners` says whose it is, so that a state is read once for all its moves."""
        left = self.left(cards_left(states[:, :MOVE][owners], moves))
        return self.head(self.state(states.float())[owners] + self.move(moves.float()) + left).squeeze(1)


def cards_left(hands: Tensor, moves: Tensor) -> Tensor:
    """The plane of each hand after its move. The network would take long to learn that by itself."""
    left = hands - moves
    counts = left[:, :52].view(-1, 13, 4).sum(2, keepdim=True)
    return torch.cat([(counts > torch.arange(4)).flatten(1), left[:, 52:]], 1).float()


def choose(network: Network, step: ddz.Step, rng: np.random.Generator | None = None) -> NDArray[np.int32]:
    """Each game's best move. With `rng`, now and then another, and most often a good one."""
    owners = np.repeat(np.arange(len(step.seat)), np.diff(step.offsets))
    with torch.no_grad():
        values = network(*map(torch.from_numpy, (step.features.state, step.features.moves, owners))).numpy()
    if rng is None:
        return step.moves[ddz.batch.argmax(values, step.offsets)]
    return step.moves[ddz.batch.sample(50 * values, step.offsets, rng)]


def learn(network: Network, optimizer: torch.optim.Optimizer, games: ddz.Trajectories) -> None:
    states, moves, returns = map(torch.from_numpy, (games.features.state, games.features.moves, games.returns))
    for rows in torch.randperm(len(returns)).chunk(len(returns) // BATCH):
        optimizer.zero_grad()
        nn.functional.mse_loss(network(states[rows], moves[rows]), returns[rows]).backward()
        optimizer.step()


def share_against(bot: str, network: Network, deals: int) -> float:
    """Of the same deals from both sides."""
    won = 0
    for theirs, seat in (("peasants", 0), ("landlord", 1)):
        env = ddz.VecEnv(deals, rules="standard", seed=2**32, features="full", opponents={theirs: bot})
        step, playing = env.reset(), np.ones(deals, bool)
        while playing.any():
            actions = step.moves[step.offsets[:-1]]  # any will do in the later games
            actions[playing] = choose(network, step.select(playing))
            step = env.step(actions)
            won += np.sum(playing & (step.rewards[:, seat] > 0))
            playing &= ~step.done
    return won / (2 * deals)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=10_000_000, help="how many decisions to play")
    parser.add_argument("--deals", type=int, default=2000, help="how many to measure it on")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--bidding", action="store_true", help="start each game with the bidding")
    parser.add_argument("--threads", type=int, default=2, help="for PyTorch")
    parser.add_argument("--save", metavar="FILE", help="where to write the weights")
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_num_threads(options.threads)
    network, rng, started = Network(), np.random.default_rng(options.seed), time.monotonic()
    optimizer = torch.optim.Adam(network.parameters(), fused=True)
    settings = {"seed": options.seed, "bidding": options.bidding, "reward": "wp", "skip_forced": True}
    env = ddz.VecEnv(GAMES, rules="standard", features="full", **settings)
    collector, step, frames = ddz.Collector(env), env.reset(), 0
    for quarter in range(1, 5):
        while frames < options.frames * quarter / 4:
            step = collector.step(choose(network, step, rng))
            frames += GAMES
            if len(collector) >= LESSON:
                optimizer.param_groups[0]["lr"] = 2e-3 * max(1 - frames / options.frames, 0)
                learn(network, optimizer, collector.take())
        share = share_against("greedy", network, options.deals)
        print(f"{frames:>10,} frames, {time.monotonic() - started:3.0f} s: wins {share:.3f} against greedy", flush=True)
    if options.save:
        torch.save(network.state_dict(), options.save)


if __name__ == "__main__":
    main()
