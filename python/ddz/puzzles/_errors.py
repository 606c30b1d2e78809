"""Why a row is no puzzle or deal, and why puzzles can't be made."""

from ddz_core.base.errors import Reason

JSON_EXAMPLE = '{"hands": ["3KK", "4A"]}'


class PuzzleReason(Reason):
    WANTED_CALLBACK = "wanted_callback", "a function of one argument"
    NO_PUZZLES = "no_puzzles", "{file} has no puzzles"
    UNKNOWN_HEADER = (
        "unknown_header",
        "line {line_number} starts a table, but none of its columns, {columns}, is known to hold cards; "
        "name them hand0, hand1 and perhaps hand2, in playing order, or name one with all the hands 'hands'",
    )
    TWIN_COLUMNS = "twin_columns", "the columns {first:quoted} and {second:quoted} mean the same; rename one"
    NEARLY_KNOWN_COLUMN = (
        "nearly_known_column",
        "the column {column:quoted} may bear on the answer, and isn't understood; give it one of our names, "
        "such as turn, last, ban or hand0, or one that is unlike them",
    )
    SPARE_PLAYER_COLUMN = (
        "spare_player_column",
        "the column {column:quoted} is a player's, but the hands are in other columns; rename it or remove it",
    )
    CELLS_DISAGREE = "cells_disagree", "{first:quoted} and {second:quoted} mean the same, and say different things"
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
    NOT_A_SEAT = "cell_not_a_seat", "{column} must be a seat, counted from 0, not {text:quoted}"
    UNCLEAR_SEAT = "cell_unclear_seat", "in {column}, {text:quoted} doesn't name just one hand; give a seat, from 0"
    SEAT_OR_NUMBER = (
        "cell_seat_or_number",
        "in {column}, {text} could be the hand of that number, or the seat counted from 0; write {label:quoted} or "
        "{other:quoted}",
    )
    DIAMOND_OR_JOKER = (
        "diamond_or_joker",
        "beside cards with suits, a D could be diamonds (leave it out) or the red joker (write R)",
    )
    KITTY_NOT_HELD = "row_kitty_not_held", "the landlord can't have held the kitty {kitty}, which must be three cards"
    NO_LANDLORD_HAND = "no_landlord_hand", "it has a peasant's cards, and none for the landlord"
    ONE_PEASANT_OR_TWO = (
        "one_peasant_or_two",
        "{column} could have one hand or two; put / between two, or no space in one",
    )
    TWO_LANDLORDS = "two_landlords", "{column} says seat {seat}, but the landlord's cards are those of seat {other}"
    DEAL_UNDER_WAY = (
        "deal_under_way",
        "a deal starts with the landlord's lead, so it has no other turn and no play to beat",
    )
    NO_KITTY = "deal_without_kitty", "a hand has 20 cards; for the bidding, give 17 each, or a column named kitty"
    UNKNOWN_LABEL = (
        "unknown_label",
        "{label:quoted} has cards, and isn't known as a hand; label the hands landlord and peasant, or hand0 to hand2",
    )
    LABELS_WITHOUT_HANDS = "labels_without_hands", "{label:quoted} stands apart from any hands; put it beside them"
    ABOVE_OR_BELOW = (
        "above_or_below",
        "{text:quoted} could be for the hands above it or for those below; put it beside its own, and leave a blank "
        "line between two puzzles",
    )
    CARDS_AMONG_LABELS = (
        "cards_among_labels",
        "{text:quoted} stands among labelled hands, and has no label; give it one, or put a blank line before it",
    )
    LABEL_WITHOUT_CARDS = "label_without_cards", "{label:quoted} has no cards after it"
    LONG_PUZZLE = "long_puzzle", "a puzzle has at most {lines} labels and {most:,} characters"

    # Notes
    CARRIED_COLUMNS = "carried_columns", "these columns are not read: {columns}"
    SEATS_FROM_0 = "seats_from_0", "seats count from 0, so {column} is seat 0"
    COMMENT_NOT_APPLIED = "comment_not_applied", "{text:quoted} is in a comment, so it is not applied"


class GeneratorReason(Reason):
    THEME_NEEDS_PARTNER = "theme_needs_partner", "the theme {theme} needs three players: with two, nobody has a partner"
    IDEA_NEEDS_THREE = "idea_needs_three_players", "a puzzle with the idea {idea} needs three players"
    THEME_BANNED = "theme_banned", "the theme {theme} needs a kind that is banned: {kind}"
    THEME_NEEDS_CARDS = "theme_needs_cards", "the theme {theme} needs {argument} to be {least} or more"
    LEVEL_TOO_HIGH = (
        "level_too_high",
        "no puzzle of level {level} was found with up to {size} cards in a hand, only easier ones "
        "(positions tried: {tries:,}). Ask for more cards or a lower level",
    )
    NONE_FOUND = (
        "no_puzzle_found",
        "no such puzzle was found with up to {size} cards in a hand (positions tried: {tries:,}). "
        "Ask for another size or level, or for fewer conditions",
    )
    NO_MORE = (
        "no_more_puzzles",
        "only {made:,} of {count:,} such puzzles were found with up to {size} cards in a hand: any others are too "
        "rare, or differ from these only by a shift of ranks. Ask for more cards or fewer puzzles",
    )


class PracticeReason(Reason):
    WANTED_DATE = "wanted_date", "a date"
    WANTED_REVIEW = "wanted_review", "a Review"
    WANTED_SCHEDULE = "wanted_schedule", "a Schedule"
    WANTED_EXERCISES = "wanted_exercises", "a list of exercises"
    WANTED_IDEAS = "wanted_ideas", "a list of the names of ideas"
    WANTED_TRIED_PUZZLES = "wanted_tried_puzzles", "a list of pairs of ideas and a Schedule"
    NOT_A_DAY = "not_a_day", "{argument} must be a day such as 2027-01-31, not {text:quoted}"
    OTHER_GAME = "review_of_other_game", "the review is of another game"
    NOT_TO_MOVE = "exercise_not_to_move", "an exercise needs the view of the seat that is to move"
    IN_EXERCISE = "in_exercise_record", "bad record of an exercise: {cause}"
