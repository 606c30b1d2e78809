from typing import Self, final

WEIGHT_BYTES: int
ARCHITECTURE: tuple[int, ...]

@final
class Weights:
    def __new__(cls, numbers: bytes) -> Self: ...
