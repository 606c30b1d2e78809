"""The page's texts. Its modules mark them as `t("Undo")` and `tn("{count} card", "{count} cards", count)`."""

import json
import re

from ddz._i18n import LANGUAGES
from ddz._i18n.language import CATALOGUES, Language


class PageLanguage(Language):
    """The page's cards show J, Q, K and A in every language, so its messages do too."""

    def term(self, context: str | None, text: str, /) -> str:
        return text if context == "card" and text in "JQKA" else super().term(context, text)


def texts(code: str) -> dict[str, list[str]]:
    """By English text, its translation in each plural form."""
    if code == LANGUAGES[0]:
        return {}
    found: dict[str, list[str]] = json.loads((CATALOGUES / f"{code}.page.json").read_bytes())
    return found


def preferred(accept_language: str) -> str:
    """The best of our languages by HTTP's header Accept-Language."""
    weights: dict[str, float] = {}
    for item in accept_language.lower().split(","):
        found = re.fullmatch(r"\s*([a-z]+)[\w-]*\s*(?:;\s*q=(\d(?:\.\d*)?)\s*)?", item)
        if found and found[1] in LANGUAGES and (weight := float(found[2] or 1)) > weights.get(found[1], 0):
            weights[found[1]] = weight
    return max(weights, key=weights.__getitem__, default=LANGUAGES[0])
