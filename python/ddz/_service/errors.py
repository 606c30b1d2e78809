"""Why the service refuses a request."""

from ddz_core.base.errors import Reason


class ServiceReason(Reason):
    NOT_FOUND = "not_found", "there is nothing at {path:quoted}; /openapi.json lists the routes"
    LARGE_BODY = "body_too_large", "a request may have at most {most:,} bytes"
    BAD_BODY = "bad_body", "can't read the request: {cause}"
    NOT_AN_OBJECT = "body_not_an_object", "a request must be a JSON object"
    MISSING_FIELD = "missing_field", "the request needs the field {field:quoted}"
    UNKNOWN_FIELD = "unknown_field", "this route takes no field {field:quoted}"
    BAD_FIELD = "bad_field", "the field {field:quoted} must be {wanted}"
    FIELDS_DISAGREE = "fields_disagree", "the fields {field:quoted} and {other:quoted} disagree; give only one of them"
    SEAT_TWICE = "seat_given_twice", "the field {field:quoted} has seat {seat} twice"
    LONG_TIME_LIMIT = "time_limit_too_long", "this server searches for at most {most:g} s, not {given:g}"

    NO_POSITION = "no_position_given", "there is no position in it: write two or three hands, as in 3KK 4A"
    SEVERAL_POSITIONS = "several_positions_given", "there are several positions in it; give one at a time"
    NOT_YOUR_TURN = "not_the_solvers_turn", "after these moves it isn't the turn of the seat that moved first"
    NOTHING_PLAYED = "nothing_to_review", "the game has no landlord, so there is nothing to review"
    NOT_ALL_JUDGED = "not_all_judged", "time ran out before all its moves were judged, so it is left out of the totals"
    NOT_OVER = "review_before_the_end", "the review shows every hand, so it waits for the end of your game"
    AT_MOVE = "at_given_move", "move {move_number}: {cause}"
    OTHER_RULES = "with_other_rules", "{cause}"  # its value `other_rules` names the preset that would take it

    OUT_OF_TIME = "out_of_time", "there was no answer within {seconds:g} s"
    CANCELLED = "cancelled", "the request was cancelled"
    FAILED = "server_failed", "the server has failed, and its log says why"

    # Notes
    FIRST_IS_LANDLORD = "first_is_landlord", "no landlord is named, so the first hand is taken for the landlord's"


class WantedField(Reason):
    """What a field of a request must be, where the library has no words for it."""

    BOOLEAN = "wanted_json_boolean", "true or false"
    NUMBER = "wanted_json_number", "a number"
    OBJECT = "wanted_object_field", "a JSON object"
    AT_LEAST = "wanted_at_least", "at least {low}"
    AT_MOST = "wanted_at_most", "at most {high}"
    SHORTER = "wanted_shorter_list", "a list of length {max_length} or less"
    AS_DESCRIBED = "wanted_as_described", "as /openapi.json describes it"
