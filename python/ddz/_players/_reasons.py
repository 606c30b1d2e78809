"""Why a bot can't be seated, and what it did wrong."""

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
