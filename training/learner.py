"""The shape that all our networks share, in PyTorch, and how it learns.

An input is a list of rows to add up, and its items each add some more. A head, chosen by the situation, takes an item's
sum through two more layers.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import torch
from ddz_training import embedding
from numpy.typing import NDArray
from torch import Tensor, nn

GAIN = 4  # on the last layer, so that all layers need weights of about one size
BATCH = 1024
HEAD_RATE = 0.3  # how much slower the heads learn than the rows, most of which few examples move
DECAYS = (0.025, 0.05)  # of the rows and of the heads
WARM_UP = 100  # steps

Examples = NDArray[np.uint8]
Picks = NDArray[np.int64]


class Batch(NamedTuple):
    examples: Examples
    picks: Picks
    items: Tensor
    """How many each picked example has."""
    targets: Tensor


Loss = Callable[[Tensor, Batch], Tensor]
"""From the outputs of all items in a row."""


class Network(nn.Module):
    """Its rows start at 0, so that those of features which never occur stay so. Its biases start above 0: a unit that
    no input lifts above 0 would never learn.
    """

    def __init__(self, heads: int, rows: int, layers: tuple[int, int, int], generator: np.random.Generator) -> None:
        super().__init__()
        width, hidden, outputs = layers

        def alike(spread: float, *shape: int) -> nn.Parameter:
            return nn.Parameter(torch.tensor(generator.normal(0, spread, shape), dtype=torch.float).repeat(heads, 1, 1))

        self.rows = nn.Parameter(torch.zeros(rows, width))
        self.bias = nn.Parameter(torch.full((heads, width), 0.1))
        self.hidden = alike(width**-0.5, hidden, width)
        self.hidden_bias = nn.Parameter(torch.full((heads, hidden), 0.1))
        self.output = alike(0.05, outputs, hidden)
        self.output_bias = nn.Parameter(torch.zeros(heads, outputs))

    def forward(self, sums: list[Tensor]) -> Tensor:
        """From the rectified sums of each head's items."""
        heads = zip(sums, self.hidden, self.hidden_bias, self.output, self.output_bias, strict=True)
        linear = nn.functional.linear
        return GAIN * torch.cat([linear(linear(part, *head[:2]).relu_(), *head[2:]) for part, *head in heads])


class Learner:
    """AdamW on a network, and a running average of its weights. The average is what plays, and what is shipped."""

    def __init__(self, network: Network, loss: Loss, smoothing: float) -> None:
        self.network, self.loss, self.smoothing = network, loss, smoothing
        self.average = {name: numbers.clone() for name, numbers in network.state_dict().items()}
        rows, bias, *heads = network.parameters()
        rows.grad, bias.grad = torch.zeros_like(rows), torch.zeros_like(bias)
        groups = [
            {"params": part, "weight_decay": decay} for part, decay in zip(([rows, bias], heads), DECAYS, strict=True)
        ]
        self.optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.99), eps=2e-7, fused=True)
        self.steps = 0

    def learn(self, examples: Examples, picks: Picks, rate: float) -> float:
        """From the picked rows of examples, in that order. Returns the mean loss."""
        torch.set_flush_denormal(True)  # the momentum of a rare row fades into them, and they are slow
        losses = []
        for batch in np.array_split(picks, max(len(picks) // BATCH, 1)):
            self.steps += 1
            for group, factor in zip(self.optimizer.param_groups, (1, HEAD_RATE), strict=True):
                group["lr"] = rate * factor * min(self.steps / WARM_UP, 1)
            losses.append(self.find_gradient(examples, batch))
            self.optimizer.step()
            self.optimizer.zero_grad(set_to_none=False)
        torch.set_flush_denormal(False)
        for name, numbers in self.network.state_dict().items():
            self.average[name].lerp_(numbers, 1 - self.smoothing)
        return float(np.mean(losses))

    def find_gradient(self, examples: Examples, picks: Picks) -> float:
        heads, items, targets = embedding.fields_of(examples)
        picks = picks[np.argsort(heads[picks], kind="stable")]
        rows, bias = self.network.rows, self.network.bias
        sizes = np.bincount(heads[picks], items[picks], len(bias)).astype(int).tolist()
        sums = torch.empty(sum(sizes), rows.shape[1])
        embedding.forward(sums.numpy(), rows.detach().numpy(), bias.detach().numpy(), examples, picks)
        parts = [part.detach().requires_grad_() for part in sums.split(sizes)]
        batch = Batch(examples, picks, torch.from_numpy(items[picks]), torch.from_numpy(targets[picks]))
        loss = self.loss(self.network(parts), batch)
        loss.backward()
        slopes = torch.cat([part.grad for part in parts])
        embedding.backward(rows.grad.numpy(), bias.grad.numpy(), sums.numpy(), slopes.numpy(), examples, picks)
        return loss.item()

    def packed(self, ones: tuple[int, int], outputs: int, gain: float = GAIN, least_step: int = 1) -> bytes:
        """The average, as `packing.pxd` has it. `ones` stand for 1 in rows and in matrices, and a head has room for so
        many outputs.
        """
        weights, (one, matrix_one) = self.average, ones
        spare = outputs - weights["output"].shape[1]
        fields = [
            weights["hidden"] * matrix_one,
            nn.functional.pad(weights["output"], (0, 0, 0, spare)) * (gain * matrix_one),
            weights["bias"] * one,
            weights["hidden_bias"] * one,
            nn.functional.pad(weights["output_bias"], (0, spare + weights["hidden"].shape[1] - outputs)) * (gain * one),
        ]
        heads = torch.cat([field.flatten(1) for field in fields], 1).round()
        steps = (weights["rows"].abs().amax(1) * one / 127).ceil()
        if not (heads.abs().max() < 1 << 15 and steps.max() < 1 << 8):
            raise OverflowError("a weight has outgrown 16 bits")
        used = steps > 0
        steps[used] = steps[used].clamp(min=least_step)
        numbers = (weights["rows"][used] * one / steps[used, None]).round_()
        return b"".join(
            part.numpy().astype(kind).tobytes() for part, kind in ((heads, "<i2"), (steps, "u1"), (numbers, "i1"))
        )

    def start_from(self, other: "Learner") -> None:
        self.network.load_state_dict(other.average)
        self.average = {name: numbers.clone() for name, numbers in other.average.items()}

    def state_dict(self) -> dict[str, Any]:
        return {
            "network": self.network.state_dict(),
            "optimizer": self.optimizer.state_dict(),
            "average": self.average,
            "steps": self.steps,
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.network.load_state_dict(state["network"])
        self.optimizer.load_state_dict(state["optimizer"])
        self.average, self.steps = state["average"], state["steps"]
