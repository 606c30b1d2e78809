"""The fastest build of the search bot that this CPU can run. All builds give the same values."""

from typing import TYPE_CHECKING

from ddz_core.base.cpu import has_avx2

if TYPE_CHECKING or not has_avx2():
    from ddz_core.bots.search_plain import costly_bombs, search_forecasts, search_move
else:
    from ddz_core.bots.search_avx2 import costly_bombs, search_forecasts, search_move

__all__ = ["costly_bombs", "search_forecasts", "search_move"]
