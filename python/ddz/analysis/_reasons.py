"""The notes that come with an analysis, and what its arguments must be."""

from ddz_core.base.errors import Reason


class AnalysisReason(Reason):
    WANTED_GAME = "wanted_game_object", "a ddz.Game"
    WANTED_POSITION = "wanted_position_object", "a ddz.Position"
    WANTED_SOLVER = "wanted_solver", "a ddz.Solver"
    WANTED_MOVES = "wanted_moves", "a list of moves, or text"
    IN_ARGUMENT = "in_argument", "{argument}: {cause}"
    AT_NUMBER = "at_number_in_argument", "{argument}, number {number}: {cause}"
    COMMAS_MISSING = "commas_missing", "{cause}; if these are several moves, put commas between them"

    NOT_WITH_A_VIEW = "not_with_a_view", "a view has the whole game so far, so {argument} doesn't go with it"
    LANDLORD_OR_BIDS = "landlord_or_bids", "there is no landlord yet: give {argument}, or all the bids"
    HAND_LACKS_KITTY = (
        "hand_lacks_kitty",
        "the landlord's hand seems to lack the kitty: add its three cards to the hand, or give them as {argument}",
    )
    HAND_NOT_AS_DEALT = "hand_not_as_dealt", "the hand has {given} cards, and this seat starts with {dealt}"
    HAND_FITS_NEITHER = (
        "hand_fits_neither",
        "the hand has {given} cards, but this seat starts with {dealt} and holds {left} after these moves; "
        "is a card or a pass missing?",
    )
    HAND_DEALT_OR_NOW = (
        "hand_dealt_or_now",
        "these 17 cards could be the hand as it was dealt or as it is now, so give the 20 that the landlord began "
        "with: {if_dealt} if they are as dealt, or {if_now} if they are as now",
    )

    ONLY_UNDER_STANDARD = (
        "only_under_standard",
        "{play} is legal under standard but not house, so the answer may differ",
    )
    ONLY_UNDER_HOUSE = "only_under_house", "{play} is legal under house but not standard, so the answer may differ"
    TREE_OUT_OF_TIME = "tree_out_of_time", "the tree stops at depth {depth}, since the time limit was reached"
    TREE_TOO_LARGE = (
        "tree_too_large",
        "the tree stops at depth {depth}, since level {level} would take it past {most:,} defences",
    )
