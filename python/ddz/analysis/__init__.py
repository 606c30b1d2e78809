"""Explanations of moves, advice, reviews of games, and strategy trees. Each call is also a name of `ddz`."""

from ddz.analysis._advise import AdvisedMove, GameAdvice, HiddenHand, advise
from ddz.analysis._explain import Explanation, explain
from ddz.analysis._review import Review, ReviewedMove, review
from ddz.analysis._strategy import Branch, Strategy, strategy

__all__ = [
    "AdvisedMove",
    "Branch",
    "Explanation",
    "GameAdvice",
    "HiddenHand",
    "Review",
    "ReviewedMove",
    "Strategy",
    "advise",
    "explain",
    "review",
    "strategy",
]
