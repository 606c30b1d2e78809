"""Reviews of games, and strategy trees. The two calls are also `ddz.review` and `ddz.strategy`."""

from ddz.analysis._explain import Explanation, explain
from ddz.analysis._review import Review, ReviewedMove, review
from ddz.analysis._strategy import Branch, Strategy, strategy

__all__ = ["Branch", "Explanation", "Review", "ReviewedMove", "Strategy", "explain", "review", "strategy"]
