"""The deals of a match: from its seed, or given."""

from collections.abc import Iterable, Iterator

from ddz._formats.rows import Row
from ddz._players.seeds import deal_seed
from ddz.arena._matches import Match
from ddz.arena._outcomes import Deal
from ddz.arena._reasons import ArenaReason
from ddz.arena._saved_games import rewound
from ddz_core.base.arguments import wrong_type
from ddz_core.base.errors import ArgumentError, DdzError
from ddz_core.base.reasons import Subject
from ddz_core.game.game import Game

DEFAULT_DEALS = 1000
DEFAULT_SPRT_DEALS = 100_000
MOST_DEALS = 10**9  # of a call, which keeps arrays


def default_count(has_sprt: bool) -> int:
    return DEFAULT_SPRT_DEALS if has_sprt else DEFAULT_DEALS


def seeded_deals(seed: int, count: int) -> Iterator[Deal]:
    return (Deal(number, deal_seed(seed, number)) for number in range(count))


def deals_of_rows(rows: Iterable[Row], seed: int) -> Iterator[Deal]:
    """A file that the arena saved has each deal several times in a row, and gives it once."""
    number, previous = 0, None
    for row in rows:
        arena = row.values.get("arena")
        saved_seed = arena.get("seed") if isinstance(arena, dict) else None
        if saved_seed is None or saved_seed != previous:
            yield Deal(number, deal_seed(seed, number), row=row)
            number += 1
        previous = saved_seed


def given_deals(games: Iterable[object], seed: int, match: Match) -> Iterator[Deal]:
    for number, game in enumerate(games):
        if not isinstance(game, Game):
            raise wrong_type(Subject.ITEM(argument="deals", index=number), ArenaReason.WANTED_GAME, game)
        try:
            _check(game, match)
        except DdzError as error:
            raise error.within(ArenaReason.IN_DEAL, deal=number + 1) from None
        yield Deal(number, deal_seed(seed, number), game.copy())


def _check(game: Game, match: Match) -> None:
    if game.rules != match.rules:
        raise ArgumentError(ArenaReason.OTHER_RULES(theirs=game.rules, rules=match.rules))
    if any(rewound(game)[1]):
        raise ArgumentError(ArenaReason.GAME_BEGUN())
    if match.bidding != (game.landlord is None):
        raise ArgumentError(ArenaReason.HAS_LANDLORD() if match.bidding else ArenaReason.NO_LANDLORD())
