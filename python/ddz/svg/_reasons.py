"""Why something can't be drawn."""

from ddz_core.base.errors import Reason


class DrawingReason(Reason):
    WANTED_POSITION = "wanted_position_to_draw", "a Position"
    LABEL_COUNT = "label_count", "{argument} must have a text for each of the {seats} seats, and has {given}"
