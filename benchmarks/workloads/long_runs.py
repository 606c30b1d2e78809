"""Long runs, and the resident memory of the process along the way. Linux only."""

import ctypes
import itertools
import os
from collections.abc import Callable
from pathlib import Path

import ddz
from benchmarks.workloads.games import vector_steps
from benchmarks.workloads.inputs import leads

PARTS = 10  # of a run. One more comes first, to fill the caches
GAMES = 1000
WARM_UP_NODES = 300_000


def _steps(a_part: int, **options: object) -> Callable[[int], object]:
    run = vector_steps(GAMES, a_part // GAMES, **options).run
    return lambda _: run()


def _solves(a_part: int, solver: ddz.Solver | None = None) -> Callable[[int], object]:
    """No two of the same deal. One in a hundred is for the shortest line, on two threads."""
    half = (PARTS + 1) * a_part // 2
    positions = leads(half, (10, 10)) + leads(half, (8, 6, 6))
    solve = solver.solve if solver else ddz.solve
    # Each thread's caches grow by a few steps to a fixed size, which small positions reach only after many calls.
    deals, nodes = itertools.cycle(leads(100, (20, 17, 17))), 0
    while nodes < WARM_UP_NODES:
        nodes += solve(next(deals), threads=2, node_limit=20_000).nodes
    long_deal = next(deal for deal in deals if ddz.solve(deal, node_limit=20_000).outcome == "unknown")

    def run(part: int) -> None:
        for at, position in enumerate(positions[part :: PARTS + 1]):
            solve(position, shortest=at % 100 == 0, threads=1 if at % 100 else 2)
        solve(long_deal, threads=2, node_limit=1000)  # after which `ddz.solve` keeps no caches, so each part ends alike

    return run


# How many calls, and what makes a part of them.
RUNS: dict[str, tuple[int, Callable[[int], Callable[[int], object]]]] = {
    "VecEnv": (10_000_000, _steps),
    "VecEnv with features": (
        10_000_000,
        lambda count: _steps(count, bidding=True, features="douzero", skip_forced=True, threads=2),
    ),
    "solve": (100_000, _solves),
    "Solver of 1 MB": (100_000, lambda count: _solves(count, ddz.Solver(memory_mb=1))),
}


def _resident_megabytes() -> float:
    """Without what is freed. glibc keeps that for reuse, up to the size of the largest table so far."""
    getattr(ctypes.CDLL(None), "malloc_trim", int)(0)
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20


def megabytes_by_part(name: str, calls: int) -> list[float]:
    """At the start, and after each part."""
    run, sizes = RUNS[name][1](calls // PARTS), []
    for part in range(PARTS + 1):
        run(part)
        sizes.append(_resident_megabytes())
    return sizes
