import numpy as np
from numpy.typing import NDArray

from ddz_core.bots.networks import Networks
from ddz_core.game.game import View

def fill_hands(out: NDArray[np.uint8], networks: Networks, view: View, seed: int) -> None: ...
