"""What a choice cost, by the search bot's forecasts from the seat that made it.

The forecasts are means over sampled deals, so they are noisy. A choice is marked only if a second look, on fresh deals,
finds the same move better. The seeds are fixed, so a choice always gets the same verdict.
"""

from enum import StrEnum
from typing import NamedTuple

from ddz.analysis._advise import search_bot
from ddz.analysis._ideas import ideas_for_better
from ddz_core.base.enums import Phase
from ddz_core.base.errors import Message
from ddz_core.game.bid import Bid
from ddz_core.game.game import View
from ddz_core.plays.play import Play


class Judgement(StrEnum):
    """How much a marked choice cost, from the least to the most."""

    __module__ = "ddz.analysis"

    INACCURACY = "inaccuracy"
    ERROR = "error"
    BLUNDER = "blunder"

    def __repr__(self) -> str:
        return f"ddz.analysis.Judgement.{self.name}"


# The least that each judgement costs: a play in the chance to win, and a bid or a double in stakes.
_CHANCES = {Judgement.BLUNDER: 0.2, Judgement.ERROR: 0.1, Judgement.INACCURACY: 0.02}
_POINTS = {Judgement.BLUNDER: 2.0, Judgement.ERROR: 1.0, Judgement.INACCURACY: 0.5}
_SHARE_OF_SLIM_CHANCE, _LEAST_CHANCE = 0.15, 0.01

_FIRST_SEED, _SECOND_SEED = 0, 1
_FIRST_EFFORT, _SECOND_EFFORT = 32_000, 64_000
_HALF_ACCURACY = 0.1  # the mean chance lost at which the accuracy is 50


class Verdict(NamedTuple):
    """The values are chances for a play, and points for a bid. `best` may be the move that was played."""

    played_value: float
    best: Play | Bid
    best_value: float
    judgement: Judgement | None = None
    is_close: bool = False
    ideas: tuple[Message, ...] = ()  # for a play that is marked or close

    @property
    def lost(self) -> float:
        return max(self.best_value - self.played_value, 0.0)

    @property
    def is_doubted(self) -> bool:
        return self.judgement is not None or self.is_close


class _Look(NamedTuple):
    """Two moves on the same deals."""

    played: float
    preferred: float
    gains_points: bool

    @property
    def lost(self) -> float:
        return max(self.preferred - self.played, 0.0)


def judged(view: View, move: Play | Bid) -> Verdict:
    """A judgement needs its cost on average, and half of it in each look.

    A play that risks the game for more points, as a bomb may, is at most close.
    """
    is_play = view.phase == Phase.PLAYING

    def look(seed: int, effort: int, preferred: Play | Bid | None) -> tuple[Play | Bid, _Look]:
        forecasts = {each.move: each for each in search_bot(seed, effort).forecasts(view)}
        played, best = forecasts[move], forecasts[next(iter(forecasts)) if preferred is None else preferred]
        values = (played.chance, best.chance) if is_play else (played.points, best.points)
        return best.move, _Look(*values, gains_points=played.points > best.points)

    preferred, first = look(_FIRST_SEED, _FIRST_EFFORT, None)
    costs = _costs_of_plays(first.preferred) if is_play else _costs_of_bids(view)
    if first.lost < costs[Judgement.INACCURACY] / 2:
        return Verdict(first.played, preferred, first.preferred)
    _, second = look(_SECOND_SEED, _SECOND_EFFORT, preferred)
    found = Verdict((first.played + second.played) / 2, preferred, (first.preferred + second.preferred) / 2)
    borne_out = 0 if first.gains_points and second.gains_points else min(found.lost, 2 * first.lost, 2 * second.lost)
    judgement = next((judgement for judgement, cost in costs.items() if borne_out >= cost), None)
    found = found._replace(judgement=judgement, is_close=not judgement and first.lost >= costs[Judgement.INACCURACY])
    if found.is_doubted and is_play and isinstance(move, Play) and isinstance(preferred, Play):
        return found._replace(ideas=ideas_for_better(view, move, preferred))
    return found


def _costs_of_plays(best_chance: float) -> dict[Judgement, float]:
    """In a game that is nearly lost, a small chance is much of what is left."""
    inaccuracy = min(_CHANCES[Judgement.INACCURACY], max(_SHARE_OF_SLIM_CHANCE * best_chance, _LEAST_CHANCE))
    return _CHANCES | {Judgement.INACCURACY: inaccuracy}


def _costs_of_bids(view: View) -> dict[Judgement, float]:
    return {judgement: stakes * max(view.stake, 1) for judgement, stakes in _POINTS.items()}


def accuracy_of(chance_lost: float, choices: int) -> float | None:
    """From 0 to 100, for so many choices of play that lost so much together."""
    return 100 / (1 + chance_lost / choices / _HALF_ACCURACY) if choices else None
