from collections.abc import Collection

from ddz_core.bots.networks import Networks
from ddz_core.eval.weights import Weights
from ddz_core.game.bid import Bid
from ddz_core.game.game import View
from ddz_core.plays.play import Play

def costly_bombs(weights: Weights, networks: Networks, view: View, seed: int, effort: int) -> list[Play]: ...
def search_move(
    weights: Weights, networks: Networks, view: View, seed: int, effort: int, for_score: bool
) -> Play | Bid: ...
def search_forecasts(
    weights: Weights,
    networks: Networks,
    view: View,
    seed: int,
    effort: int,
    for_score: bool,
    sure: Collection[Play | Bid] = ...,
) -> list[tuple[Play | Bid, float, float]]: ...
