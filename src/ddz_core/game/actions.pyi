from ddz_core.game.bid import Bid
from ddz_core.plays.hand import _Cards
from ddz_core.plays.rules import Rules

def action_id(play: _Cards | Bid, rules: Rules | str) -> int: ...
