"""The page's texts. Its modules mark them as `t("Undo")` and `tn("{count} card", "{count} cards", count)`."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from ddz._i18n import LANGUAGES
from ddz._i18n.catalogue import catalogue
from ddz._i18n.language import Language

CONTEXT = "page"

_STRING = r'\s*("(?:[^"\\]|\\.)*")'
_MARK = re.compile(rf"\bt\({_STRING}|\btn\({_STRING},{_STRING}")


class PageLanguage(Language):
    """The page's cards show J, Q, K and A in every language, so its messages do too."""

    def term(self, context: str | None, text: str, /) -> str:
        return text if context == "card" and text in "JQKA" else super().term(context, text)


def marked(module: Path) -> Iterator[str | tuple[str, str]]:
    for text, one, several in _MARK.findall(module.read_text(encoding="utf-8")):
        yield json.loads(text) if text else (json.loads(one), json.loads(several))


def texts(code: str) -> dict[str, list[str]]:
    """By English text, its translation in each plural form."""
    return {text: forms for (context, text), forms in catalogue(code).forms.items() if context == CONTEXT}


def preferred(accept_language: str) -> str:
    """The best of our languages by HTTP's header Accept-Language."""
    weights: dict[str, float] = {}
    for item in accept_language.lower().split(","):
        found = re.fullmatch(r"\s*([a-z]+)[\w-]*\s*(?:;\s*q=(\d(?:\.\d*)?)\s*)?", item)
        if found and found[1] in LANGUAGES and (weight := float(found[2] or 1)) > weights.get(found[1], 0):
            weights[found[1]] = weight
    return max(weights, key=weights.__getitem__, default=LANGUAGES[0])
