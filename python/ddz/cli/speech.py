"""The language that this run of `ddz` speaks: that of `--lang`, else of the cards typed, else of the locale."""

from collections.abc import Sequence
from itertools import pairwise

from ddz._i18n import LANGUAGES, locales
from ddz._i18n.language import Language

_spoken = Language()


def spoken() -> Language:
    return _spoken


def speak(language: Language) -> Language:
    global _spoken
    _spoken = language
    return language


def begin(arguments: Sequence[str]) -> None:
    """Looks for `--lang` ahead of Click, whose help and errors may come before it has read that option."""
    words = [part for argument in arguments for part in argument.split("=", 1)]
    codes = [code.lower() for flag, code in pairwise(words) if flag == "--lang" and code.lower() in LANGUAGES]
    speak(Language(codes[-1], is_settled=True) if codes else Language(locales.of_locale()))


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
