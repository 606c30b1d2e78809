"""Limits, interrupts, threads, memory and the kept table."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

import ddz
from support import DATA, fresh_python
from support.engines import stalling_solver
from support.positions import leads

PUZZLE = ddz.Position("RAQQJJT999844", "B22AAT886633")
LONG = ddz.Position("56889TJJQKKA22", "35779TTJQQQK2R", rules="standard")
DEAL = leads(1, (20, 17, 17))[0]  # for the stalling solver
EASY = ddz.Position("3KK", "4A")

# tests/data/solutions-1.pickle holds these. It is stored data: add a file for a new format, never change one.
VALUES = [
    ddz.Solution(outcome=ddz.Outcome.UNKNOWN, move=None, nodes=5),
    ddz.Solution(
        outcome=ddz.Outcome.WIN, move=ddz.PASS, nodes=7, plays_to_win=1, line=(ddz.PASS,) * 2, is_shortest=True
    ),
    ddz.Progress(seconds=0.5, nodes=9, moves_done=1, moves_total=3),
    ddz.Outcome.LOSS,
]


def test_the_readme_puzzle_has_one_winning_lead():
    assert [str(move) for move, solution in ddz.analyze(PUZZLE).items() if solution.outcome == "win"] == ["8"]


def test_results_are_values():
    assert eval(repr(VALUES)) == pickle.loads(pickle.dumps(VALUES)) == VALUES
    assert pickle.loads((DATA / "solutions-1.pickle").read_bytes()) == VALUES
    assert len(set(VALUES)) == len(VALUES)


def test_one_thread_repeats_itself():
    assert ddz.solve(LONG, shortest=True) == ddz.solve(LONG, shortest=True) == ddz.Solver().solve(LONG, shortest=True)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("limit", [{"node_limit": 0}, {"node_limit": 3000}, {"time_limit": 0}, {"time_limit": 0.02}])
def test_a_limit_gives_unknown(limit, threads):
    solution = stalling_solver().solve(DEAL, threads=threads, shortest=True, **limit)
    assert (solution.outcome, solution.move, solution.plays_to_win, solution.line) == ("unknown", None, None, ())
    assert solution.nodes <= limit.get("node_limit", 10**9) * (1 if threads == 1 else 2)


def test_a_limit_is_for_the_whole_analysis():
    solutions = stalling_solver().analyze(DEAL, node_limit=5000)
    assert list(solutions) == DEAL.legal_moves()
    assert sum(solution.nodes for solution in solutions.values()) == 5000
    assert all((each.move is None) == (each.outcome == "unknown") for each in solutions.values())


def test_a_late_limit_keeps_the_outcome_and_a_line():
    needed, best = ddz.solve(LONG).nodes, ddz.solve(LONG, shortest=True)
    for limit, is_whole in [(needed, False), ((needed + best.nodes) // 2, True)]:
        solution, position = ddz.solve(LONG, shortest=True, node_limit=limit), LONG
        assert (solution.outcome, solution.plays_to_win, solution.is_shortest) == ("win", None, False)
        for move in solution.line:
            position = position.after(move)
        assert (solution.line[0], position.winner) == (solution.move, 0 if is_whole else None)
        assert ddz.solve(LONG.after(solution.move)).outcome == "loss"


@pytest.mark.parametrize("limit", [{"time_limit": 3600}, {"node_limit": 10**9}])
def test_a_distant_limit_costs_an_easy_quickest_win_nothing(limit):
    position = ddz.Position("3579JKK22R", "4468TQQA")
    assert ddz.solve(position, shortest=True, **limit) == ddz.solve(position, shortest=True)
    assert ddz.solve(position, shortest=True, **limit).nodes == ddz.solve(position, shortest=True).nodes
    assert ddz.solve(LONG, shortest=True, **limit).plays_to_win == ddz.solve(LONG, shortest=True).plays_to_win


@pytest.mark.parametrize("memory_mb", [1, 256])
def test_a_misleading_estimate_does_not_stall_the_search(memory_mb):
    position = ddz.Position("79J2", "3458JQK", "4556899TTKKAA", landlord=0, turn=1, last="Q", last_by=0)
    assert ddz.Solver(memory_mb=memory_mb).solve(position, node_limit=600_000).outcome == "loss"


def test_a_kept_table_saves_work():
    solver = ddz.Solver()
    first = solver.solve(LONG)
    after = LONG.after(first.move)
    assert solver.solve(after).nodes == 1 < ddz.solve(after).nodes


def test_a_kept_table_is_not_used_under_other_rules():
    solver = ddz.Solver()
    for rules, outcome in [(ddz.Rules(), "win"), (ddz.Rules().without("triple_pair", "triple"), "loss")] * 2:
        assert solver.solve(ddz.Position("33344", "5566", rules=rules.without("triple_single"))).outcome == outcome


@pytest.mark.parametrize("call", [ddz.Solver.solve, ddz.Solver.analyze])
@pytest.mark.parametrize("threads", [1, 2])
def test_progress_is_reported_and_can_stop_the_search(call, threads):
    reports = []

    def report(progress):
        reports.append(progress)
        if len(reports) == 2:
            raise InterruptedError

    before = threading.active_count()
    with pytest.raises(InterruptedError):
        call(stalling_solver(), DEAL, threads=threads, progress=report)
    assert threading.active_count() == before
    assert 0 < reports[0].nodes < reports[1].nodes
    assert 0 < reports[0].seconds < reports[1].seconds
    assert 0 <= reports[0].moves_done <= reports[1].moves_done < reports[1].moves_total == len(DEAL.legal_moves())


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_leaves_the_solver_usable(threads):
    solver = stalling_solver()
    searching = threading.Event()

    def interrupt():
        searching.wait()
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        solver.solve(DEAL, threads=threads, progress=lambda _: searching.set())
    assert solver.solve(EASY, threads=threads).outcome == "win"


def test_a_call_waits_for_threads_that_an_interrupt_left_behind(monkeypatch):
    def interrupted(thread, timeout=None):
        raise KeyboardInterrupt

    solver = stalling_solver()
    for _ in range(10):
        with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
            patch.setattr(threading.Thread, "join", interrupted)
            solver.solve(DEAL, threads=4, node_limit=6000)
        assert solver.solve(EASY, threads=4).outcome == "win"
    for thread in threading.enumerate():
        if thread.name.startswith("ddz-search"):
            thread.join()


def test_the_search_goes_on_without_threads_that_can_not_be_started(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert stalling_solver().solve(DEAL, threads=4, node_limit=3000).nodes == 3000


def test_a_solver_refuses_a_second_call_at_once():
    solver = stalling_solver()
    with pytest.raises(RuntimeError, match="middle of another call"):
        solver.solve(DEAL, progress=lambda _: solver.solve(EASY))
    assert solver.solve(EASY).outcome == "win"


def test_a_solver_does_not_pickle():
    with pytest.raises(TypeError, match="a Solver can't be pickled"):
        pickle.dumps(ddz.Solver())


def test_separate_solvers_work_side_by_side():
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(ddz.solve, [LONG] * 8)) == {ddz.solve(LONG)}


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_solving_works_after_fork():
    solver = stalling_solver()
    solver.solve(DEAL, threads=2, node_limit=3000)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: sys.exit(7 if solver.solve(DEAL, threads=2, node_limit=3000).nodes >= 2000 else 1)
    )
    child.start()
    child.join(60)
    assert child.exitcode == 7


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
@pytest.mark.skipif("QEMU_LD_PREFIX" in os.environ, reason="QEMU ignores a limit on memory")
def test_a_failed_allocation_is_a_memory_error():
    code = f"""
import resource, sys, ddz
sys.path.append({str(DATA.parent)!r})
from support.engines import stalling_solver
solver, hard = stalling_solver(memory=1 << 32), {DEAL!r}
solver.solve(hard, node_limit=5000)
size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (size + (2 << 20), -1))
try:
    solver.solve(hard)
except MemoryError as error:
    print(error, solver.solve({EASY!r}).move)
"""
    assert fresh_python(code).startswith("no memory for the solver")


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"time_limit": -1}, ddz.ArgumentError, "time_limit"),
        ({"time_limit": float("nan")}, ddz.ArgumentError, "time_limit"),
        ({"time_limit": "1"}, TypeError, "time_limit"),
        ({"node_limit": 1.5}, TypeError, "node_limit"),
        ({"node_limit": -1}, ddz.ArgumentError, "node_limit"),
        ({"threads": 0}, ddz.ArgumentError, "threads must be from 1 to 64"),
        ({"threads": 65}, ddz.ArgumentError, "threads must be from 1 to 64"),
        ({"progress": 3}, TypeError, "progress"),
        ({"shortest": "yes"}, TypeError, "shortest"),
        ({"best_score": 1}, TypeError, "best_score"),
    ],
)
@pytest.mark.parametrize("call", [ddz.solve, ddz.analyze])
def test_bad_options(call, options, error, cause):
    with pytest.raises(error, match=cause):
        call(PUZZLE, **options)


@pytest.mark.parametrize("call", [ddz.solve, ddz.analyze, ddz.estimate])
def test_bad_positions(call):
    with pytest.raises(TypeError, match="Position"):
        call("3 4")
    with pytest.raises(ddz.PositionError, match="seat 0 has no cards left"):
        call(ddz.Position("3", "4").after("3"))


def test_huge_limits_are_no_limits():
    assert ddz.solve(PUZZLE, time_limit=10**400, node_limit=2**63 - 1).outcome == "win"
    assert ddz.Solver(memory_mb=2**30).solve(PUZZLE, time_limit=float("inf")).outcome == "win"
    with pytest.raises(ddz.ArgumentError, match="memory_mb"):
        ddz.Solver(memory_mb=0)


@pytest.mark.parametrize("call", [ddz.solve, ddz.analyze, ddz.explain, ddz.strategy, ddz.puzzles.grade])
def test_a_table_is_freed_without_the_garbage_collector(call):
    position = ddz.Position("3KK2", "4AA")
    gc.collect()
    gc.disable()
    try:
        before = sum(type(each) is ddz.Solver for each in gc.get_objects())
        call(position, "3") if call is ddz.explain else call(position)
        assert sum(type(each) is ddz.Solver for each in gc.get_objects()) == before
    finally:
        gc.enable()
