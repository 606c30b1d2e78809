import itertools
import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import pytest

import ddz
from ddz import solve_many
from ddz._parallel.ordered_map import READ_AHEAD
from ddz._solver import many
from support import fresh_python
from support.minimax import endgames
from support.positions import duels, leads
from support.work import solve_and_play

TINY = ddz.Position("34", "5")


@pytest.fixture(params=["here", "on a pool"])
def _anywhere(request):
    if request.param == "on a pool":
        request.getfixturevalue("_on_a_pool")


@pytest.fixture
def _on_a_pool(monkeypatch):
    monkeypatch.setattr(many, "_POOL_SECONDS", 0)
    monkeypatch.setattr(many, "_SENDING_SECONDS", 0)


class CountingPool(ThreadPoolExecutor):
    tasks = 0

    def submit(self, *args):
        self.tasks += 1
        return super().submit(*args)


@pytest.mark.usefixtures("_anywhere")
@pytest.mark.parametrize("jobs", [None, 1, 3])
def test_it_answers_as_solve_does(jobs):
    positions = duels(300)
    expected = [ddz.solve(position, shortest=True) for position in positions]
    assert list(solve_many(iter(positions), shortest=True, jobs=jobs)) == expected
    assert multiprocessing.active_children() == []


@pytest.mark.usefixtures("_anywhere")
def test_best_scores_of_a_game_that_goes_on_while_it_is_read():
    def endgame():
        game, bot = ddz.Game(seed=1, landlord=0), ddz.bots.make("greedy", 0)
        while not game.is_over:
            if sum(game.hand_sizes) < 25:
                yield game
            game.step(bot.act(game.view(game.turn)))

    expected = [ddz.solve(game, best_score=True) for game in endgame()]
    assert len(expected) > 3
    assert None not in [solution.doublings for solution in expected]
    assert list(solve_many(endgame(), best_score=True, jobs=2)) == expected
    with ThreadPoolExecutor(2) as pool:
        assert list(solve_many(endgame(), best_score=True, executor=pool)) == expected


@pytest.mark.parametrize("options", [{}, {"shortest": True}, {"best_score": True}], ids=str)
def test_no_position_leaves_a_trace_on_the_next(options):
    """Each comes twice, among others of all sizes and rules."""
    threes = zip(endgames(60, 26, "traces"), leads(60, (14, 14)), duels(60), strict=True)
    positions = [position for three in threes for position in three * 2]
    expected = [ddz.solve(position, node_limit=1500, **options) for position in positions]
    assert list(solve_many(positions, node_limit=1500, jobs=1, **options)) == expected


def test_no_positions():
    assert list(solve_many([])) == []


@pytest.mark.usefixtures("_anywhere")
def test_limits_are_for_each_position():
    positions = duels(30, 15)
    for limit in 0, 10:
        expected = [ddz.solve(position, node_limit=limit) for position in positions]
        assert list(solve_many(positions, node_limit=limit, jobs=2)) == expected
    assert "unknown" in [ddz.solve(position, node_limit=0).outcome for position in positions]


def test_a_pool_runs_only_while_positions_are_worth_sending(monkeypatch):
    monkeypatch.setattr(many, "_SENDING_SECONDS", 60)
    monkeypatch.setattr(many, "_POOL_SECONDS", 60)
    monkeypatch.setattr(many, "_EASY_IN_A_ROW", 10)
    clock = itertools.accumulate(itertools.chain([0] * 11, [121], itertools.repeat(0)))  # the sixth seems hard
    monkeypatch.setattr(many, "perf_counter", clock.__next__)
    positions = duels(100)
    solutions, has_pool = zip(
        *((each, bool(multiprocessing.active_children())) for each in solve_many(positions, jobs=2)), strict=True
    )
    assert list(solutions) == list(map(ddz.solve, positions))
    assert has_pool == (False,) * 6 + (True,) * 10 + (False,) * 84


def test_tiny_positions_go_in_chunks_and_the_executor_stays_open():
    with CountingPool(2) as pool:
        assert sum(1 for _ in solve_many([TINY] * 5000, executor=pool)) == 5000
        assert pool.tasks < 500
        assert pool.submit(int).result() == 0


@pytest.mark.usefixtures("_anywhere")
def test_it_reads_only_a_little_ahead():
    read = itertools.count()
    solutions = solve_many((TINY for _ in read), jobs=2)
    assert len(list(itertools.islice(solutions, 5000))) == 5000
    solutions.close()
    assert next(read) < 5000 + 3 * READ_AHEAD
    assert multiprocessing.active_children() == []


def failing_source():
    yield from [TINY] * 50
    raise OSError("the disk is gone")


@pytest.mark.parametrize(
    ("source", "error"),
    [
        (lambda: [*[TINY] * 50, "34 5", TINY], TypeError),
        (lambda: [*[TINY] * 50, ddz.Position("3", "4").after("3")], ddz.PositionError),
        (failing_source, OSError),
    ],
)
@pytest.mark.usefixtures("_anywhere")
def test_an_error_comes_in_its_turn(source, error):
    solutions = solve_many(source(), jobs=2)
    assert len(list(itertools.islice(solutions, 50))) == 50
    with pytest.raises(error):
        next(solutions)


@pytest.mark.parametrize(
    ("positions", "options", "error", "cause"),
    [
        (TINY, {}, TypeError, "positions"),
        ("34 5", {}, TypeError, "positions"),
        ([], {"jobs": 0}, ddz.ArgumentError, "jobs"),
        ([], {"executor": "tcp://127.0.0.1:1"}, TypeError, "get_executor"),
        ([], {"time_limit": -1}, ddz.ArgumentError, "time_limit"),
        ([], {"threads": 0}, ddz.ArgumentError, "threads"),
    ],
)
def test_bad_arguments_raise_at_the_call(positions, options, error, cause):
    with pytest.raises(error, match=cause):
        solve_many(positions, **options)


@pytest.mark.usefixtures("_on_a_pool")
def test_a_killed_process_is_replaced(monkeypatch):
    monkeypatch.setattr("ddz._parallel.ordered_map.READ_AHEAD", 100)  # so that most are sent after the kill
    positions = duels(100) * 20
    solutions = solve_many(positions, jobs=2)
    first = list(itertools.islice(solutions, 2))  # the pool starts after one
    multiprocessing.active_children()[0].kill()
    assert [*first, *solutions] == [ddz.solve(position) for position in positions[:100]] * 20


def test_inside_the_worker_of_a_pool():
    """It is a daemon, which `multiprocessing` allows no children."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(solve_and_play, [None, 2]) == [solve_and_play(1)] * 2


def test_spawned_workers_and_a_light_import():
    code = """
import multiprocessing, sys, ddz
print("concurrent.futures" in sys.modules)
from ddz import solve_many
multiprocessing.set_start_method("spawn")
ddz._solver.many._POOL_SECONDS = 0
print(*(solution.outcome for solution in solve_many([ddz.Position("34", "5"), ddz.Position("3", "5")], jobs=2)))
"""
    assert fresh_python(code).split() == ["False", "loss", "win"]
