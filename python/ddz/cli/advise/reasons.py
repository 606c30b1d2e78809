"""Why `ddz advise` has no move to give."""

from ddz_core.base.errors import Reason


class AdviseReason(Reason):
    NOT_A_SEAT = "not_a_seat_or_role", "{argument} must be 0, 1 or 2, or landlord, next or previous, not {text:quoted}"
    ROLE_WITH_BIDS = "role_with_bids", "the bids choose the landlord, so give {argument} as a number"
    NOTHING_TO_ADVISE = "nothing_to_advise", "the game is over, so there is no move to advise"
    OTHER_SEATS_TURN = (
        "other_seats_turn",
        "seat {turn} is to move, and yours is seat {seat}; give every move or bid up to your turn, the passes too",
    )
