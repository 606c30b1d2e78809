from typing import SupportsIndex

from ddz_core.game.bid import Bid
from ddz_core.plays.hand import _Cards
from ddz_core.plays.play import Play
from ddz_core.plays.rules import Rules

def action_id(play: _Cards | Bid, rules: Rules | str) -> int: ...
def decode_action(action: SupportsIndex, rules: Rules | str) -> Play | Bid: ...
