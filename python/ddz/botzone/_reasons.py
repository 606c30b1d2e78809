"""Why a line of Botzone's protocol is refused, and what a program that speaks it did wrong."""

from ddz_core.base.errors import Reason


class BotzoneReason(Reason):
    TOO_LONG = "botzone_too_long", "the text is longer than {most:,} bytes"
    TOO_DEEP = "botzone_too_deep", "the text nests more than {most} deep"
    NOT_JSON = "botzone_not_json", "{text:quoted} is not a JSON object"
    NO_INPUT = "botzone_no_input", "the input ended before a request"
    TURN_COUNT = (
        "botzone_turn_count",
        "there must be from 1 to {most} requests and one response fewer, not {requests} and {responses}",
    )
    LACKS = "botzone_lacks", "it must be an object with the field {field:quoted}"
    NOT_A_LIST = "botzone_not_a_list", "{field:quoted} must be a list"
    BAD_CARDS = "botzone_bad_cards", "{field:quoted} must be a list of up to 20 different card ids, from 0 to 53"
    BAD_NUMBER = "botzone_bad_number", "{field:quoted} must be a whole number from {low} to {high}"
    BAD_HISTORY = "botzone_bad_history", "'history' must have two moves, with [] for a seat that hasn't moved yet"
    CARD_COUNT = "botzone_card_count", "{field:quoted} must have {wanted} cards, not {given}"
    OTHER_BIDDING = "botzone_other_bidding", "'own', 'pos', 'landlord' and 'finalbid' don't agree with the bidding"
    NOT_HELD = "botzone_not_held", "the card id {id} is played by a seat that doesn't hold it"
    SHUTTLE_TOO_WEAK = "botzone_shuttle_too_weak", "{cards} doesn't beat {last}"
    NOT_ASKED = "botzone_not_asked", "the game is over, so there is no move to choose"
    IN_REQUEST = "botzone_in_request", "request {number}: {cause}"
    IN_RESPONSE = "botzone_in_response", "response {number}: {cause}"


class ProgramReason(Reason):
    WANTED_COMMAND = "wanted_command", "text or a list of words"
    WANTED_SECONDS = "wanted_program_seconds", "a number of seconds"
    BAD_COMMAND = "program_bad_command", "{command:quoted} is no command: it is empty, or a quote isn't closed"
    BAD_TIME_LIMIT = "program_bad_time_limit", "{argument} must be more than 0"
    OTHER_RULES = (
        "program_other_rules",
        "a Botzone program knows only the site's plays, so {argument} must be pagat, with no kind banned",
    )
    NOT_TO_MOVE = "program_not_to_move", "seat {seat} is not to move"
    CANT_START = "program_cant_start", "can't start {program:quoted}: {detail}"
    NO_ANSWER = "program_no_answer", "the program gave no answer within {seconds:g} s of the line that it was sent"
    ENDED = "program_ended", "the program ended with {ending}, and gave no answer"
    TOO_MUCH = "program_too_much", "the program printed more than {most:,} bytes or {lines:,} lines for one move"
    BAD_ANSWER = "program_bad_answer", "the program's answer can't be used: {cause}"
    REPLACED = (
        "program_move_replaced",
        "a Botzone program played {cards}, which these rules lack, so greedy made that move for it",
    )
