"""A bot's name with its effort, as in `search:1000`."""

import re

_WITH_EFFORT = re.compile(r"(\w+):(\d[\d_,]{0,20})?")


def split_effort(name: str) -> tuple[str, int | None]:
    found = _WITH_EFFORT.fullmatch(name)
    if found is None:
        return name, None
    return found[1], int(re.sub("[_,]", "", found[2])) if found[2] else None
