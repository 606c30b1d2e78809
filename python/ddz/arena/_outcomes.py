"""A deal, and what is counted of its games."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ddz._formats.rows import Row
from ddz_core.base.errors import DdzError
from ddz_core.game.game import Game

ROLES = ("overall", "landlord", "peasant")

Seating = tuple[int, int, int]  # the bot in each seat
# Of one seat in one game: the bot, its moves, those of them that `greedy` made, and their seconds if they are known.
Effort = tuple[int, int, int, float | None]


class Deal(NamedTuple):
    number: int  # from 0
    seed: int  # for the bots, and without a game for the cards
    game: Game | None = None
    row: Row | None = None  # which `Match.read` turns into a game or an error
    error: DdzError | None = None


class GameOutcome(NamedTuple):
    bots: Seating
    landlord: int  # -1 if all passed
    winner: int
    redeals: int
    scores: tuple[int, int, int]
    adp: tuple[int, int, int]


class Sums(NamedTuple):
    """Over a bot's games in one role, on one deal. Its score is that of all its seats."""

    games: int = 0
    trials: int = 0  # what `wins` is out of: settlements overall, and games in a role
    wins: int = 0
    score: int = 0
    adp: int = 0


class DealOutcome(NamedTuple):
    deal: Deal  # without its game
    games: list[GameOutcome]
    sums: dict[tuple[int, str], Sums]  # by bot and role
    efforts: Sequence[Effort]
    records: str


def outcome_of(
    deal: Deal, games: Iterable[tuple[Seating, Game]], efforts: Sequence[Effort], records: str
) -> DealOutcome:
    outcomes = [
        GameOutcome(seating, _seat(game.landlord), _seat(game.winner), game.redeals, game.scores, game.adp)
        for seating, game in games
    ]
    sums: dict[tuple[int, str], Sums] = {}
    for outcome in outcomes:
        for key, more in _sums(outcome).items():
            sums[key] = Sums(*map(int.__add__, sums[key], more)) if key in sums else more
    return DealOutcome(deal._replace(game=None), outcomes, sums, efforts, records)


def settlements(game: GameOutcome) -> list[tuple[int, int]]:
    """The bot that won and the one that lost, between the landlord and each peasant that is another bot's.

    Counting these, and not seats, gives a side the same weight whether it has one seat or two. So equal bots get
    a share of 0.5, however often the landlord wins.
    """
    if game.landlord < 0:
        return []
    landlord = game.bots[game.landlord]
    has_won = game.winner == game.landlord
    return [(landlord, peasant) if has_won else (peasant, landlord) for peasant in game.bots if peasant != landlord]


@lru_cache(maxsize=4096)  # many games end alike
def _sums(game: GameOutcome) -> dict[tuple[int, str], Sums]:
    if game.landlord < 0:
        return {}
    seats: dict[tuple[int, str], list[int]] = {}
    for seat, bot in enumerate(game.bots):
        for role in ("overall", "landlord" if seat == game.landlord else "peasant"):
            seats.setdefault((bot, role), []).append(seat)
    sums = {}
    for (bot, role), own in seats.items():
        score, adp = sum(game.scores[seat] for seat in own), sum(game.adp[seat] for seat in own)
        won = [pair[0] == bot for pair in settlements(game) if bot in pair] if role == "overall" else [score > 0]
        sums[bot, role] = Sums(1, len(won), sum(won), score, adp)
    return sums


def _seat(seat: int | None) -> int:
    return -1 if seat is None else seat
