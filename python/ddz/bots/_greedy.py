"""The rule bot. It has no use for its seed."""

from ddz.bots._bot import MadeBot
from ddz_core.bots.baselines import greedy_move, greedy_values
from ddz_core.game.bid import Bid
from ddz_core.game.game import View
from ddz_core.plays.play import Play


class GreedyBot(MadeBot):
    name = "greedy"

    def act(self, view: View) -> Play | Bid:
        return greedy_move(view)

    def values(self, view: View) -> dict[Play | Bid, float]:
        """Scores that only rank the moves of one view. A pass scores 0."""
        return greedy_values(view)
