"""What the command line says, and in which language: that of `--lang`, else of the cards typed, else of the locale.

The library's errors and notes name no flag, so that is done here.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import click

from ddz._i18n import LANGUAGES, N_
from ddz._i18n.language import Language, of_locale
from ddz_core.base.errors import DdzError, Message, Reason, RecordError

_spoken = Language()
_typed: frozenset[str] = frozenset()  # the words of the command line


def spoken() -> Language:
    return _spoken


def speak(language: Language) -> Language:
    global _spoken
    _spoken = language
    return language


def begin(arguments: Sequence[str]) -> None:
    """Looks for `--lang` ahead of Click, whose help and errors may come before it has read that option."""
    global _typed
    words = [part for argument in arguments for part in argument.split("=", 1)]
    _typed = frozenset(words)
    codes = [code.lower() for flag, code in pairwise(words) if flag == "--lang" and code.lower() in LANGUAGES]
    speak(Language(codes[-1], is_settled=True) if codes else Language(of_locale()))


def follow(*typed: str | None) -> Language:
    """Goes on in the language of these cards, unless one is settled."""
    return speak(_spoken.following(*typed))


def follow_save(code: str | None) -> None:
    """Goes on in a saved game's language, unless one is settled."""
    if code in LANGUAGES and not _spoken.is_settled:
        speak(Language(code))


def say(text: str, /, **fields: object) -> str:
    return _spoken.say(text, **fields)


def say_count(one: str, several: str, count: int, /, **fields: object) -> str:
    return _spoken.say_count(one, several, count, **fields)


_CHOOSE_A_BOT = N_(". Choose one with --bot")

# By a reason's value: the flag that the command must have, if any, and what follows the message.
HINTS: dict[str, tuple[str | None, str]] = {
    "legal_under": (None, N_(': use --rules {legal_under} (in Python, rules="{legal_under}")')),
    "saved_bot_unknown": (None, _CHOOSE_A_BOT),
    "saved_bot_is_program": (None, _CHOOSE_A_BOT),
    "saved_bot_is_code": (None, N_("; to run that code, add --bot {bot}, or choose another bot")),
    "undecodable": ("--encoding", N_("; name the file's encoding with --encoding")),
    "not_text": ("--encoding", N_("; if it is text, name its encoding with --encoding")),
    "file_exists": ("--save", N_("; give --save another name")),
    "row_is_game_record": ("--file", N_("; ddz review opens it")),
}


def explain(what: DdzError | Message, *, flags: bool = True, wording: Mapping[Reason, str] | None = None) -> str:
    """The line for an error or a note, without "error:" or "note:" before it.

    A value named `argument` is shown as the running command's flag, if it has one. Pass `flags=False` for what came
    from a file or a prompt, where `landlord` is a column or an answer. `wording` has other templates.
    """
    known = _flags() if flags and not isinstance(what, RecordError) else {}

    def shown(name: str, value: object) -> object:
        return known.get(f"--{value}".replace("_", "-"), value) if name == "argument" else value

    def reword(reason: Reason, template: str) -> str:
        if wording and reason in wording:
            return spoken().term(None, wording[reason])
        if reason in HINTS:
            flag, hint = HINTS[reason]
            if flag is None or flag in _flags():
                return template + spoken().term(None, hint)
        return template

    return spoken().message(what.message if isinstance(what, DdzError) else what, reword, shown)


def as_error(what: DdzError | Message | str, *, flags: bool = True) -> str:
    """The whole line. Text must be translated already."""
    return say("error: {message}", message=what if isinstance(what, str) else explain(what, flags=flags))


def as_note(what: DdzError | Message | str, *, flags: bool = True) -> str:
    return say("note: {message}", message=what if isinstance(what, str) else explain(what, flags=flags))


def check_lookalikes(*typed: str | None) -> None:
    """Refuses a Latin T or B, where the other cards that were typed are in Cyrillic."""
    if not "".join(filter(None, typed)).isascii():
        from ddz_core.plays.notation import check_alphabets  # plain letters are read without the tables of notation

        check_alphabets(typed)


def _flags() -> dict[str, str]:
    """By each name of the running command's flags, the long name that was typed, or else the first."""
    context = click.get_current_context(silent=True)
    if context is None:
        return {}
    command: click.Command | None = context.command
    if isinstance(command, click.Group):
        command = command.commands.get(context.invoked_subcommand or "")
    flags: dict[str, str] = {}
    for parameter in command.params if command else ():
        if names := [name for name in parameter.opts if name.startswith("--")]:
            flags |= dict.fromkeys(names, next((name for name in names if name in _typed), names[0]))
    return flags
