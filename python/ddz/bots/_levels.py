"""Opponents for a person, from a beginner to the search bot's full strength."""

from typing import NamedTuple

from ddz._formats.bot_weights import shipped_networks
from ddz.bots._bot import MadeBot
from ddz.bots._forecast import Forecast
from ddz.bots._search import SearchBot
from ddz_core.base.enums import Rank
from ddz_core.bots.levels import level_values
from ddz_core.game.bid import Bid
from ddz_core.game.game import View
from ddz_core.plays.play import Play


class Faults(NamedTuple):
    """As `level_values` takes them."""

    remembered: int
    error: int
    haste: int


_FAULTS = {
    "level1": Faults(remembered=len(Rank), error=450, haste=150),
    "level2": Faults(remembered=Rank.TWO, error=150, haste=80),
    "level3": Faults(remembered=Rank.THREE, error=150, haste=60),
    "level4": Faults(remembered=Rank.THREE, error=30, haste=0),
}


class LevelBot(MadeBot):
    """One below the top level."""

    def __init__(self, name: str, seed: int | None = None) -> None:
        super().__init__(seed)
        self.name = name
        self._faults = _FAULTS[name]

    def act(self, view: View) -> Play | Bid:
        return next(iter(self.values(view)))

    def values(self, view: View) -> dict[Play | Bid, float]:
        """Scores that only rank the moves of one view."""
        return level_values(shipped_networks(), view, self._seed, *self._faults)


class TopLevelBot(MadeBot):
    """The search bot at its default effort, playing for the score."""

    name = "level5"

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        self._search = SearchBot(self.seed, objective="score")

    def act(self, view: View) -> Play | Bid:
        return self._search.act(view)

    def values(self, view: View) -> dict[Play | Bid, float]:
        """The `points` of each forecast."""
        return self._search.values(view)

    def forecasts(self, view: View) -> tuple[Forecast, ...]:
        """One for every legal move, best first."""
        return self._search.forecasts(view)


LEVELS = (*_FAULTS, TopLevelBot.name)
