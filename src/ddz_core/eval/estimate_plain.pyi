import numpy as np
from numpy.typing import NDArray

from ddz_core.eval.weights import Weights
from ddz_core.game.position import Position
from ddz_core.game.position_rows import PositionRows

def estimate(weights: Weights, positions: list[Position], shortcuts: int = ...) -> list[float]: ...
def estimate_rows(weights: Weights, rows: PositionRows, chances: NDArray[np.float64], first: int, end: int) -> None: ...
