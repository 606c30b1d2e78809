"""Run-outs: plays that empty a hand without ever giving up the lead, since only the last can be beaten."""

from collections.abc import Callable
from functools import cache

from ddz_core.base.enums import BOMBS
from ddz_core.game.position import Position
from ddz_core.plays.fewest_plays import fewest_plays
from ddz_core.plays.hand import Hand
from ddz_core.plays.legal import legal_moves
from ddz_core.plays.play import PASS, Play
from ddz_core.plays.rules import Rules

_MOST_HANDS = 300  # that one search looks at


def run_out_of(hand: Hand, last: Play | None, rules: Rules, can_be_beaten: Callable[[Play], bool]) -> tuple[Play, ...]:
    """One whose first play beats `last`; empty if none is found."""
    tried: set[Hand] = set()
    can_be_beaten = cache(can_be_beaten)

    def run_from(hand: Hand, last: Play | None) -> tuple[Play, ...]:
        plays = [play for play in legal_moves(hand, last=last, rules=rules) if play != PASS]
        if whole := [play for play in plays if play.cards == hand]:
            return (whole[0],)
        safe = [play for play in plays if hand - play not in tried and not can_be_beaten(play)]
        for play in sorted(safe, key=lambda play: naturalness(hand, play, rules)):
            if (rest := hand - play) not in tried and len(tried) < _MOST_HANDS:
                tried.add(rest)
                if more := run_from(rest, None):  # noqa: F821
                    return (play, *more)
        return ()

    try:
        return run_from(hand, last)
    finally:
        del run_from  # it refers to itself, and would keep the solver's table until a collection


def foes_can_beat(position: Position, seat: int, play: Play) -> bool:
    return any(
        len(legal_moves(hand, last=play, rules=position.rules)) > 1
        for other, hand in enumerate(position.hands)
        if not position.same_side(seat, other)
    )


def naturalness(hand: Hand, play: Play, rules: Rules) -> tuple[int, bool, int, int]:
    """A key that puts first what a person would try first: keep the hand's plays whole, save bombs, play low."""
    return len(fewest_plays(hand - play, rules=rules)), play.kind in BOMBS, play.rank or 0, sum(play.cards)
