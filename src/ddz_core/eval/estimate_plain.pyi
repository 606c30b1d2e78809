from ddz_core.eval.weights import Weights
from ddz_core.game.position import Position

def estimate(weights: Weights, positions: list[Position], shortcuts: int = ...) -> list[float]: ...
