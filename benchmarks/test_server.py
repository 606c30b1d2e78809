"""The server, through HTTP. The targets are asserted only in a full run."""

import sys
from statistics import median

import pytest

from benchmarks.workloads.server import served

MOST_MS = 20
MOST_KB = 150
MOST_GROWTH = 2  # MB. That is 100 bytes a request


@pytest.fixture(scope="module")
def server():
    pytest.importorskip("starlette", reason='needs the extra "web"')
    with served() as server:
        server.solve_puzzle(5)
        yield server


def _milliseconds(seconds):
    return {"median ms": 1e3 * median(seconds), "99th percentile": 1e3 * seconds[len(seconds) * 99 // 100]}


def test_the_puzzle_through_http(measure, server):
    @measure
    def _(full):
        figures = _milliseconds(server.solve_puzzle(200 if full else 5))
        assert not full or figures["median ms"] < MOST_MS, figures
        return figures


def test_20_clients_beside_a_hard_deal(measure, server):
    @measure
    def _(full):
        with server.searching():
            seconds = server.solve_puzzle(500 if full else 40, clients=20)
        return {"right answers": len(seconds)} | _milliseconds(seconds)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_the_servers_memory_stays_flat(measure, server):
    @measure
    def _(full):
        part, sizes = 2_000 if full else 4, []
        for _ in range(11):  # the first part warms the threads up
            server.solve_puzzle(part, clients=2)
            sizes.append(server.megabytes())
        assert not full or sizes[-1] - sizes[0] < MOST_GROWTH, sizes
        return {"requests": 10 * part, "MB at the start": sizes[0], "at the end": sizes[-1], "at the most": max(sizes)}


def test_the_first_screen(measure, server):
    @measure
    def _(_full):
        """In Russian, whose texts are the longest."""
        sizes = {f"KB, {encoding}": server.first_screen("ru", encoding) / 1e3 for encoding in ("gzip", "identity")}
        assert max(sizes.values()) < MOST_KB, sizes
        return sizes
