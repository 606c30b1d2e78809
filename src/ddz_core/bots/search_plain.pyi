from typing import final

from ddz_core.eval.weights import Weights
from ddz_core.game.bid import Bid
from ddz_core.game.game import View
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import Play

@final
class Decision: ...

def search_values(weights: Weights, view: View, seed: int, effort: int, only_best: bool) -> dict[Play | Bid, float]: ...
def sample_deals(view: View, seed: int, count: int) -> list[tuple[Hand, Hand, Hand]]: ...
