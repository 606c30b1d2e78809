"""From a View to what a judge would have asked its seat, and what the seat would have answered.

A View has no suits. Each card takes the lowest id that is free, in an order that the rest of the game can't change.
"""

from typing import Any, NamedTuple

from ddz.botzone._lines import CARD_IDS
from ddz.compat._bids import one_round
from ddz_core.game.game import View
from ddz_core.plays.hand import Hand


class Transcript(NamedTuple):
    requests: list[dict[str, Any]]
    responses: list[Any]  # one fewer
    dealt: list[int]  # the ids of the seat's cards, with the kitty if it took that


def _draw(cards: Hand, ids: list[int]) -> list[int]:
    drawn = cards.pick_ids(ids)
    ids[:] = [card for card in ids if card not in drawn]
    return drawn


def transcript_of(view: View, game: int) -> Transcript:
    """For a seat that is to move."""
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
