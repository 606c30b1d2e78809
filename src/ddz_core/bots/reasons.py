"""Why a bot can't choose a move from what it is given."""

from ddz_core.base.errors import Reason


class TurnReason(Reason):
    WANTED_VIEW = "wanted_view_of_mover", "a View, such as game.view(game.turn)"
    NO_MOVE_TO_CHOOSE = "no_move_to_choose", "the game is over, so there is no move to choose"
    NOT_TO_MOVE = "not_to_move", "this is the view of seat {seat}, but seat {turn} is to move"
