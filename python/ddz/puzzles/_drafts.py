"""The cards of a puzzle in the making: some are dealt at random, and then they change and grow by small steps."""

import re
from random import Random

from ddz.puzzles._request import Request
from ddz.puzzles._themes import BY_NAME
from ddz_core.base.enums import LETTERS, Kind
from ddz_core.game.position import Position

Draft = tuple[str, ...]  # the hands, each in order, without the cards that the theme needs; seat 0 is to move

FIRST_CARDS = 8  # in the longest hand of a deal
CHAINS = 0.5  # how often a hand that has room for a chain grows by one
_DECK = 4 * LETTERS[:13] + LETTERS[13:]
_TOO_MANY = re.compile(r"(.)\1{4}|BB|RR")  # for one deck, of cards that are in order
_PEASANTS_MOST = 17
_STEPS = (1, 1, 1, 2, 2, 3, 4, 6)  # by how many ranks a card moves


class Dealer:
    """It draws the seats' roles, the sizes that their hands are to reach, and what the theme needs, and keeps those."""

    def __init__(self, request: Request, rng: Random) -> None:
        self._rules, self._rng = request.rules, rng
        players, cards = request.players, request.cards
        theme = BY_NAME[request.theme] if request.theme else None
        self._landlord = 0 if players == 2 else 2 if theme and theme.needs_partner else rng.choice((0, 0, 1, 2))
        self._foes = [seat for seat in range(1, players) if self._landlord in (0, seat)]
        self._last, self._last_by = "", None
        self._kept = rng.choice(theme.holdings) if theme and theme.holdings else ""
        if theme and rng.random() < theme.replies:
            self._last = rng.choice([card for card in LETTERS[:11] if card not in self._kept])
            self._last *= 1 if Kind.PAIR in request.rules.banned else rng.choice((1, 1, 2))
            self._last_by = rng.choice(self._foes)
        self._most = [cards if seat == self._landlord else min(cards, _PEASANTS_MOST) for seat in range(players)]
        self._least = [rng.randint((cards + 1) // 2, max(cards * 3 // 4, (cards + 1) // 2)) for _ in range(players)]
        self._least[self._most.index(cards)] = cards
        self._first = [max(size * min(cards, FIRST_CARDS) // cards, 1) for size in self._least]
        for sizes in self._most, self._least, self._first:
            sizes[0] = max(sizes[0] - len(self._kept), 1)

    def position(self, draft: Draft) -> Position:
        return Position(
            _in_order(draft[0] + self._kept),
            *draft[1:],
            landlord=self._landlord,
            last=self._last or None,
            last_by=self._last_by,
            rules=self._rules,
        )

    def missing(self, draft: Draft) -> list[int]:
        """By how many cards each hand has yet to grow."""
        return [max(least - len(hand), 0) for hand, least in zip(draft, self._least, strict=True)]

    def deal(self) -> Draft:
        pile = list(_DECK)
        for card in self._kept + self._last:
            pile.remove(card)
        self._rng.shuffle(pile)
        return tuple(_in_order("".join(pile.pop() for _ in range(size))) for size in self._first)

    def grown(self, draft: Draft) -> Draft:
        """With a card, a pair or a chain more; or just changed, if it is large enough or the deck has no such cards."""
        rng, missing = self._rng, self.missing(draft)
        if not any(missing):
            return self.changed(draft)
        seat = rng.choices(range(len(draft)), missing)[0]
        low = rng.randrange(8)
        chain = rng.choice((LETTERS[low : low + 5], LETTERS[low : low + 3] * 2))
        more = (
            chain if len(chain) <= missing[seat] and rng.random() < CHAINS else rng.choice(_DECK) * rng.choice((1, 2))
        )
        return self._with(draft, seat, draft[seat] + more) or self.changed(draft)

    def changed(self, draft: Draft, favour: int = 0) -> Draft:
        """A `favour` of 1 tends to help the side to move, and -1 to hurt it."""
        while True:
            seat = self._rng.randrange(len(draft))
            hand = self._changed_hand(draft[seat], -favour if seat in self._foes else favour)
            if changed := self._with(draft, seat, hand):
                return changed

    def _changed_hand(self, hand: str, favour: int) -> str:
        rng = self._rng
        card, way = rng.choice(hand), rng.random()
        if way < 0.07:
            return hand.replace(card, "", 1)
        if way < 0.14:
            return hand + rng.choice(_DECK)
        if way < 0.24:
            return hand.replace(card, rng.choice(_DECK), 1)
        rank = LETTERS.index(card) + (favour or rng.choice((-1, 1))) * rng.choice(_STEPS)
        return hand.replace(card, LETTERS[rank], -1 if way < 0.45 else 1) if 0 <= rank < len(LETTERS) else hand

    def _with(self, draft: Draft, seat: int, hand: str) -> Draft | None:
        """None if that is no change, leaves the hand's sizes, or takes more than one deck."""
        if not min(len(draft[seat]), self._least[seat]) <= len(hand) <= self._most[seat]:
            return None
        changed = (*draft[:seat], _in_order(hand), *draft[seat + 1 :])
        if changed == draft or _TOO_MANY.search("".join(sorted("".join(changed) + self._kept + self._last))):
            return None
        return changed


def _in_order(cards: str) -> str:
    return "".join(sorted(cards, key=LETTERS.index))


def shape_of(position: Position) -> str:
    """The hands with the ranks that nobody holds closed up, so that no shift of any ranks changes it."""
    hands = " ".join(map(str, position.hands))
    held = "".join(letter for letter in LETTERS if letter in hands)
    return hands.translate(str.maketrans(held, LETTERS[: len(held)]))
