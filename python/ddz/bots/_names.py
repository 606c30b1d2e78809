"""A bot's name with its settings, as in `search:1000+score`."""

import re
from typing import NamedTuple

_WITH_SETTINGS = re.compile(r"(\w+)(?::(\d[\d_,]{0,20})?)?(?:\+(\w+))?")


class Spec(NamedTuple):
    name: str
    effort: int | None = None
    objective: str | None = None


def read_spec(text: str) -> Spec:
    found = _WITH_SETTINGS.fullmatch(text)
    if found is None:
        return Spec(text)
    return Spec(found[1], int(re.sub("[_,]", "", found[2])) if found[2] else None, found[3])
