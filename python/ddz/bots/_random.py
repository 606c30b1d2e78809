"""The bot that makes any legal move, each as likely."""

from ddz.bots._bot import MadeBot
from ddz_core.bots.baselines import random_move, random_values
from ddz_core.game.bid import Bid
from ddz_core.game.game import View
from ddz_core.plays.play import Play


class RandomBot(MadeBot):
    name = "random"

    def act(self, view: View) -> Play | Bid:
        return random_move(view, self._seed)

    def values(self, view: View) -> dict[Play | Bid, float]:
        """1 for the move that it drew, and 0 for the others."""
        return random_values(view, self._seed)
