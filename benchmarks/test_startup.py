"""What a new process pays before its first answer."""

import subprocess
import sys
import time

import pytest

# name: what comes before, and what is timed
STEPS = {
    "import ddz": ("", "import ddz"),
    "first legal_moves": ("import ddz", "ddz.legal_moves('3 3 3 4 10', rules='loose')"),
    "first all_plays": ("import ddz", "ddz.all_plays('loose')"),
    "first batch call": ("import ddz.batch", "ddz.batch.legal_moves([[1] * 15], rules='loose')"),
    "first solve": ("import ddz", "ddz.solve(ddz.Position('RAQQJJT999844', 'B22AAT886633'))"),
}


class ChildClock:
    """A timer that advances by the CPU time that child processes report."""

    __name__ = "child_clock"
    now = 0.0

    def __call__(self):
        return self.now + time.process_time() * 1e-6  # it has to tick by itself, to be calibrated


CLOCK = ChildClock()


@pytest.mark.benchmark(group="start-up", timer=CLOCK)
@pytest.mark.parametrize("name", STEPS)
def test_startup(benchmark, name):
    before, step = STEPS[name]
    code = f"{before}\nfrom time import thread_time as now\nstart = now()\n{step}\nprint(now() - start)"

    def run():
        CLOCK.now += float(subprocess.check_output([sys.executable, "-c", code]))

    benchmark.pedantic(run, rounds=9)
