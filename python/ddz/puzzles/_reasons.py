"""Why a row is no puzzle or deal, and the notes on a file that may be read otherwise than it was meant."""

from collections.abc import Iterable

from ddz_core.base.errors import Message, Reason

JSON_EXAMPLE = '{"hands": ["3KK", "4A"]}'


class PuzzleReason(Reason):
    WANTED_CALLBACK = "wanted_callback", "a function of one argument"
    COLUMN = "column_name", "{column:quoted}"
    NO_PUZZLES = "no_puzzles", "{file} has no puzzles"
    UNKNOWN_HEADER = (
        "unknown_header",
        "line {line_number} starts a table, but none of its columns, {columns}, is known to hold cards; "
        "name them hand0, hand1 and perhaps hand2, in playing order, or name one with all the hands 'hands'",
    )
    TWIN_COLUMNS = "twin_columns", "the columns {first:quoted} and {second:quoted} mean the same; rename one"
    BAD_SWITCHES = "bad_switches", "the switches of custom rules must be a JSON object with keys such as {switches}"
    GAME_RECORD = "row_is_game_record", "it is a game's record, and no puzzle"
    NO_HAND_KEYS = "row_without_hands", "none of its keys is known to hold cards; write each puzzle as in {example}"
    HAND_OR_PUZZLE = (
        "hand_or_puzzle",
        "it isn't a JSON object, and could be one hand or a whole puzzle; write each puzzle as in {example}",
    )
    HANDS_TWICE = "hands_twice", "it has cards both in {first} and in {second}"
    HAND_COUNT = "row_hand_count", "a position has two or three hands, and it has {count}"
    HANDS_RUN_TOGETHER = (
        "hands_run_together",
        "a position has two or three hands, and it has {count}; separate them by spaces or /",
    )
    HANDS_IN_CELLS = (
        "hands_in_cells",
        "a position has two or three hands, and it has 1; separate them by spaces or /, "
        "or if they are columns, put hand0 and hand1 above them",
    )
    HANDS_WITH_SPACES = (
        "hands_with_spaces",
        "a position has two or three hands, and it has {count}; put / between hands whose cards have spaces",
    )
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
    NOT_A_SEAT = "cell_not_a_seat", "{column} must be a seat, counted from 0, not {text:quoted}"
    UNCLEAR_SEAT = "cell_unclear_seat", "in {column}, {text:quoted} doesn't name just one hand; give a seat, from 0"
    NO_LANDLORD_HAND = "no_landlord_hand", "it has a peasant's cards, and none for the landlord"
    ONE_PEASANT_OR_TWO = (
        "one_peasant_or_two",
        "{column} could have one hand or two; put / between two, or no space in one",
    )
    TWO_LANDLORDS = "two_landlords", "{column} says seat {seat}, but the landlord's cards are those of seat {other}"
    UNCLEAR_ORDER = (
        "unclear_playing_order",
        "the playing order of {columns} isn't clear; name the hands hand0, hand1 and hand2",
    )
    NO_KITTY = "deal_without_kitty", "a hand has 20 cards; for the bidding, give 17 each, or a column named kitty"
    UNKNOWN_LABEL = (
        "unknown_label",
        "{label:quoted} has cards, and isn't known as a hand; label the hands landlord and peasant, or hand0 to hand2",
    )
    UNREAD_LINE = (
        "unread_line",
        "{text:quoted} may bear on the puzzle, and isn't understood; write it as in 'turn: peasant' or 'ban: bomb', "
        "or start it with #",
    )
    LABELS_WITHOUT_HANDS = "labels_without_hands", "{label:quoted} stands apart from any hands; put it beside them"
    LABEL_WITHOUT_CARDS = "label_without_cards", "{label:quoted} has no cards after it"
    LONG_PUZZLE = "long_puzzle", "a puzzle has at most {lines} labels and {most:,} characters"

    # Notes
    MISSPELT_COLUMN = "misspelt_column", "the column {column:quoted} is not read; if it means {field}, name it so"
    CARRIED_COLUMNS = "carried_columns", "these columns are not read: {columns}"
    SEATS_FROM_0 = "seats_from_0", "seats count from 0, so {column} is seat 0"
    TITLE_APPLIED = "title_applied", "{text:quoted} goes for the rows below it, where they don't say otherwise"
    TITLE_NOT_APPLIED = (
        "title_not_applied",
        "{text:quoted} may bear on the answer, and is not applied; write it as in 'turn: 1' or 'ban: bomb'",
    )
    COMMENT_NOT_APPLIED = "comment_not_applied", "{text:quoted} is in a comment, so it is not applied"
    NOT_THE_TURN = (
        "column_not_the_turn",
        "{column:quoted} is not read where it may be a play; if it is the seat to move, name it turn",
    )
    KEYS_IN_ROLE_ORDER = (
        "keys_in_role_order",
        "the order of JSON's keys doesn't count: {column:quoted} is seat 0, and moves unless the turn is given",
    )
    ABOVE_HEADER = "above_header", "{file}, line {line_number}: skipped, since it is above the header"


def listed(columns: Iterable[str]) -> tuple[Message, ...]:
    return tuple(PuzzleReason.COLUMN(column=column) for column in columns)
