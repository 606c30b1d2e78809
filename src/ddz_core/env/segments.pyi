from typing import Any

import numpy as np
from numpy.typing import NDArray

def choose(
    values: NDArray[np.floating[Any]], offsets: NDArray[np.int64], draws: NDArray[np.float64] | None
) -> NDArray[np.int64]: ...
def places_of(
    actions: NDArray[np.int32], moves: NDArray[np.int32], offsets: NDArray[np.int64]
) -> NDArray[np.int64]: ...
