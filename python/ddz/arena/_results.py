"""What a match gives. The fields have the names of `ddz arena --json`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from ddz._storage.migrations import Stored
from ddz._storage.rule_names import preset_and_switches
from ddz._storage.values import Value
from ddz.arena._exports import ratings_figure
from ddz_core.base.enums import Kind
from ddz_core.plays.rules import Rules

if TYPE_CHECKING:
    import numpy as np
    from matplotlib.figure import Figure
    from numpy.typing import NDArray


@dataclass(frozen=True, repr=False)
class Interval(Value):
    """A mean, with its 95% confidence interval, which needs 10 deals."""

    __module__ = "ddz.arena"

    mean: float
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True, repr=False, kw_only=True)
class RoleResult(Value):
    __module__ = "ddz.arena"

    games: int
    wins: Interval
    """The share. Overall it counts settlements with other bots: a landlord has one with each peasant."""
    score: Interval
    """A game, over all the bot's seats in that role."""
    adp: Interval


@dataclass(frozen=True, repr=False, kw_only=True)
class BotResult(Value):
    """A role is None if it never came up."""

    __module__ = "ddz.arena"

    name: str
    moves: int
    seconds_per_move: float = field(compare=False)
    overall: RoleResult | None
    landlord: RoleResult | None
    peasant: RoleResult | None
    elo: Interval | None = None
    """In a league, its rating. The ratings average 0."""
    against: tuple[float | None, ...] | None = None
    """In a league, its share of wins against each bot."""
    stand_in_moves: int = 0
    """Those of its `moves` that `greedy` made for it, as for a Botzone program or in a DouZero agent's bidding."""


@dataclass(frozen=True, repr=False, kw_only=True)
class SprtResult(Value):
    """The test ends when `llr`, the log-likelihood ratio, reaches `lower` or `upper`."""

    __module__ = "ddz.arena"

    elo0: float
    elo1: float
    alpha: float
    beta: float
    llr: float
    lower: float
    upper: float
    accepted: Literal["H0", "H1"] | None
    """H1 if the first bot is the better one, H0 if it isn't, and None if the deals ran out first."""


@dataclass(frozen=True, eq=False, kw_only=True)
class DealResults(Stored):
    """Read-only arrays, for D deals with G games each, and B bots. Bots are known by their place in the list."""

    __module__ = "ddz.arena"

    seed: NDArray[np.uint64]
    """[D]: as a match's seed, it plays that deal first."""
    bots: NDArray[np.int16]
    """[D, G, 3]: the bot in each seat."""
    landlord: NDArray[np.int8]
    """[D, G]: its seat, or -1 where all three passed on given cards."""
    winner: NDArray[np.int8]
    """[D, G]: the seat that went out, or -1."""
    redeals: NDArray[np.int8]
    """[D, G]: how often the cards were thrown in by three passes, and dealt again."""
    scores: NDArray[np.int32]
    """[D, G, 3]: by seat."""
    adp: NDArray[np.int32]
    """[D, G, 3]: by seat."""
    wins: NDArray[np.int32]
    """[D, B]: the settlements with other bots that each won."""
    settlements: NDArray[np.int32]
    """[D, B]: how many it had."""


@dataclass(frozen=True, repr=False, kw_only=True)
class Result(Value):
    """Results are equal if all is but their times and arrays."""

    __module__ = "ddz.arena"

    deals: int
    games: int
    passed_out: int
    """Games on given cards in which all three passed. They count in no figure."""
    redeals: int
    """Deals from a seed that three passes threw in."""
    seed: int
    rules: Rules
    bidding: bool
    bots: tuple[BotResult, ...]
    shown: tuple[tuple[int, int], ...] = ()
    """Each seat that played with an open hand, and its multiplier."""
    sprt: SprtResult | None = None
    per_deal: DealResults | None = field(default=None, compare=False, repr=False)

    @property
    def ban(self) -> tuple[Kind, ...]:
        return self.rules.banned

    @property
    def switches(self) -> dict[str, object]:
        """Those of the rules that aren't as in their preset."""
        return dict(preset_and_switches(self.rules)[1])

    def plot(self) -> Figure:
        """A league's ratings and their intervals, in the order of its bots. It needs Matplotlib."""
        return ratings_figure(self)
