"""Why the solver refuses a call."""

from ddz_core.base.errors import Reason


class SolverReason(Reason):
    NEGATIVE_SECONDS = "negative_seconds", "{argument} must be 0 or more seconds"
    WANTED_SECONDS = "wanted_seconds", "a number of seconds"
    WANTED_FUNCTION = "wanted_function", "a callable"
    WANTED_POSITION = "wanted_position_or_game", "a ddz.Position or a ddz.Game"
    WANTED_PLAY = "wanted_play_or_none", "a Play or None"
    WANTED_CHANCE = "wanted_chance_or_none", "a number from 0 to 1, or None"
    WANTED_LINE = "wanted_line", "a tuple of Plays"
