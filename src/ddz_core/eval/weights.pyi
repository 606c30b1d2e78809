from typing import Self, final

WEIGHT_BYTES: int
ARCHITECTURE: tuple[int, ...]
SHORTCUTS: dict[str, int]

@final
class Weights:
    def __new__(cls, numbers: bytes) -> Self: ...
