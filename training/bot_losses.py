"""What each of the bot's networks is to learn. Outputs are in the units of `mlp.pxd`, where logarithms are binary."""

import math

import torch
from ddz_training.belief_loss import surprisal_slopes
from ddz_training.bot_selfplay import MOST_RATED, WHOLE_GAME_ONES
from torch import Tensor, nn

from learner import Batch

FOCUS = 0.03  # a move's weight halves for so much of the game by which the policy puts it behind the best,
LEAST_WEIGHT = 0.02  # but stays above this


def policy_loss(outputs: Tensor, batch: Batch) -> Tensor:
    """The squared error of the differences between moves, with most weight on those that it takes for good.

    The weights depend on the seat's view alone, so the least loss is at the true expected differences.
    """
    is_rated = torch.arange(MOST_RATED) < batch.items[:, None]
    values = torch.zeros(is_rated.shape).masked_scatter(is_rated, outputs[:, 0] / WHOLE_GAME_ONES)
    guesses = values.detach().masked_fill(~is_rated, -math.inf)
    weights = (LEAST_WEIGHT + torch.exp2((guesses - guesses.amax(1, keepdim=True)) / FOCUS)) * is_rated
    weights /= weights.sum(1, keepdim=True)
    errors = values - batch.targets.where(is_rated, 0)
    errors = errors - (weights * errors).sum(1, keepdim=True)
    losses = nn.functional.huber_loss(errors, torch.zeros_like(errors), reduction="none", delta=1.5)
    level = 0.005 * values**2  # nothing else fixes the outputs' common level, which must stay in the integers' range
    return WHOLE_GAME_ONES * (weights * (losses + level)).sum(1).mean()


def critic_loss(outputs: Tensor, batch: Batch) -> Tensor:
    """Cross-entropy for the chance, and for each factor the relative error of its expectation."""
    chance, expected = batch.targets[:, 0], batch.targets[:, 1:3]
    shares, doublings = torch.stack([chance, 1 - chance], 1), outputs[:, 1:]
    slopes = (shares - expected / doublings.detach().clamp(-6, 6).exp2()).clamp(-3, 3)
    factors = (slopes * (doublings - doublings.detach())).sum(1).mean()
    return nn.functional.binary_cross_entropy_with_logits(outputs[:, 0] * math.log(2), chance) + factors / 6


def belief_loss(outputs: Tensor, batch: Batch) -> Tensor:
    """The surprisal of the true deal, in bits."""
    slopes = torch.zeros_like(outputs)
    bits = surprisal_slopes(slopes.numpy(), outputs.detach().numpy(), batch.examples, batch.picks)
    return (bits + (slopes * (outputs - outputs.detach())).sum()) / len(batch.picks)
