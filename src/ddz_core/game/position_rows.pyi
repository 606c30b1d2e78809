import numpy as np
from numpy.typing import NDArray

from ddz_core.game.position import Position
from ddz_core.plays.rules import Rules

def positions_of(
    counts: NDArray[np.uint8], fields: NDArray[np.int32], first: int, rules: Rules | str
) -> list[Position]: ...
