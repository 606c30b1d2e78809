"""What the search bot expects of a move."""

from dataclasses import dataclass

from ddz._formats.reprs import Value
from ddz_core.game.bid import Bid
from ddz_core.plays.play import Play


@dataclass(frozen=True, kw_only=True, repr=False)
class Forecast(Value):
    """After `move`, the seat's side wins with this `chance`, and the seat scores so many `points` on average."""

    __module__ = "ddz.bots"

    move: Play | Bid
    chance: float
    points: float
