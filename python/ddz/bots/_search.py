"""The bot that samples the hidden hands and searches."""

from collections.abc import Callable

from ddz._formats.bot_weights import shipped_networks
from ddz._formats.weights import shipped_weights
from ddz.bots._bot import MadeBot
from ddz.bots._forecast import Forecast
from ddz_core.base.arguments import choice, integer
from ddz_core.base.codecs import reduced
from ddz_core.bots.search import search_forecasts, search_move
from ddz_core.game.bid import Bid
from ddz_core.game.game import View
from ddz_core.plays.play import Play

DEFAULT_EFFORT = 32_000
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
        return search_move(shipped_weights(), shipped_networks(), view, self._seed, self._effort, self._for_score)

    def values(self, view: View) -> dict[Play | Bid, float]:
        """The `chance` of each forecast; but its `points` for the objective "score", and before the first lead."""
        return {each.move: self._value_of(each, view) for each in self.forecasts(view)}

    def forecasts(self, view: View) -> tuple[Forecast, ...]:
        """One for every legal move, best first."""
        rows = search_forecasts(shipped_weights(), shipped_networks(), view, self._seed, self._effort, self._for_score)
        best, *others = (Forecast(move=move, chance=chance, points=points) for move, chance, points in rows)
        return best, *sorted(others, key=lambda each: -self._value_of(each, view))

    def _value_of(self, forecast: Forecast, view: View) -> float:
        return forecast.points if self._for_score or view.phase != "playing" else forecast.chance

    def __repr__(self) -> str:
        return super().__repr__()[:-1] + ', objective="score"' * self._for_score + ")"

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        if not self._for_score:
            return super().__reduce__()
        return reduced("Bot", self.name, self.seed, self.effort, self.objective, version=2)
