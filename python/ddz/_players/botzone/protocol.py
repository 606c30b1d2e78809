"""Botzone's protocol, as both of its ends need it: the lines of JSON, the site's plays, and what a judge asks a seat.

The site's plays are those of a rule set of ours, and shuttles, which no rule set has. A View can't hold a shuttle. In
its place the seat plays the same cards in several leads, on which the others pass. So each seat's cards, the turn and
the seat that holds the trick are right.
"""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ddz._players.errors import BotzoneReason
from ddz.compat._bids import TOP_BID, one_round
from ddz_core.base.enums import BOMBS
from ddz_core.base.errors import IllegalPlayError, RecordError
from ddz_core.base.json_depth import nests_deeper
from ddz_core.game.game import View
from ddz_core.plays.hand import Hand
from ddz_core.plays.legal import classify, legal_moves, readings
from ddz_core.plays.play import Play
from ddz_core.plays.rules import Rules

KEEP_RUNNING = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<"
MOST_BYTES = 1 << 18
MOST_DEPTH = 32
CARD_IDS = range(54)
_MOST_CARDS = 20


def read_object(line: str | bytes) -> dict[str, Any]:
    if len(line) > MOST_BYTES:
        raise RecordError(BotzoneReason.TOO_LONG(most=MOST_BYTES))
    text = (line if isinstance(line, str) else line.decode(errors="replace")).lstrip("\ufeff")
    if nests_deeper(text, MOST_DEPTH):
        raise RecordError(BotzoneReason.TOO_DEEP(most=MOST_DEPTH))
    try:
        found = json.loads(text)
    except ValueError:
        found = None
    if not isinstance(found, dict):
        raise RecordError(BotzoneReason.NOT_JSON(text=text.strip()[:100]))
    return found


def field_of(message: object, field: str) -> Any:
    if not isinstance(message, dict) or field not in message:
        raise RecordError(BotzoneReason.LACKS(field=field))
    return message[field]


def read_list(value: object, field: str) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise RecordError(BotzoneReason.NOT_A_LIST(field=field))
    return list(value)


def read_ids(value: object, field: str) -> list[int]:
    """The judges take false and true for 0 and 1, and pass them on."""
    if (
        not isinstance(value, list | tuple)
        or len(value) > _MOST_CARDS
        or not all(isinstance(card, int) and card in CARD_IDS for card in value)
        or len(set(value)) < len(value)
    ):
        raise RecordError(BotzoneReason.BAD_CARDS(field=field))
    return [int(card) for card in value]


def read_number(value: object, field: str, low: int, high: int) -> int:
    if not isinstance(value, int) or not low <= value <= high:
        raise RecordError(BotzoneReason.BAD_NUMBER(field=field, low=low, high=high))
    return int(value)


def read_bid(value: Any, field: str) -> int:
    """The judge takes whatever `int` does, such as "1" and 1.0."""
    with suppress(TypeError, ValueError, OverflowError):
        value = int(value)
    return read_number(value, field, 0, TOP_BID)


def take(ids: list[int], held: list[int]) -> Hand:
    """Removes the ids from `held`, and gives their cards."""
    for card in ids:
        if card not in held:
            raise RecordError(BotzoneReason.NOT_HELD(id=card))
        held.remove(card)
    return Hand.from_ids(ids)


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


class Transcript(NamedTuple):
    requests: list[dict[str, Any]]
    responses: list[Any]  # one fewer
    dealt: list[int]  # the ids of the seat's cards, with the kitty if it took that


def _draw(cards: Hand, ids: list[int]) -> list[int]:
    drawn = cards.pick_ids(ids)
    ids[:] = [card for card in ids if card not in drawn]
    return drawn


def transcript_of(view: View, game: int) -> Transcript:
    """What a judge would have asked a seat that is to move, and what the seat would have answered.

    A View has no suits. Each card takes the lowest id that is free, in an order that the rest of the game can't change.
    """
    seat, landlord, free = view.seat, view.landlord, list(CARD_IDS)
    kitty = view.kitty or Hand()
    own = _draw(view.hand + view.played[seat] - (kitty if seat == landlord else ""), free)
    public = _draw(kitty, free)
    dealt = own + public if seat == landlord else own
    requests: list[dict[str, Any]] = []
    responses: list[Any] = []
    opening: dict[str, Any] = {"own": dealt, "publiccard": public}
    if game == 2:
        first, bids = one_round(view)
        place = (seat - first) % 3
        if landlord is None or place < len(bids):
            requests.append({"own": own, "bid": bids[:place]})
            responses += bids[place : place + 1]
        opening |= {"own": own, "landlord": ((landlord or 0) - first) % 3, "pos": place, "finalbid": max(bids or [0])}
    if landlord is None:
        return Transcript(requests, responses, dealt)

    held, shown = dealt.copy(), public.copy()
    moves: list[list[int]] = [[], []]
    for at, move in enumerate([*view.moves, None]):
        mover = (landlord + at) % 3
        if mover == seat:
            requests.append({**opening, "history": moves[-2:]})
            opening = {}
        if move is None:
            break
        if mover == seat:
            ids = _draw(move.cards, held)
            responses.append(ids)
        else:  # the landlord plays the kitty's own cards first
            ids = move.cards.pick_ids(shown + free if mover == landlord else free)
            shown, free = ([card for card in pile if card not in ids] for pile in (shown, free))
        moves.append(sorted(ids))
    return Transcript(requests, responses, dealt)
