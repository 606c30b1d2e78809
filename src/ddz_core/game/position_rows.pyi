from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from ddz_core.plays.rules import Rules

@final
class PositionRows:
    def __new__(cls, counts: NDArray[np.uint8], fields: NDArray[np.int32], rules: Rules | str) -> Self: ...
    @property
    def count(self) -> int: ...
    @property
    def rules(self) -> Rules: ...
