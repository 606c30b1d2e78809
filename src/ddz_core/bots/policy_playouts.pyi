import numpy as np
from numpy.typing import NDArray

from ddz_core.bots.networks import Networks
from ddz_core.game.position_rows import PositionRows

def play_rows(
    networks: Networks,
    rows: PositionRows,
    winners: NDArray[np.int8],
    doublings: NDArray[np.int32],
    lengths: NDArray[np.int32],
    first: int,
    end: int,
) -> None: ...
