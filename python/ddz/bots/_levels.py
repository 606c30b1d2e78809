"""Opponents for a person, from a beginner to the search bot's full strength."""

from ddz.bots._bot import MadeBot
from ddz.bots._search import SearchBot
from ddz_core.game.bid import Bid
from ddz_core.game.game import View
from ddz_core.plays.play import Play

LEVELS = tuple(f"level{level}" for level in range(1, 6))


class LevelBot(MadeBot):
    def __init__(self, name: str, seed: int | None = None) -> None:
        super().__init__(seed)
        self.name = name
        self._bot = SearchBot(self.seed, effort=6 ** (1 + LEVELS.index(name)), objective="score")

    def act(self, view: View) -> Play | Bid:
        return self._bot.act(view)

    def values(self, view: View) -> dict[Play | Bid, float]:
        return self._bot.values(view)
