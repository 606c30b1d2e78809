"""The weights file of the bot's networks."""

import os
from functools import cache

from ddz._formats.weights import PATH as EVALUATOR_PATH
from ddz._formats.weights import Layout
from ddz_core.bots.networks import ARCHITECTURE, WEIGHT_BYTES, Networks

PATH = os.path.join(os.path.dirname(EVALUATOR_PATH), "bot.bin")
LAYOUT = Layout(ARCHITECTURE, WEIGHT_BYTES)


@cache
def shipped_networks() -> Networks:
    return Networks(LAYOUT.read(PATH))
