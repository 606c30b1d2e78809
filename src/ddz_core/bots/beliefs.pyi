import numpy as np
from numpy.typing import NDArray

from ddz_core.bots.networks import Networks
from ddz_core.game.game import View

MOST_DEALS: int

def sample_hands(view: View, count: int, seed: int) -> NDArray[np.uint8]: ...
def fill_hands(out: NDArray[np.uint8], networks: Networks, view: View, seed: int) -> None: ...
