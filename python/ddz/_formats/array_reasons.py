"""Why an array is refused."""

from ddz_core.base.errors import Reason


class ArrayReason(Reason):
    RAGGED = "ragged_array", "{argument} is not a rectangular array: {detail}"
    NOT_INTEGERS = "not_integers", "{argument} must be an array of integers, not of {dtype}"
    NEGATIVE = "negative_entry", "{subject} is negative"
    TOO_LARGE = "entry_too_large", "{subject} is far too large"
    ONE_OR_EACH = "not_one_or_each", "{argument} must be one number or {rows}, not of shape [{shape}]"

    # Shapes that are wanted.
    HAND_A_ROW = "wanted_hand_a_row", "[N, 15], a hand a row"
    ID_A_ROW = "wanted_id_a_row", "[N], an id a row"
    POSITION_A_ROW = "wanted_position_a_row", "[N, 2, 15] or [N, 3, 15]"
