"""Why a bot can't be seated, what it did wrong, and why a line of Botzone's protocol is refused."""

import signal

from ddz_core.base.errors import ArgumentError, Message, Reason


class BotReason(Reason):
    WANTED_BOT = "wanted_bot", "a name, a function, or an object with a method act"
    NO_SUCH_BOT = (
        "no_such_bot",
        "there is no bot {name:quoted}; give {names}, search:EFFORT, search:EFFORT+score or module:callable",
    )
    FILE_FOR_MODULE = "bot_file_for_module", "{name:quoted} names a file; for {function} in it, write {spec}"
    FILE_ELSEWHERE = (
        "bot_file_elsewhere",
        "{name:quoted} names a file; it must be in or below the current folder, and for act in ./bots/mine.py, "
        "write bots.mine:act",
    )
    CANT_IMPORT = "bot_cant_import", "can't import {module}: {exception}"
    NO_MODULE = (
        "bot_no_module",
        "can't import {module}: {exception}; a bot's module must be installed, or in the current folder",
    )
    BAD_EFFORT = (
        "bot_bad_effort",
        "can't import {module}: {exception}; an effort is a whole number, as in search:1000 or search:1000+score",
    )
    NOT_IN_MODULE = "bot_not_in_module", "the module {module} has no {path}"
    NOT_AMONG = "bot_not_among", "the module {module} has no {path}; it defines {defined}"
    NOT_CALLABLE = "bot_not_callable", "{name} is {type}, which can't be called and has no method act"
    NEEDS_ARGUMENTS = (
        "bot_needs_arguments",
        "{name} needs {parameters}; a bot takes just a view, and what makes one takes no more than position and seed, "
        "so wrap it in a function that supplies the rest",
    )
    CLASS_FOR_BOT = "class_for_bot", '{name} is a class; give an instance of it, or a BotSpec with kind="factory"'
    MISSING_POSITION = "bot_missing_position", "DouZero's agents by position need the keys {positions}"
    KIND_OF_OURS = "bot_kind_of_ours", "{name:quoted} says what kind of bot it is, so it takes no other kind"
    CANT_PICKLE = (
        "bot_cant_pickle",
        "{name} can't be sent to another process ({exception}); name it as module:callable, or play with one job, "
        "no executor and no time limit",
    )

    RAISED_AT = "raised_at", "{exception} ({file}, line {line})"
    WANTED_INFOSET = (
        "bot_wanted_infoset",
        "{exception}. It was given a ddz.View; for DouZero's InfoSet, name the parameter infoset, or give its kind",
    )
    RAISED = "bot_raised", "{bot}, in seat {seat}, raised {exception}"
    FAILED = "bot_failed", "{bot}, in seat {seat}, failed: {failure}"
    RETURNED_NONE = "bot_returned_none", '{bot}, in seat {seat}, returned None; a bot returns its move, or "pass"'
    ILLEGAL_MOVE = "bot_illegal_move", "{bot}, in seat {seat}, made an illegal move: {refusal}"
    ILLEGAL_ID = "bot_illegal_id", "{bot}, in seat {seat}, chose the action id {id}, which is no legal move there"
    BAD_IDS = "bot_bad_ids", "{bot} must return {count} integers, an action id for each game, and returned {returned}"
    TOO_SLOW = "bot_too_slow", "{bot}, in seat {seat}, took more than {seconds:g} s for a move"
    CRASHED = "bot_crashed", "{bot}, in seat {seat}, crashed: its process ended with {ending}"
    SLOW_TO_LOAD = "bot_slow_to_load", "{bot} took more than {seconds:g} s to load"
    CRASHED_LOADING = "bot_crashed_loading", "{bot} crashed while it loaded: its process ended with {ending}"
    EXIT_STATUS = "exit_status", "status {status}"
    IN_VIEW = "bot_in_view", "{cause}\nIt was to move in {view}"


def ending_of(status: int) -> Message | str:
    """How a process ended, from its status as `subprocess` gives it."""
    return signal.Signals(-status).name if -status in set(signal.Signals) else BotReason.EXIT_STATUS(status=status)


class BotError(ArgumentError):
    """A bot raised, made an illegal move, crashed or ran out of time.

    It has `bot`, and `seat` and `view` if the bot was to move. From the arena, it also has the `deal`, counted from 1,
    that deal's `seed`, and the `result` of the deals before it.
    """

    __module__ = "ddz.arena"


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
