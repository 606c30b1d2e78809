"""Ends a run with the times a call, their ratios to the peers', and the figures that are not plain times."""

import pytest

from benchmarks.tools.targets import TARGETS

_RATIOS = {(each.task, each.ours, each.peer): each.ratio for each in TARGETS}

_seconds: dict[tuple[str, str], float] = {}
_figures: dict[str, dict[str, float]] = {}


@pytest.fixture
def measure(benchmark, request):
    """Runs a function once, and reports the figures that it returns.

    Its argument is False under --benchmark-disable, which asks only for a quick sign that it works.
    """

    def run(function):
        figures = benchmark.pedantic(function, args=(benchmark.enabled,))
        if benchmark.enabled:
            figures = {name: float(value) for name, value in figures.items()}
            _figures[request.node.name.removeprefix("test_")] = benchmark.extra_info["figures"] = figures

    return run


@pytest.fixture
def time_calls(benchmark):
    """Times a workload as one engine's entry for a task, and reports the time a call."""

    def run(task, engine, workload):
        benchmark.group = task
        benchmark.extra_info.update(engine=engine, calls=workload.calls)
        benchmark(workload.run)
        if benchmark.stats:
            _seconds[task, engine] = benchmark.stats.stats.min / workload.calls

    return run


def pytest_terminal_summary(terminalreporter):
    if _figures:
        terminalreporter.section("figures")
    for test, figures in _figures.items():
        terminalreporter.line(f"{test}: " + "; ".join(f"{name} {value:.4g}" for name, value in figures.items()))
    if _seconds:
        terminalreporter.section("CPU time a call or a row, in the fastest round")
    for (task, engine), seconds in _seconds.items():
        ratios = [
            f"{theirs / seconds:,.1f}x {peer}"
            + (f" (target {_RATIOS[task, engine, peer]}x)" if (task, engine, peer) in _RATIOS else "")
            for (same_task, peer), theirs in _seconds.items()
            if same_task == task and engine.startswith("ddz") and not peer.startswith("ddz")
        ]
        terminalreporter.line(f"{task:<13}{engine:<11}{seconds * 1e6:9.3f} µs  {', '.join(ratios)}".rstrip())
