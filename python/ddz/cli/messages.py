"""The library's errors and notes, as the command line prints them. The library names no flag, so that is done here."""

from collections.abc import Mapping

import click

from ddz._i18n import N_
from ddz.cli.file_hints import FILE_HINTS
from ddz.cli.speech import say, spoken
from ddz_core.base.errors import DdzError, Message, Reason, RecordError

# By reason, what follows its template. It may name the reason's values.
_HINTS = {
    "legal_under": N_(': use --rules {legal_under} (in Python, rules="{legal_under}")'),
    **dict.fromkeys(["only_under_standard", "only_under_house"], N_("; most people play with --rules standard")),
    **dict.fromkeys(["saved_bot_unknown", "saved_bot_is_program"], N_(". Choose one with --bot")),
    "saved_bot_is_code": N_("; to run that code, add --bot {bot}, or choose another bot"),
}

# By reason, other templates for a prompt. There the question shows the cards, and the players have no numbers.
JUST_THE_RULE = {
    **dict.fromkeys(["not_a_play", "too_weak", "unreadable_cards"], "{rule}"),
    "legal_under": N_("{cause}. It is legal under the {legal_under} rules: use --rules {legal_under}"),
    "text_has": N_("it has {cause}"),
    "rule_not_a_card": N_("{character:quoted} is not a card"),
    "rule_not_a_card_named": N_("{character:quoted} ({name}) is not a card"),
}
WITHOUT_SEATS = {
    "empty_hand": N_("a hand is empty; a hand has 1 to {most} cards"),
    "hand_too_large": N_("a hand has {size} cards; a hand has 1 to {most} cards"),
}


def explain(what: DdzError | Message, *, flags: bool = True, wording: Mapping[str, str] | None = None) -> str:
    """The line for an error or a note, without "error:" or "note:" before it.

    A value named `argument` is shown as the running command's flag, if it has one. Pass `flags=False` for what came
    from a file or a prompt, where `landlord` is a column or an answer. `wording` is one of the tables above.
    """
    known = _flags() if flags and not isinstance(what, RecordError) else set()

    def shown(name: str, value: object) -> object:
        flag = f"--{value}".replace("_", "-") if name == "argument" else None
        return flag if flag in known else value

    def reword(reason: Reason, template: str) -> str:
        if wording and reason in wording:
            return spoken().term(None, wording[reason])
        flag, hint = FILE_HINTS.get(reason, (None, ""))
        hint = hint if flag and flag in _flags() else _HINTS.get(reason, "")
        return template + spoken().term(None, hint)

    return spoken().message(what.message if isinstance(what, DdzError) else what, reword, shown)


def as_error(what: DdzError | Message | str, *, flags: bool = True) -> str:
    """The whole line. Text must be translated already."""
    return say("error: {message}", message=what if isinstance(what, str) else explain(what, flags=flags))


def as_note(what: DdzError | Message | str, *, flags: bool = True) -> str:
    return say("note: {message}", message=what if isinstance(what, str) else explain(what, flags=flags))


def _flags() -> set[str]:
    context = click.get_current_context(silent=True)
    if context is None:
        return set()
    command: click.Command | None = context.command
    if isinstance(command, click.Group):
        command = command.commands.get(context.invoked_subcommand or "")
    return {flag for parameter in command.params for flag in parameter.opts} if command else set()
