"""What `View.sample_hands` calls, since the core can't read the weights itself."""

import numpy as np
from numpy.typing import NDArray

from ddz._formats.bot_weights import shipped_networks
from ddz_core.base.arguments import integer
from ddz_core.bots.beliefs import fill_hands
from ddz_core.game.game import View

MOST_DEALS = 10**7


def sample_hands(view: View, count: int, seed: int) -> NDArray[np.uint8]:
    hands = np.empty((integer(count, "count", 0, MOST_DEALS), 3, 15), np.uint8)
    fill_hands(hands, shipped_networks(), view, seed)
    return hands
