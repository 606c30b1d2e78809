"""The bot that samples the hidden hands and searches."""

from collections.abc import Callable

from ddz._formats.weights import shipped_weights
from ddz.bots._bot import MadeBot
from ddz.bots._forecast import Forecast
from ddz_core.base.arguments import choice, integer
from ddz_core.base.codecs import reduced
from ddz_core.bots.search import search_values
from ddz_core.game.bid import Bid
from ddz_core.game.game import View
from ddz_core.plays.play import Play

DEFAULT_EFFORT = 8000
MOST_EFFORT = 10**9
OBJECTIVES = ("win", "score")


class SearchBot(MadeBot):
    """What `make("search")` returns.

    `effort` is about how many positions it looks at for a move. It plays its cards for the `objective`, "win" or
    "score", and always bids for the score.
    """

    __module__ = "ddz.bots"

    name = "search"

    def __init__(self, seed: int | None = None, *, effort: int = DEFAULT_EFFORT, objective: str = "win") -> None:
        super().__init__(seed)
        self._effort = integer(effort, "effort", 1, MOST_EFFORT)
        self._for_score = bool(choice(objective, "objective", OBJECTIVES))

    @property
    def effort(self) -> int:
        return self._effort

    @property
    def objective(self) -> str:
        return OBJECTIVES[self._for_score]

    @property
    def spec(self) -> str:
        return f"{self.name}:{self.effort}" + "+score" * self._for_score

    def act(self, view: View) -> Play | Bid:
        return next(iter(search_values(shipped_weights(), view, self._seed, self._effort, True)))

    def values(self, view: View) -> dict[Play | Bid, float]:
        """The `chance` of each forecast; but its `points` for the objective "score", and before the first lead."""
        forecasts = self.forecasts(view)
        in_points = self._for_score or view.phase != "playing"
        return {each.move: each.points if in_points else each.chance for each in forecasts}

    def forecasts(self, view: View) -> tuple[Forecast, ...]:
        """One for every legal move, best first."""
        values = search_values(shipped_weights(), view, self._seed, self._effort, False)
        if view.phase != "playing":
            return tuple(Forecast(move=m, chance=min(max(0.5 + v / 12, 0), 1), points=v) for m, v in values.items())
        stakes = view.bid * (1 + (view.seat == view.landlord))
        return tuple(Forecast(move=m, chance=v, points=(2 * v - 1) * stakes) for m, v in values.items())

    def __repr__(self) -> str:
        return super().__repr__()[:-1] + ', objective="score"' * self._for_score + ")"

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        if not self._for_score:
            return super().__reduce__()
        return reduced("Bot", self.name, self.seed, self.effort, self.objective, version=2)
