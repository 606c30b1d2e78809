from collections.abc import Mapping
from typing import Self, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from ddz_core.game.game import Game, View
from ddz_core.plays.rules import Rules

_Fields: TypeAlias = tuple[
    NDArray[np.int8],
    NDArray[np.int8],
    NDArray[np.int32],
    NDArray[np.int64],
    NDArray[np.bool_],
    NDArray[np.float32],
    tuple[NDArray[np.int8], NDArray[np.int8], NDArray[np.int8]] | None,
]

@final
class Block: ...

@final
class StepBuffers: ...

@final
class VecEnvCore:
    def __new__(
        cls,
        size: SupportsIndex,
        rules: Rules | str,
        seed: SupportsIndex | None,
        bidding: bool,
        reward: str,
        features: str | None,
        skip_forced: bool,
        opponents: Mapping[int, str] | None,
        threads: SupportsIndex,
    ) -> Self: ...
    @property
    def size(self) -> int: ...
    @property
    def action_count(self) -> int: ...
    def reset(self, seed: SupportsIndex | None, deals: NDArray[np.uint8] | None) -> _Fields: ...
    def step(self, actions: NDArray[np.int32]) -> _Fields: ...
    def mask(self, out: NDArray[np.uint8]) -> None: ...
    def cards(self, played: bool) -> NDArray[np.uint8]: ...
    def kitty(self) -> NDArray[np.uint8]: ...
    def history(self) -> tuple[NDArray[np.int32], NDArray[np.int64]]: ...
    def game(self, index: SupportsIndex) -> Game: ...

def encode(views: tuple[View, ...], features: str | None) -> _Fields: ...
