import itertools
import multiprocessing
import subprocess
import sys
import threading
import time
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor

import pytest

from ddz._parallel.ordered_map import OrderedMap
from support.work import die, endless_at_none


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_slow_item_holds_back_none_before_it_and_leaving_stops_every_worker(jobs):
    threads = threading.active_count()
    with OrderedMap(endless_at_none, jobs=jobs) as workers:
        results = itertools.chain.from_iterable(workers.batches([*range(100), *[None] * (1 if jobs == 1 else 2)]))
        assert list(itertools.islice(results, 100)) == list(range(100))
    assert (multiprocessing.active_children(), threading.active_count()) == ([], threads)


def test_it_gives_up_on_workers_that_keep_dying():
    with OrderedMap(die, jobs=2) as workers, pytest.raises(BrokenExecutor):
        list(workers.batches([1]))


def test_a_stop_gives_out_what_waits_behind_an_unfinished_item():
    last_is_done = threading.Event()

    def work(item, checkpoint):
        while item == 1:
            checkpoint()
            time.sleep(0.001)
        if item == 3:
            last_is_done.set()
        return item

    results = []
    with ThreadPoolExecutor(2) as pool, OrderedMap(work, executor=pool) as workers:
        for batch in workers.batches(range(4)):
            results += batch
            if last_is_done.is_set():
                workers.stop()
    assert results == [0, 2, 3]


FEW_FILES = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))"
FEW_THREADS = """
import itertools, threading
start, started = threading.Thread.start, itertools.count()
def refuse(thread):
    if next(started) >= {}:
        raise RuntimeError("can't start new thread")
    start(thread)
threading.Thread.start = refuse
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs resource limits")
@pytest.mark.parametrize(
    ("limit", "arguments"),
    [
        (FEW_FILES, "solve --file FILE -j 32"),
        (FEW_FILES, "arena greedy random -j 32"),
        (FEW_FILES.replace("64", "9"), "arena mine:act random -j 2"),
        (FEW_THREADS.format(0), "solve --file FILE -j 1"),
        (FEW_THREADS.format(0), "solve --file - -j 1"),
        (FEW_THREADS.format(0), "arena greedy random -j 2"),
        (FEW_THREADS.format(1), "arena greedy random -j 2"),
        (FEW_THREADS.format(1), "arena mine:act random -j 1"),
    ],
    ids=lambda text: text if " -j " in text else "",
)
def test_workers_that_cant_be_started_end_in_one_line(limit, arguments, tmp_path, module_of):
    module_of("def act(view):\n    return view.legal_moves()[0]")
    (tmp_path / "f").write_text("34 5\n")
    words = [str(tmp_path / "f") if word == "FILE" else word for word in arguments.split()]
    command = [sys.executable, "-c", f"{limit}\nfrom ddz.cli import main; main()", *words]
    run = subprocess.run(command, input="34 5\n", capture_output=True, text=True, timeout=60)
    assert (run.returncode, len(run.stderr.splitlines()), "can't start the workers" in run.stderr) == (1, 1, True), run
