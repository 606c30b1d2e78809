"""Why a call behind the page is refused."""

from ddz_core.base.errors import Reason


class ServiceReason(Reason):
    NO_POSITION = "no_position_given", "there is no position in it: write two or three hands, as in 3KK 4A"
    SEVERAL_POSITIONS = "several_positions_given", "there are several positions in it; give one at a time"
    NOT_YOUR_TURN = "not_the_solvers_turn", "after these moves it isn't the turn of the seat that moved first"
    NOTHING_PLAYED = "nothing_to_review", "the game has no landlord, so there is nothing to review"
    NOT_OVER = "review_before_the_end", "the review shows every hand, so it waits for the end of your game"
    AT_MOVE = "at_given_move", "move {number}: {cause}"
    OUT_OF_TIME = "out_of_time", "there was no answer within {seconds:g} s"

    # Notes
    FIRST_IS_LANDLORD = "first_is_landlord", "no landlord is named, so the first hand is taken for the landlord's"
