"""The library's errors and notes, as the command line prints them. The library names no flag, so that is done here."""

from collections.abc import Mapping

import click

from ddz.cli.file_hints import FILE_HINTS
from ddz_core.base.errors import DdzError, Message, Reason, RecordError

# By reason, what follows its template. It may name the reason's values.
_HINTS = {
    "legal_under": ': use --rules {legal_under} (in Python, rules="{legal_under}")',
    **dict.fromkeys(["only_under_standard", "only_under_house"], "; most people play with --rules standard"),
    "saved_bot_unknown": ". Choose one with --bot",
    "saved_bot_is_code": "; to run that code, add --bot {bot}, or choose another bot",
}

# By reason, other templates for a prompt. There the question shows the cards, and the players have no numbers.
JUST_THE_RULE = {
    **dict.fromkeys(["not_a_play", "too_weak", "unreadable_cards"], "{rule}"),
    "legal_under": "{cause}. It is legal under the {legal_under} rules: use --rules {legal_under}",
    "text_has": "it has {cause}",
    "rule_not_a_card": "{character:quoted} is not a card",
    "rule_not_a_card_named": "{character:quoted} ({name}) is not a card",
}
WITHOUT_SEATS = {
    "empty_hand": "a hand is empty; a hand has 1 to {most} cards",
    "hand_too_large": "a hand has {size} cards; a hand has 1 to {most} cards",
}


def explain(what: DdzError | Message, *, flags: bool = True, wording: Mapping[str, str] | None = None) -> str:
    """The line for an error or a note, without "error:" or "note:" before it.

    A value named `argument` is shown as the running command's flag, if it has one. Pass `flags=False` for what came
    from a file or a prompt, where `landlord` is a column or an answer. `wording` is one of the tables above.
    """
    known = _flags() if flags and not isinstance(what, RecordError) else set()

    def shown(_reason: Reason, name: str, value: object) -> object:
        flag = f"--{value}".replace("_", "-") if name == "argument" else None
        return flag if flag in known else value

    def template(reason: Reason) -> str:
        flag, hint = FILE_HINTS.get(reason, (None, ""))
        hint = hint if flag and flag in _flags() else _HINTS.get(reason, "")
        return (wording or {}).get(reason, reason.template + hint)

    return (what.message if isinstance(what, DdzError) else what).render(template, shown)


def _flags() -> set[str]:
    context = click.get_current_context(silent=True)
    if context is None:
        return set()
    command: click.Command | None = context.command
    if isinstance(command, click.Group):
        command = command.commands.get(context.invoked_subcommand or "")
    return {flag for parameter in command.params for flag in parameter.opts} if command else set()
