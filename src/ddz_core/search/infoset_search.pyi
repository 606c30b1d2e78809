from collections.abc import Callable
from typing import Self, final

from ddz_core.game.game import View
from ddz_core.plays.play import Play

@final
class InfosetSearch:
    def __new__(cls, view: View, partner_passes: bool, check: Callable[[], object], table_bits: int = ...) -> Self: ...
    @property
    def nodes(self) -> int: ...
    def is_sure(self, move: Play, nodes: int) -> bool | None: ...
