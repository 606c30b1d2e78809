"""A theme or an idea may be typed as it is printed in any language. Other text is left for the library to refuse."""

from collections.abc import Iterable, Mapping

from ddz._i18n import LANGUAGES
from ddz._i18n.language import Language
from ddz._i18n.terms import THEME_NAMES
from ddz.analysis import IDEAS, idea_title


def theme_named(text: str) -> str:
    return _named(text, {name: [each.say(title) for each in _languages()] for name, title in THEME_NAMES.items()})


def idea_named(text: str) -> str:
    """Its name will do without "idea_"."""
    titles = {name: [each.message(idea_title(name)) for each in _languages()] for name in IDEAS}
    return _named(text, {name: [name.removeprefix("idea_"), *titles[name]] for name in IDEAS})


def _languages() -> Iterable[Language]:
    return map(Language, LANGUAGES)


def _named(text: str, spellings: Mapping[str, list[str]]) -> str:
    return next((name for name, others in spellings.items() if _plain(text) in map(_plain, [name, *others])), text)


def _plain(name: str) -> str:
    return "".join(filter(str.isalpha, name.casefold())).replace("ё", "е")
