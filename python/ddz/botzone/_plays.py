"""The site's plays: those of a rule set of ours, and shuttles, which no rule set has.

A View can't hold a shuttle. In its place the seat plays the same cards in several leads, on which the others pass. So
each seat's cards, the turn and the seat that holds the trick are right.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ddz.botzone._reasons import BotzoneReason
from ddz_core.base.enums import BOMBS
from ddz_core.base.errors import IllegalPlayError
from ddz_core.plays.hand import Hand
from ddz_core.plays.legal import classify, legal_moves, readings
from ddz_core.plays.play import Play
from ddz_core.plays.rules import Rules

RULES = Rules.named("pagat").replace(joker_kickers=True)
"""Every play that the judges accept, but for shuttles."""

_CHAIN = "3456789TJQKA"
_PASS = Hand()


class Shuttle(NamedTuple):
    fours: str  # a letter each, from the lowest
    kickers: tuple[str, ...]  # singles or pairs

    def beats(self, other: "Shuttle") -> bool:
        is_alike = len(self.fours) == len(other.fours) and [*map(len, self.kickers)] == [*map(len, other.kickers)]
        return is_alike and _CHAIN.index(self.fours[0]) > _CHAIN.index(other.fours[0])

    def pieces(self, *, starts_with_bomb: bool, ends_with_bomb: bool) -> list[Hand]:
        """Plays with all its cards. Unless it is a bomb, the last is a plane or a triple, which any bomb beats."""
        body = self.fours[ends_with_bomb : len(self.fours) - starts_with_bomb]
        first, last = self.fours[-1] * 4 * starts_with_bomb, self.fours[0] * 4 * ends_with_bomb
        return [Hand(piece) for piece in (first, *self.kickers, *body, body * 3, last) if piece]


def shuttle_of(cards: Hand, game: int) -> Shuttle | None:
    """Each four takes no kicker, or one in the first game and two in the second."""
    counts = Counter(str(cards))
    fours = "".join(letter for letter, count in counts.items() if count == 4)
    kickers = tuple(letter * count for letter, count in counts.items() if count < 4)
    has_kickers = len(kickers) == game * len(fours) and {*map(len, kickers)} in ({1}, {2})
    return Shuttle(fours, kickers) if len(fours) > 1 and fours in _CHAIN and (has_kickers or not kickers) else None


def is_bomb(play: Play) -> bool:
    return play.kind in BOMBS


def without_shuttles(moves: Sequence[Hand], hand: Hand, game: int) -> list[Hand]:
    """The moves for a View of the seat that holds `hand` and is to move. It gets no reply that the judges refuse."""
    rewritten = []
    for at, cards in enumerate(moves):
        last = next(filter(None, reversed(moves[max(at - 2, 0) : at])), _PASS)
        shuttle, beaten = shuttle_of(cards, game), shuttle_of(last, game)
        if cards and last and (shuttle or beaten):
            is_legal = (beaten and shuttle.beats(beaten)) if shuttle else is_bomb(classify(cards, rules=RULES))
            if not is_legal:
                raise IllegalPlayError(BotzoneReason.SHUTTLE_TOO_WEAK(cards=cards, last=last))
        if shuttle is None:
            rewritten.append(cards)
            continue
        pieces = shuttle.pieces(starts_with_bomb=bool(last), ends_with_bomb=False)
        is_on_table = len(moves) - at <= 2 and not any(moves[at + 1 :])
        if is_on_table and any(
            reply.cards and not is_bomb(reply) for reply in legal_moves(hand, last=pieces[-1], rules=RULES)
        ):
            pieces = shuttle.pieces(starts_with_bomb=bool(last), ends_with_bomb=True)
        rewritten += [move for piece in pieces for move in (piece, _PASS, _PASS)][:-2]
    return rewritten


def is_site_play(cards: Hand, last: Play | None, game: int) -> bool:
    """Whether the judges accept these cards, which are no pass, at a lead or on a play of ours."""
    if shuttle_of(cards, game):
        return last is None
    return any(last is None or play.beats(last, rules=RULES) for play in readings(cards, rules=RULES))
