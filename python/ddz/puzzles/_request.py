"""What puzzles are asked for. A request that plainly can't be met is refused here."""

from dataclasses import dataclass

from ddz.puzzles._errors import GeneratorReason
from ddz.puzzles._grades import TOP_LEVEL
from ddz.puzzles._themes import BY_NAME, THEMES
from ddz_core.base.arguments import choice, flag, integer, wrong_type
from ddz_core.base.errors import ArgumentError, Wanted
from ddz_core.plays.rules import Rules

FEWEST_CARDS, MOST_CARDS = 2, 20


@dataclass(frozen=True)
class Request:
    cards: int
    players: int
    level: int | None
    rules: Rules
    theme: str | None
    any_rules: bool
    seed: int


def checked_request(
    cards: int, players: int, level: int | None, rules: Rules | str, theme: str | None, any_rules: bool, seed: int
) -> Request:
    if not isinstance(rules, Rules | str):
        raise wrong_type("rules", Wanted.RULES, rules)
    request = Request(
        integer(cards, "cards", FEWEST_CARDS, MOST_CARDS),
        integer(players, "players", 2, 3),
        None if level is None else integer(level, "level", 1, TOP_LEVEL),
        Rules.named(rules) if isinstance(rules, str) else rules,
        None if theme is None else THEMES[choice(theme, "theme", THEMES)],
        flag(any_rules, "any_rules"),
        integer(seed, "seed", 0, 2**64 - 1),
    )
    if request.theme is not None:
        _check_theme(request, request.theme)
    return request


def _check_theme(request: Request, name: str) -> None:
    theme = BY_NAME[name]
    if theme.needs_partner and request.players == 2:
        raise ArgumentError(GeneratorReason.THEME_NEEDS_PARTNER(theme=name))
    if theme.kind in request.rules.banned:
        raise ArgumentError(GeneratorReason.THEME_BANNED(theme=name, kind=theme.kind))
    if theme.holdings and request.cards <= (size := len(theme.holdings[0])):  # that hand would just go out
        raise ArgumentError(GeneratorReason.THEME_NEEDS_CARDS(theme=name, argument="cards", least=size + 1))
