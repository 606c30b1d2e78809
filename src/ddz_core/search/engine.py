"""The fastest build of the search that this CPU can run. All builds give the same results, node for node."""

from typing import TYPE_CHECKING

from ddz_core.base.cpu import has_avx2

if TYPE_CHECKING or not has_avx2():
    from ddz_core.search.engine_plain import MOST_THREADS, Engine, RowSolver
else:
    from ddz_core.search.engine_avx2 import MOST_THREADS, Engine, RowSolver

__all__ = ["MOST_THREADS", "Engine", "RowSolver"]
