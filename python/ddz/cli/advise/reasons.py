"""Why `ddz advise` has no move to give."""

from ddz_core.base.errors import Reason


class AdviseReason(Reason):
    NOTHING_TO_ADVISE = "nothing_to_advise", "the game is over, so there is no move to advise"
    OTHER_SEATS_TURN = (
        "other_seats_turn",
        "seat {turn} is to move, and yours is seat {seat}; give every move or bid up to your turn, the passes too",
    )
