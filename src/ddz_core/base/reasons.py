"""Why a plain argument is refused, and the words for what was given and what was wanted."""

from ddz_core.base.errors import Reason


class ArgumentReason(Reason):
    # `subject` is a Subject, and `wanted` a Wanted.
    WRONG_TYPE = "wrong_type", "{subject} must be {wanted}, not {given}"
    OUT_OF_RANGE = "out_of_range", "{subject} must be from {low} to {high}, not {given}"
    NOT_A_CHOICE = "not_a_choice", "{subject} must be one of {choices}; not {given:quoted}"
    HUGE_NUMBER = "huge_number", "a huge number"
    WRONG_SHAPE = "wrong_shape", "{argument} must have the shape {wanted}, not [{shape}]"

    # Places.
    AT_ITEM = "at_item", "{argument}[{index}]: {cause}"
    AT_ARRAY_ROW = "at_array_row", "row {row}: {cause}"


class Subject(Reason):
    """What a message is about."""

    ARGUMENT = "subject_argument", "{argument}"
    ITEM = "subject_item", "{argument}[{index}]"
    SEAT = "subject_seat", "{argument}, a seat,"
    RANK = "subject_rank", "a rank"
    COUNT = "subject_count", "the count of {rank}"
    CARD_ID = "subject_card_id", "a card id"
    CARD_IDS = "subject_card_ids", "card ids"
    BID = "subject_bid", "a bid"
    PRESET = "subject_preset", "the name of a rule set"
    BANNED_KIND = "subject_banned_kind", "a banned kind"


class Wanted(Reason):
    """What an argument must be."""

    INTEGER = "wanted_integer", "an integer"
    BOOL = "wanted_bool", "True or False"
    STRING = "wanted_string", "a string"
    TEXT = "wanted_text", "text"
    LIST = "wanted_list", "a list"
    INTEGER_LIST = "wanted_integer_list", "a list of integers"
    INTEGER_SEQUENCE = "wanted_integer_sequence", "a sequence of integers"
    CARDS = "wanted_cards", "text, a Hand or a Play"
    KINDS = "wanted_kinds", "a collection of kinds"
    RULES = "wanted_rules", "a Rules or the name of a preset"
    VIEW = "wanted_view", "a View"
