"""Why the record of a game or a view is refused."""

from ddz_core.base.errors import Reason


class RecordReason(Reason):
    # Places. Every RecordError is within one of the first two.
    IN_RECORD = "in_game_record", "bad game record: {cause}"
    IN_VIEW = "in_view_record", "bad record of a view: {cause}"
    AT_MOVE = "at_record_move", "{field}[{index}]: {cause}"

    TOO_LONG = "record_too_long", "it is longer than {most:,} characters"
    BAD_BYTE = "record_bad_byte", "byte {offset} is not {encoding}"
    TOO_DEEP = "record_too_deep", "it is nested more than {most} deep"
    NOT_JSON = "record_not_json", "it is not JSON: {detail}"
    OTHER_FORMAT = "record_other_format", 'it must be a JSON object with "format": "{format}"'
    LATER_VERSION = "record_later_version", "it has version {version}, and this release of ddz reads up to {latest}"
    REPEATED_FIELD = "record_repeated_field", "the field {field:quoted} is there {count} times"
    LACKS_FIELDS = "record_lacks_fields", "it lacks {fields}"
    LACKS_RULES = "record_lacks_rules", "rules lacks {fields}"
    UNKNOWN_RULE = "record_unknown_rule", "there is no rule {field:quoted}"
    WRONG_SEED = (
        "record_wrong_seed",
        "the hands are not those that its seed deals; for other hands, make the seed null",
    )
    BIDDING_OVER = "record_bidding_over", "the bidding is over by then"
    STILL_BIDDING = "record_still_bidding", "the bidding is not over by then"
    STILL_DOUBLING = "record_still_doubling", "the doubling is not over by then"
    NOT_DOUBLING = "record_not_doubling", "there is no doubling by then"
    ALL_PASS = "record_all_pass", "all three pass, so the cards that it lists would not be played"
    WRONG_LANDLORD = "record_wrong_landlord", "landlord is {given:quoted}, but the bids give {wanted}"
    WRONG_BID = "record_wrong_bid", "bid is {given:quoted}, but the bids give {wanted}"
    WRONG_SCORES = "record_wrong_scores", "scores is {given:quoted}, but the moves give {wanted}"

    # Subjects, and what is wanted.
    RECORD = "subject_record", "a record"
    MOVE = "subject_record_move", "a move"
    JSON = "wanted_json", "JSON text or bytes"
    OBJECT = "wanted_json_object", "an object"
