"""Explanations of moves, advice, reviews of games, and strategy trees. Each call is also a name of `ddz`."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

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

# These load on first use: every command imports this package, and few need them.
_LAZY_NAMES = {
    **dict.fromkeys(("AdvisedMove", "GameAdvice", "HiddenHand", "advise"), "_advise"),
    **dict.fromkeys(("Explanation", "explain"), "_explain"),
}

if TYPE_CHECKING:
    from ddz.analysis._advise import AdvisedMove, GameAdvice, HiddenHand, advise
    from ddz.analysis._explain import Explanation, explain
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY_NAMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(_import_module(f"{__name__}.{_LAZY_NAMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, *(name for name in globals() if name.startswith("__"))]
