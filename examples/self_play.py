"""Trains a player by self-play, on the CPU. Needs PyTorch.

One network values each legal move for all three roles. As in Deep Monte-Carlo, it learns what followed the move that
was made. Mixing its own later values into that result, as TD(λ) does, takes out much of the luck.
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
LAMBDA = 0.6
STATE, PLANE, PLAYS = 555, 54, 12
RANKS = torch.tensor([*(entry // 4 for entry in range(52)), 13, 14])  # of each entry of a plane
COPIES = torch.tensor([*(entry % 4 for entry in range(52)), 0, 0])
COUNTING = nn.functional.one_hot(RANKS).float()


class Network(nn.Module):
    def __init__(self, width: int = 128, entries: int = STATE) -> None:
        super().__init__()
        self.state, self.move = nn.Linear(entries, width), nn.Linear(2 * PLANE + PLAYS, width)
        self.head = nn.Sequential(nn.ReLU(), nn.Linear(width, 32), nn.ReLU(), nn.Linear(32, 1))

    def forward(self, states: Tensor, moves: Tensor, owners: Tensor | slice = slice(None)) -> Tensor:
        """The value of each move. `owners` says whose it is, so that a state is read once for all its moves."""
        moves = torch.cat([moves, *what_is_left(states[:, :PLANE][owners], moves)], 1)
        return self.head(self.state(states.float())[owners] + self.move(moves.float())).squeeze(1)


def what_is_left(hands: Tensor, moves: Tensor) -> tuple[Tensor, Tensor]:
    """The plane of each hand after its move, and how many plays it needs. The network would take long to learn them."""
    counts = ((hands - moves).float() @ COUNTING).clamp(min=0).byte()  # a bid looks like cards
    plays = torch.from_numpy(ddz.batch.fewest_plays(counts.numpy(), rules="standard"))
    return counts[:, RANKS] > COPIES, plays[:, None] > torch.arange(PLAYS)


def values_of(network: Network, step: ddz.Step) -> NDArray[np.float32]:
    owners = np.repeat(np.arange(len(step.seat)), np.diff(step.offsets))
    with torch.inference_mode():
        return network(*map(torch.from_numpy, (step.features.state, step.features.moves, owners))).numpy()


def play(network: Network, collector: ddz.Collector, step: ddz.Step, rng: np.random.Generator) -> ddz.Step:
    """Makes each game's best move, or now and then another good one."""
    values = values_of(network, step)
    chosen = ddz.batch.sample(50 * values, step.offsets, rng)
    return collector.step(step.moves[chosen], extras={"value": values[chosen]})


def lambda_returns(games: ddz.Trajectories) -> NDArray[np.float32]:
    players = 3 * np.repeat(np.arange(len(games.offsets) - 1), np.diff(games.offsets)) + games.seat
    order, returns = np.argsort(players, kind="stable"), games.returns.copy()
    goes_on = players[order[:-1]] == players[order[1:]]
    now, then = order[:-1][goes_on], order[1:][goes_on]  # a decision, and the same player's next
    for _ in range(12):  # those further on count for next to nothing
        returns[now] = (1 - LAMBDA) * games.extras["value"][then] + LAMBDA * returns[then]
    return returns


def learn(network: Network, optimizer: torch.optim.Optimizer, games: ddz.Trajectories) -> None:
    states, moves, returns = map(torch.from_numpy, (games.features.state, games.features.moves, lambda_returns(games)))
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
            actions, rows = step.moves[step.offsets[:-1]], step.select(playing)  # any move will do in the later games
            actions[playing] = rows.moves[ddz.batch.argmax(values_of(network, rows), rows.offsets)]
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
            step = play(network, collector, step, rng)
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
