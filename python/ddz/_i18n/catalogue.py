"""Reads a language's .po file as it stands, so that nothing is compiled and an edit shows at once.

Babel's reader would take longer than all the rest of a short command.
"""

import gettext
import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("catalogues")

_LINE_BREAK = re.compile(r'"\s*\n"')
_FIELD = re.compile(r'^(msg\S+) "(.*)"', re.MULTILINE)


@dataclass(frozen=True)
class Catalogue:
    """The empty one gives English."""

    forms: dict[tuple[str | None, str], list[str]] = field(default_factory=dict)  # by context and English text
    plural: Callable[[int], int] = lambda count: count != 1

    def text(self, english: str, context: str | None = None, count: int = 1) -> str | None:
        forms = self.forms.get((context, english))
        return forms[self.plural(count) if len(forms) > 1 else 0] if forms else None


@cache
def catalogue(code: str) -> Catalogue:
    return Catalogue() if code == "en" else parsed((FOLDER / f"{code}.po").read_text(encoding="utf-8"))


def parsed(source: str) -> Catalogue:
    """As msgfmt does, it leaves out entries that are empty, fuzzy or obsolete."""
    forms = {}
    for entry in _LINE_BREAK.sub("", source).split("\n\n"):
        fields = {name: json.loads(f'"{text}"') if "\\" in text else text for name, text in _FIELD.findall(entry)}
        translated = [text for name, text in fields.items() if name.startswith("msgstr")]
        if translated and all(translated) and ", fuzzy" not in entry.partition("msgid")[0]:
            forms[fields.get("msgctxt"), fields["msgid"]] = translated
    formula = forms.pop((None, ""))[0].partition("plural=")[2].partition(";")[0]
    return Catalogue(forms, gettext.c2py(formula))
