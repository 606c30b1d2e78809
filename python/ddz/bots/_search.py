"""The bot that samples the hidden hands and searches."""

from ddz._formats.weights import shipped_weights
from ddz.bots._bot import MadeBot
from ddz_core.base.arguments import integer
from ddz_core.bots.search import search_values
from ddz_core.game.bid import Bid
from ddz_core.game.game import View
from ddz_core.plays.play import Play

DEFAULT_EFFORT = 8000
MOST_EFFORT = 10**9


class SearchBot(MadeBot):
    name = "search"

    def __init__(self, seed: int | None = None, effort: int = DEFAULT_EFFORT) -> None:
        super().__init__(seed)
        self._effort = integer(effort, "effort", 1, MOST_EFFORT)

    @property
    def effort(self) -> int:
        return self._effort

    def act(self, view: View) -> Play | Bid:
        return next(iter(search_values(shipped_weights(), view, self._seed, self._effort, True)))

    def values(self, view: View) -> dict[Play | Bid, float]:
        """For a play, the chance that the seat's side wins; before the first lead, the score that it expects."""
        return search_values(shipped_weights(), view, self._seed, self._effort, False)
