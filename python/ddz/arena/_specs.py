"""`BotSpec`, and the checks on what describes a match."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from math import inf
from numbers import Real

from ddz._formats.reprs import Value
from ddz._players.entrants import KINDS, Entrant, Kind
from ddz.arena._matches import Match
from ddz.arena._reasons import ArenaReason
from ddz_core.base.arguments import choice, flag, wrong_type
from ddz_core.base.errors import ArgumentError
from ddz_core.base.reasons import Wanted
from ddz_core.plays.rules import Rules


@dataclass(frozen=True, repr=False)
class BotSpec(Value):
    """A bot with its kind, and the name that results give it.

    `bot` is a name as on the command line, or an object of one of these kinds. Where a function may stand, so may an
    object with such a method `act`.

    "function": from a View to a move. An object that comes without a kind is this.
    "factory": from a seed to such a function. It is called for each seat of each game.
    "douzero": from DouZero's InfoSet to a list of its cards; or a mapping from its three positions to such agents.
    "douzero_factory": from a position to such an agent. It is called for each seat of each game.
    "policy": from a Step of many games to an action id for each. `features` is that of `ddz.encode`.
    """

    __module__ = "ddz.arena"

    bot: object
    _: KW_ONLY
    kind: Kind | None = None
    name: str | None = None
    features: str | None = "douzero"

    def __post_init__(self) -> None:
        from ddz._vecenv import encode  # here, since it loads NumPy

        if self.kind is not None:
            choice(self.kind, "kind", KINDS)
        if self.name is not None and not isinstance(self.name, str):
            raise wrong_type("name", Wanted.STRING, self.name)
        encode([], features=self.features)  # type: ignore[arg-type]
        _entrant(self)


def _entrant(bot: object) -> Entrant:
    return Entrant(bot.bot, bot.kind, bot.name, bot.features) if isinstance(bot, BotSpec) else Entrant(bot)


def match_of(
    bots: Iterable[object], rules: Rules | str, bidding: bool, move_time_limit: float | None, is_league: bool
) -> Match:
    if isinstance(bots, str | bytes | Mapping) or not isinstance(bots, Iterable):
        raise wrong_type("bots", Wanted.LIST, bots)
    if not isinstance(rules, Rules):
        rules = Rules.named(rules)
    if move_time_limit is not None:
        if isinstance(move_time_limit, bool) or not isinstance(move_time_limit, Real):
            raise wrong_type("move_time_limit", ArenaReason.WANTED_NUMBER, move_time_limit)
        if not move_time_limit > 0:
            raise ArgumentError(ArenaReason.TIME_LIMIT(argument="move_time_limit"))
    seconds = inf if move_time_limit is None or move_time_limit > 1e9 else float(move_time_limit)
    entrants = tuple(map(_entrant, bots))
    for entrant in entrants:
        entrant.check_rules(rules)
    return Match(entrants, rules, flag(bidding, "bidding"), is_league, seconds)
