"""Why the text around cards is refused."""

from collections.abc import Iterable

from ddz_core.base.errors import Message, Reason


class TextReason(Reason):
    UNREAD_LINE = (
        "unread_line",
        "{text:quoted} may bear on the answer, and isn't understood; write it as in 'turn: peasant' or 'ban: bomb', "
        "or put it on a line that starts with #",
    )
    VARIANT = (
        "other_variant",
        "{text:quoted} names another game: ddz has no wildcards, no handicap and no four-player game",
    )
    UNCLEAR_LABEL = (
        "unclear_label",
        "in {text:quoted}, the label's last word could be a card; put a colon after the label",
    )
    UNCLEAR_ORDER = (
        "unclear_playing_order",
        "the playing order of {columns} isn't clear; name the hands hand0, hand1 and hand2",
    )
    UNREAD_ASIDE = (
        "unread_aside",
        "{text:quoted} may be a part of a move, and isn't understood; write the move alone, or put # before a remark",
    )
    WRONG_COUNT = "wrong_card_count", "{text:quoted} is said to be {said}, but it has {count} cards"
    LONG_ROW = "moves_past_the_columns", "{text:quoted} has more cells than the table has columns"
    QUOTED = "column_name", "{column:quoted}"


class CellReason(Reason):
    CARDS_OR_CELLS = "cards_or_cells", "the commas of {text:quoted} could part cards or cells; a table needs a header"
    CARD_OR_LEVEL = (
        "card_or_level",
        "the {number} of {text:quoted} could be cards or a level's number; write a level as '{number}. '",
    )
    ROUNDED = (
        "spreadsheet_rounded",
        "{text} is a long run of digits that a spreadsheet has rounded; "
        "format the column as text and type the cards again, with T for a ten",
    )
    CUT_TO_15 = (
        "spreadsheet_cut",
        "{text} may be a run of digits that a spreadsheet has cut to 15 and filled up with zeros; "
        "format the column as text and type the cards again, with T for a ten",
    )
    DATE = (
        "spreadsheet_date",
        "{text} is a spreadsheet's date; format the column as text and type the cards again, with T for a ten",
    )
    BAD_SWITCHES = "bad_switches", "the switches of custom rules must be a JSON object with keys such as {switches}"


def quoted_names(names: Iterable[str]) -> tuple[Message, ...]:
    return tuple(TextReason.QUOTED(column=name) for name in names)
