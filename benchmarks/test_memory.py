"""Long runs leave memory flat. Each has a new process, since memory that others have freed would hide a leak."""

import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest

from benchmarks.workloads.long_runs import RUNS, megabytes_by_part

MOST_GROWTH = 1  # MB. That is 10 bytes a solve, and the smallest block of `malloc` takes 32


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
@pytest.mark.parametrize("name", RUNS)
def test_memory_stays_flat(measure, monkeypatch, name):
    monkeypatch.setenv("MALLOC_ARENA_MAX", "1")  # glibc doesn't give back all that is free in a thread's own arena

    @measure
    def _(full):
        calls = RUNS[name][0] // (1 if full else 10)
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            sizes = pool.submit(megabytes_by_part, name, calls).result()
        assert sizes[-1] - sizes[0] < MOST_GROWTH, sizes
        return {"calls": calls, "MB at the start": sizes[0], "at the end": sizes[-1], "at the most": max(sizes)}
