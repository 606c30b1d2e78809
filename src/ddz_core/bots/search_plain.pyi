from typing import final

from ddz_core.game.bid import Bid
from ddz_core.game.game import View
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import Play
from ddz_core.search.engine import Evaluator

@final
class Decision: ...

def search_values(
    evaluator: Evaluator, view: View, seed: int, effort: int, only_best: bool
) -> dict[Play | Bid, float]: ...
def sample_deals(view: View, seed: int, count: int) -> list[tuple[Hand, Hand, Hand]]: ...
