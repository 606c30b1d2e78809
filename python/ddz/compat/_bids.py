"""Any game's bidding, as engines with one round of bids from 1 to 3 would have it."""

from ddz_core.game.bid import Bid
from ddz_core.game.game import View

TOP_BID = 3


def has_one_round(view: View) -> bool:
    return view.rules.bidding == "once" and (view.landlord is None or bool(view.bids))


def to_the_end(bids: list[int]) -> list[int]:
    """Without what follows a 3, or the third bid."""
    return bids[: bids.index(TOP_BID) + 1 if TOP_BID in bids else 3]


def one_round(view: View) -> tuple[int, list[int]]:
    """The first bidder, and the bids with 0 for a pass. If the game had no such round, the landlord bid alone."""
    if has_one_round(view):
        return view.first_bidder, to_the_end([bid.value if isinstance(bid, Bid) else 0 for bid in view.bids])
    return view.landlord or 0, to_the_end([min(view.bid, TOP_BID), 0, 0])
