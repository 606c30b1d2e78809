"""The library's errors and notes, as the command line prints them. The library names no flag, so that is done here."""

import click

from ddz_core.base.errors import DdzError, Message, Reason, RecordError

# By reason, what follows its template. It may name the reason's values.
_HINTS = {
    **dict.fromkeys(["only_under_standard", "only_under_house"], "; most people play with --rules standard"),
    "saved_bot_unknown": ". Choose one with --bot",
    "saved_bot_is_code": "; to run that code, add --bot {bot}, or choose another bot",
}


def explain(what: DdzError | Message, *, flags: bool = True) -> str:
    """The line for an error or a note, without "error:" or "note:" before it.

    A value named `argument` is shown as the running command's flag, if it has one. Pass `flags=False` for what came
    from a file or a prompt, where `landlord` is a column or an answer.
    """
    known = _flags() if flags and not isinstance(what, RecordError) else set()

    def shown(_reason: Reason, name: str, value: object) -> object:
        flag = f"--{value}".replace("_", "-") if name == "argument" else None
        return flag if flag in known else value

    return (what.message if isinstance(what, DdzError) else what).render(_template, shown)


def _template(reason: Reason) -> str:
    return reason.template + _HINTS.get(reason, "")


def _flags() -> set[str]:
    context = click.get_current_context(silent=True)
    if context is None:
        return set()
    command: click.Command | None = context.command
    if isinstance(command, click.Group):
        command = command.commands.get(context.invoked_subcommand or "")
    return {flag for parameter in command.params for flag in parameter.opts} if command else set()
