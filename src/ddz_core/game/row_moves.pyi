import numpy as np
from numpy.typing import NDArray

from ddz_core.game.position_rows import PositionRows

def rows_after(
    rows: PositionRows, lasts: NDArray[np.int32], parents: NDArray[np.int64], moves: NDArray[np.int32], players: int
) -> tuple[NDArray[np.uint8], NDArray[np.int8], NDArray[np.int8], NDArray[np.int32], NDArray[np.int8]]: ...
