"""The ideas that players know by name. Each is a fact about a puzzle's first move."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from ddz._solver.search import Search
from ddz.puzzles._turns import wins_with
from ddz_core.base.enums import LETTERS, Kind
from ddz_core.game.position import Position
from ddz_core.plays.hand import Hand
from ddz_core.plays.legal import legal_moves
from ddz_core.plays.play import PASS, Play
from ddz_core.plays.rules import Rules


class Theme(NamedTuple):
    fits: Callable[[Position, Play], bool]  # all that can be told without a search
    kind: Kind | None = None  # that the mover holds and breaks up
    holdings: tuple[str, ...] = ()  # the shortest plays of that kind
    replies: float = 0  # the share of deals that get a foe's play to beat
    needs_partner: bool = False  # who is next, and whose pass would lose

    def is_shown(self, search: Search, position: Position, winning_move: Play) -> bool:
        return self.fits(position, winning_move) and not (
            self.needs_partner and wins_with(search, position.after(winning_move), PASS)
        )


@lru_cache(maxsize=64)
def _held(hand: Hand, kind: Kind, rules: Rules) -> list[Hand]:
    return [play.cards for play in legal_moves(hand, rules=rules) if play.kind == kind]


def _takes_part_of_a_bomb(position: Position, move: Play) -> bool:
    bombs, played = _held(position.hands[position.turn], Kind.BOMB, position.rules), move.cards
    return any(bomb not in played and not set(bomb).isdisjoint(played) for bomb in bombs)


def _leaves_no_straight(position: Position, move: Play) -> bool:
    held, played = _held(position.hands[position.turn], Kind.STRAIGHT, position.rules), move.cards
    rest = position.hands[position.turn] - played
    return bool(held) and not any(straight in rest or straight in played for straight in held)


def _passes_on_a_foe(position: Position, move: Play) -> bool:
    if move != PASS or position.last_by is None:
        return False
    return not position.same_side(position.turn, position.last_by) and len(position.legal_moves()) > 1


def _leads_to_the_partner(position: Position, move: Play) -> bool:
    after = position.after(move)
    return position.last is None and not after.is_over and position.same_side(position.turn, after.turn)


BY_NAME = {
    "break_bomb": Theme(_takes_part_of_a_bomb, Kind.BOMB, tuple(4 * letter for letter in LETTERS[:13]), replies=0.5),
    "break_straight": Theme(_leaves_no_straight, Kind.STRAIGHT, tuple(LETTERS[low : low + 5] for low in range(8))),
    "pass": Theme(_passes_on_a_foe, replies=1),
    "feed_partner": Theme(_leads_to_the_partner, needs_partner=True),
}
THEMES = tuple(BY_NAME)
