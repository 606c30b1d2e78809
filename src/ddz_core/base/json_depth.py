"""How deep JSON text nests. Readers ask before they parse it, since the parser recurses."""

import re
from itertools import accumulate

_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')


def nests_deeper(text: str, most: int) -> bool:
    if text.count("[") + text.count("{") <= most:
        return False
    brackets = re.findall(r"[][{}]", _STRING.sub("", text))
    return any(depth > most for depth in accumulate(1 if bracket in "[{" else -1 for bracket in brackets))
