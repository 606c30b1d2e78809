from typing import Self, final

SHAPES: tuple[tuple[int, int], ...]
WEIGHT_BYTES: int
ARCHITECTURE: tuple[int, ...]

@final
class Networks:
    def __new__(cls, numbers: bytes) -> Self: ...
