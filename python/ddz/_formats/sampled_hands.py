"""What `View.sample_hands` calls."""

import numpy as np
from numpy.typing import NDArray

from ddz_core.game.game import View


def sample_hands(view: View, count: int, seed: int) -> NDArray[np.uint8]:
    games = (view.sample(seed=(seed + number) % 2**64) for number in range(count))
    return np.array([[hand.counts for hand in game.hands] for game in games], np.uint8).reshape(count, 3, 15)
