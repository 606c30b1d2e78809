"""The static site that is in $DDZ_SITE, in Chromium. The targets of time and memory are asserted only in a full run."""

import json
import os
import sys
import time
from pathlib import Path
from statistics import median

import pytest

import ddz
from benchmarks.workloads.inputs import leads
from benchmarks.workloads.site import hosted, visiting
from ddz._service.context import Limits
from ddz._service.entry import call

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

MOST_MB_FIRST = 6
MOST_TIMES_NATIVE = 2
MOST_SECONDS_TO_START = 2.5
MOST_MB_OF_MEMORY = 256


@pytest.fixture(scope="module")
def host():
    pytest.importorskip("playwright", reason='needs the extra "web-test"')
    with hosted(Path(os.environ.get("DDZ_SITE") or pytest.skip("needs .ci/site FOLDER, and DDZ_SITE=FOLDER"))) as host:
        yield host


def _request(position, **options):
    return {"hands": list(map(str, position.hands)), "landlord": position.landlord, "rules": "standard", **options}


def test_the_first_visit_and_the_next(measure, host, tmp_path):
    """To the first answer. The engine's CPU is that of its worker, and of the threads that compile for it."""

    @measure
    def _(full):
        host.sizes.clear()
        with visiting(host, tmp_path) as visit:
            visit.get_first_answer()
            figures = {"MB before the first answer": sum(host.sizes) / 1e6}
            assert figures["MB before the first answer"] <= MOST_MB_FIRST
            if not full:
                return figures
            visit.keep_offline()
        whole, engine = [], []
        for _ in range(3):
            with visiting(host, tmp_path) as visit:
                before = visit.cpu_seconds(), visit.drawing_seconds()
                visit.get_first_answer()
                whole.append(visit.cpu_seconds() - before[0])
                engine.append(whole[-1] - (visit.drawing_seconds() - before[1]))
        figures |= {"s of the engine's CPU on a later visit": median(engine), "with the page's": median(whole)}
        assert median(engine) <= MOST_SECONDS_TO_START, figures
        return figures


def test_the_solver_beside_the_native_one(measure, host, tmp_path):
    """On the whole deals that take from 20,000 to 500,000 nodes, after one round for the browser to optimize it."""

    @measure
    def _(full):
        positions = leads(60, (20, 17, 17)) if full else leads(2, (10, 9, 9))
        if full:
            nodes = {position: ddz.solve(position, node_limit=600_000).nodes for position in positions}
            positions = [position for position in positions if 20_000 <= nodes[position] <= 500_000]
        native_seconds = site_seconds = 0.0
        with visiting(host, tmp_path) as visit:
            visit.get_first_answer()
            if full:
                visit.keep_offline()
            limits = Limits(memory_mb=visit.ask("limits")["memory_mb"])
            for request in map(_request, positions[:5]):
                visit.ask("solve", **request)
            for request in map(_request, positions):
                before = time.process_time(), visit.cpu_seconds()
                native = json.loads(call("solve", json.dumps(request), limits=limits).text)
                native_seconds += time.process_time() - before[0]
                solved = visit.ask("solve", **request)
                site_seconds += visit.cpu_seconds() - before[1]
                assert (solved["outcome"], solved["nodes"]) == (native["outcome"], native["nodes"])
        ratio = site_seconds / native_seconds
        assert not full or ratio <= MOST_TIMES_NATIVE, ratio
        return {"positions": len(positions), "s of CPU, native": native_seconds, "times that on the site": ratio}


def test_memory_in_a_long_search(measure, host, tmp_path):
    """The engine has all its files and the bot, and the search fills its table."""

    @measure
    def _(full):
        if not full:
            pytest.skip("takes minutes")
        hard = next(each for each in leads(100, (20, 17, 17)) if ddz.solve(each, node_limit=10**6).outcome == "unknown")
        deal = _request(hard, all=True, shortest=True)
        with visiting(host, tmp_path) as visit:
            visit.get_first_answer()
            sizes = [visit.private_megabytes()]
            visit.ask("game/hint", record=visit.ask("game/deal")["record"])
            visit.ask("read/game", base64="tdjW96O6MzMzNDQ0")  # GB18030
            visit.begin("solve", **deal, time_limit=90)
            while visit.is_busy():
                sizes.append(visit.private_megabytes())
                visit.page.wait_for_timeout(200)
            heap = visit.heap_megabytes()
        figures = {"MB of heap": heap, "the whole process at the first answer": sizes[0], "at the most": max(sizes)}
        assert max(heap, *sizes) < MOST_MB_OF_MEMORY, figures
        return figures
