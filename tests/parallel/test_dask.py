"""All that needs a Dask cluster shares one, since it takes seconds to start."""

import itertools
import json
import os
import random
import signal
import sys
import time
from concurrent.futures import BrokenExecutor, Executor, Future
from types import SimpleNamespace

import pytest

import ddz
from ddz import solve_many
from support.positions import duels
from support.work import solve_and_play

TINY = ddz.Position("34", "5")


@pytest.fixture(scope="module")
def dask_client():
    distributed = pytest.importorskip("distributed")
    addresses = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    cluster = distributed.LocalCluster(n_workers=2, threads_per_worker=1, **addresses)
    with cluster, distributed.Client(cluster, set_as_default=False) as client:
        yield client


def test_the_command_line_on_dask(dask_client, cli, tmp_path):
    positions = duels(200)
    (tmp_path / "f").write_text("".join("{} {}\n".format(*position.hands) for position in positions))
    status, out, _ = cli(f"solve --file {tmp_path / 'f'} --json --scheduler {dask_client.scheduler.address}")
    answers = [(answer["line_number"], answer["outcome"]) for answer in map(json.loads, out.splitlines())]
    assert (status, answers) == (0, [(line, ddz.solve(each).outcome) for line, each in enumerate(positions, start=1)])


@pytest.mark.parametrize("jobs", [None, 2])
def test_inside_a_task(dask_client, jobs):
    assert dask_client.submit(solve_and_play, jobs).result() == solve_and_play(1)


def test_a_users_bot_and_dasks_modules_keep_their_random_numbers(dask_client, cli, module_of, tmp_path):
    """Dask's workers are daemons, which `multiprocessing` allows no children."""
    from dask import sizeof

    module_of("import random\ndef act(view):\n    return random.choice(view.legal_moves())")
    dask_client.run(lambda folder: sys.path.append(folder), str(tmp_path))
    status, out, err = cli(f"arena mine:act random --deals 3 --json --scheduler {dask_client.scheduler.address}")
    assert status == 0, err
    here = ddz.arena.run([lambda view: random.choice(view.legal_moves()), "random"], deals=3, jobs=1)
    assert [(bot["moves"], bot["overall"]["score"]["mean"]) for bot in json.loads(out)["bots"]] == [
        (bot.moves, bot.overall.score.mean) for bot in here.bots
    ]
    assert sizeof.random is random


def test_a_result_whose_dask_worker_dies_just_after_giving_it_is_no_error(dask_client, monkeypatch):
    from distributed import Future as DaskFuture

    fetch, fetched = DaskFuture._result, itertools.count()

    async def fetch_and_lose(future, **options):
        result = await fetch(future, **options)
        if next(fetched) in (0, 1, 2):
            future._state.lose()
        return result

    monkeypatch.setattr(DaskFuture, "_result", fetch_and_lose)
    positions = duels(300)
    solutions = solve_many(positions, executor=dask_client.get_executor(pure=False))
    assert list(solutions) == [ddz.solve(position) for position in positions]


def test_an_error_that_dask_keeps_giving_is_raised():
    class Failing(Executor):
        _client = SimpleNamespace(status="running")

        def submit(self, *_):
            future = Future()
            future.set_exception(ValueError("again"))
            return future

    with pytest.raises(ValueError, match="again"):
        list(solve_many([TINY] * 10, executor=Failing()))


def test_a_lost_scheduler_is_not_waited_for():
    class CutOff(Executor):
        _client = SimpleNamespace(status="closed")

        def submit(self, *_):
            return Future()

    with pytest.raises(BrokenExecutor, match="scheduler was lost"):
        list(solve_many([TINY], executor=CutOff()))


def test_every_row_is_answered_once_when_a_dask_worker_is_killed(dask_client, monkeypatch):
    monkeypatch.setattr("ddz._parallel.ordered_map.READ_AHEAD", 100)  # so that most are sent after the kill
    nanny = min(dask_client.cluster.workers.values(), key=lambda each: each.pid)
    victim = nanny.worker_address
    nanny.close_gracefully()  # only tells it to start no other worker
    positions = duels(100) * 20
    solutions = solve_many(positions, executor=dask_client.get_executor(pure=False), jobs=2)
    before = list(itertools.islice(solutions, 200))
    os.kill(nanny.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
    assert [*before, *solutions] == [ddz.solve(position) for position in positions[:100]] * 20
    # The scheduler may learn of the death only now, and until then a call to every worker would fail.
    deadline = time.monotonic() + 60
    while victim in dask_client.nthreads():
        assert time.monotonic() < deadline
        time.sleep(0.05)
