"""`ddz.batch.solve`, for rows that are checked."""

import threading

import numpy as np
from numpy.typing import NDArray

from ddz._parallel.slices import run_slices
from ddz._solver.search import checked_nodes, checked_threads
from ddz_core.eval.weights_file import shipped_weights
from ddz_core.game.position_rows import PositionRows
from ddz_core.search.engine import RowSolver

_ROWS_AT_ONCE = 1024


def solve_rows(rows: PositionRows, node_limit: int | None, threads: int) -> tuple[NDArray[np.int8], NDArray[np.int32]]:
    limit = checked_nodes(node_limit)
    outcomes, moves = np.empty(rows.count, np.int8), np.empty(rows.count, np.int32)
    stop = threading.Event()
    run_slices(
        lambda: RowSolver(shipped_weights(), rows, outcomes, moves, limit, stop.is_set).solve,
        rows.count,
        threads=checked_threads(threads),
        most_rows=_ROWS_AT_ONCE,
        stop=stop.set,
    )
    return outcomes, moves
