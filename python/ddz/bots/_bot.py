"""What all our bots have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from ddz_core.base.codecs import reduced
from ddz_core.bots.root_moves import checked_seed
from ddz_core.game.bid import Bid
from ddz_core.game.game import View
from ddz_core.plays.play import Play


class Bot(ABC):
    """What `make` returns. It keeps nothing between calls: its seed and a view fix its move."""

    __module__ = "ddz.bots"

    name: str

    def __init__(self, seed: int | None = None) -> None:
        self._seed = checked_seed(seed)

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def effort(self) -> int | None:
        """None for a bot that takes none."""
        return None

    @abstractmethod
    def act(self, view: View) -> Play | Bid:
        """Its move, from the view of the seat to move."""

    @abstractmethod
    def values(self, view: View) -> dict[Play | Bid, float]:
        """Every legal move with its value, best first. The first is what `act` gives."""


class MadeBot(Bot):
    """One of ours, which `make` can rebuild."""

    @property
    def spec(self) -> str:
        """The name, with the settings, from which `make` builds a bot like it."""
        return self.name

    def __repr__(self) -> str:
        effort = "" if self.effort is None else f", effort={self.effort}"
        return f'ddz.bots.make("{self.name}", seed={self.seed}{effort})'

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return reduced("Bot", self.name, self.seed, self.effort)
