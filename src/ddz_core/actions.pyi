from ddz_core.bids import Bid
from ddz_core.hand import _Cards
from ddz_core.plays import Play
from ddz_core.rules import Rules

def all_plays(rules: Rules | str) -> tuple[Play, ...]: ...
def action_id(play: _Cards | Bid, rules: Rules | str) -> int: ...
