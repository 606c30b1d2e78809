"""Our bots, and `make`, which builds one from its name."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple, overload

from ddz._storage.values import Value
from ddz.bots._errors import MakeReason
from ddz_core.base.arguments import choice, integer
from ddz_core.base.enums import BOMBS, Rank
from ddz_core.base.errors import ArgumentError
from ddz_core.base.pickling import reduced
from ddz_core.bots.baselines import greedy_move, greedy_values, random_move, random_values
from ddz_core.bots.levels import level_values
from ddz_core.bots.root_moves import checked_seed
from ddz_core.bots.search import costly_bombs, search_forecasts, search_move
from ddz_core.bots.weights_file import shipped_networks
from ddz_core.eval.weights_file import shipped_weights
from ddz_core.game.bid import Bid
from ddz_core.game.game import View
from ddz_core.plays.play import Play


class Bot(ABC):
    """What `make` returns. It keeps nothing between calls: its seed and a view fix its move."""

    __module__ = "ddz.bots"

    name: str

    def __init__(self, seed: int | None = None) -> None:
        self._seed = checked_seed(seed)

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def effort(self) -> int | None:
        """None for a bot that takes none."""
        return None

    @abstractmethod
    def act(self, view: View) -> Play | Bid:
        """Its move, from the view of the seat to move."""

    @abstractmethod
    def values(self, view: View) -> dict[Play | Bid, float]:
        """Every legal move with its value, best first. The first is what `act` gives."""


class MadeBot(Bot):
    """One of ours, which `make` can rebuild."""

    @property
    def spec(self) -> str:
        """The name, with the settings, from which `make` builds a bot like it."""
        return self.name

    def __repr__(self) -> str:
        effort = "" if self.effort is None else f", effort={self.effort}"
        return f'ddz.bots.make("{self.name}", seed={self.seed}{effort})'

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return reduced("Bot", self.name, self.seed, self.effort)


class RandomBot(MadeBot):
    """It makes any legal move, each as likely."""

    name = "random"

    def act(self, view: View) -> Play | Bid:
        return random_move(view, self._seed)

    def values(self, view: View) -> dict[Play | Bid, float]:
        """1 for the move that it drew, and 0 for the others."""
        return random_values(view, self._seed)


class GreedyBot(MadeBot):
    """The rule bot. It has no use for its seed."""

    name = "greedy"

    def act(self, view: View) -> Play | Bid:
        return greedy_move(view)

    def values(self, view: View) -> dict[Play | Bid, float]:
        """Scores that only rank the moves of one view. A pass scores 0."""
        return greedy_values(view)


@dataclass(frozen=True, kw_only=True, repr=False)
class Forecast(Value):
    """After `move`, the seat's side wins with this `chance`, and the seat scores so many `points` on average."""

    __module__ = "ddz.bots"

    move: Play | Bid
    chance: float
    points: float


DEFAULT_EFFORT = 32_000
MOST_EFFORT = 10**9
OBJECTIVES = ("win", "score")


class SearchBot(MadeBot):
    """What `make("search")` returns.

    `effort` is about how many positions it looks at for a move. It plays its cards for the `objective`, "win" or
    "score", and always bids for the score. For the score, it checks a bold move against the safest that it has tried,
    which takes more positions, and never bombs its partner at a cost of 5 points of its chance.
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
        return self._forecasts(view, ())

    def _forecasts(self, view: View, sure: Collection[Play | Bid]) -> tuple[Forecast, ...]:
        """`sure` has moves that are known to be sure wins."""
        networks = shipped_weights(), shipped_networks()
        rows = search_forecasts(*networks, view, self._seed, self._effort, self._for_score, sure)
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
    """An opponent for a person, below the top level."""

    def __init__(self, name: str, seed: int | None = None) -> None:
        super().__init__(seed)
        self.name = name
        self._faults = _FAULTS[name]

    def act(self, view: View) -> Play | Bid:
        return next(iter(self.values(view)))

    def values(self, view: View) -> dict[Play | Bid, float]:
        """Scores that only rank the moves of one view."""
        values = level_values(shipped_networks(), view, self._seed, *self._faults)
        best = next(iter(values))
        if isinstance(best, Play) and best.kind in BOMBS and view.landlord not in (view.seat, view.last_by):
            worst = min(values.values())
            for bomb in costly_bombs(shipped_weights(), shipped_networks(), view, self._seed, DEFAULT_EFFORT):
                del values[bomb]
                values[bomb] = worst
        return values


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


_WITH_SETTINGS = re.compile(r"(\w+)(?::(\d[\d_,]{0,20})?)?(?:\+(\w+))?")


class Spec(NamedTuple):
    """A bot's name with its settings, as in `search:1000+score`."""

    name: str
    effort: int | None = None
    objective: str | None = None


def read_spec(text: str) -> Spec:
    found = _WITH_SETTINGS.fullmatch(text)
    if found is None:
        return Spec(text)
    return Spec(found[1], int(re.sub("[_,]", "", found[2])) if found[2] else None, found[3])


NAMES = (RandomBot.name, GreedyBot.name, SearchBot.name)


@overload
def make(
    name: Literal["search"], seed: int | None = None, *, effort: int | None = None, objective: str | None = None
) -> SearchBot: ...
@overload
def make(name: Literal["level5"], seed: int | None = None) -> TopLevelBot: ...
@overload
def make(name: str, seed: int | None = None, *, effort: int | None = None, objective: str | None = None) -> Bot: ...
def make(name: str, seed: int | None = None, *, effort: int | None = None, objective: str | None = None) -> Bot:
    """The bot of that name, one of `NAMES` or `LEVELS`. Without a `seed` it draws one.

    The options are those of `SearchBot`, and only "search" takes them. The name may have them, as in "search:1000",
    "search+score" or "search:1000+score".
    """
    if isinstance(name, str):
        spec = read_spec(name)
        if spec.effort is not None and effort is not None:
            raise ArgumentError(MakeReason.TWO_EFFORTS(name=name))
        if spec.objective is not None and objective is not None:
            raise ArgumentError(MakeReason.TWO_OBJECTIVES(name=name))
        name = spec.name
        effort, objective = effort if spec.effort is None else spec.effort, spec.objective or objective
    choice(name, "a bot's name", NAMES + LEVELS)
    if name == SearchBot.name:
        effort, objective = DEFAULT_EFFORT if effort is None else effort, "win" if objective is None else objective
        return SearchBot(seed, effort=effort, objective=objective)
    if effort is not None:
        raise ArgumentError(MakeReason.TAKES_NO_EFFORT(name=name))
    if objective is not None:
        raise ArgumentError(MakeReason.TAKES_NO_OBJECTIVE(name=name))
    if name == TopLevelBot.name:
        return TopLevelBot(seed)
    if name in LEVELS:
        return LevelBot(name, seed)
    return RandomBot(seed) if name == RandomBot.name else GreedyBot(seed)
