"""Why a sheet can't be made."""

from ddz_core.base.errors import Reason


class SheetReason(Reason):
    WANTED_PUZZLE = "wanted_puzzle_or_position", "a Puzzle or a Position"
