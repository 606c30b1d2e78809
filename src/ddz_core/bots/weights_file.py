"""The weights file of the bot's networks."""

import os
from functools import cache

from ddz_core.bots.networks import ARCHITECTURE, MOST_BYTES, Networks
from ddz_core.eval.weights_file import Layout

PATH = os.path.join(os.path.dirname(__file__), "bot.bin")
LAYOUT = Layout(ARCHITECTURE, MOST_BYTES)


@cache
def shipped_networks() -> Networks:
    return Networks(LAYOUT.read(PATH))
