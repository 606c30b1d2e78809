from typing import final

from ddz_core.bids import Bid
from ddz_core.game import View
from ddz_core.hand import Hand
from ddz_core.plays import Play
from ddz_core.search.engine import Evaluator

@final
class Decision: ...

def search_values(
    evaluator: Evaluator, view: View, seed: int, effort: int, only_best: bool
) -> dict[Play | Bid, float]: ...
def sample_deals(view: View, seed: int, count: int) -> list[tuple[Hand, Hand, Hand]]: ...
