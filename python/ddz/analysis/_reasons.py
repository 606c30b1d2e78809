"""The notes that come with an analysis, and what its arguments must be."""

from ddz_core.base.errors import Reason


class AnalysisReason(Reason):
    WANTED_GAME = "wanted_game_object", "a ddz.Game"
    WANTED_POSITION = "wanted_position_object", "a ddz.Position"
    WANTED_SOLVER = "wanted_solver", "a ddz.Solver"
    IN_ARGUMENT = "in_argument", "{argument}: {cause}"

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
