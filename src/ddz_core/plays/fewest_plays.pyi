from typing import final

from ddz_core.plays.hand import _Cards
from ddz_core.plays.play import Play
from ddz_core.plays.rules import Rules

@final
class Splitter: ...

def fewest_plays(hand: _Cards, *, rules: Rules | str = "house") -> list[Play]: ...
