from typing import Self, final

import numpy as np
from numpy.typing import NDArray

@final
class RowStore:
    def __new__(cls, size: int, widths: tuple[int, ...]) -> Self: ...
    def __len__(self) -> int: ...
    def reserve(self) -> None: ...
    def add(
        self,
        columns: list[NDArray[np.uint8]],
        seats: NDArray[np.int8],
        done: NDArray[np.uint8],
        thrown_in: NDArray[np.uint8],
        rewards: NDArray[np.float32],
    ) -> None: ...
    def drop_unfinished(self) -> None: ...
    def take(self) -> tuple[list[NDArray[np.uint8]], NDArray[np.float32], NDArray[np.int64]]: ...
