from typing import Self, final

SHAPES: tuple[tuple[int, int], ...]
LAYERS: tuple[int, int, int]
ONES: tuple[int, int]
FEWEST_BYTES: int
MOST_BYTES: int
ARCHITECTURE: tuple[int, ...]

@final
class Weights:
    def __new__(cls, packed: bytes) -> Self: ...
