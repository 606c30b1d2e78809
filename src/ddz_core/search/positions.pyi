import numpy as np
from numpy.typing import NDArray

from ddz_core.position import Position
from ddz_core.rules import Rules

def positions_of(
    counts: NDArray[np.uint8], fields: NDArray[np.int32], first: int, rules: Rules | str
) -> list[Position]: ...
