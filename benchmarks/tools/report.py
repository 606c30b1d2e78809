"""Runs the benchmarks, and writes their tables and plots into the README and the manual.

A table replaces what stands between `<!-- table NAME -->` and `<!-- end -->`. The plot needs Matplotlib.
The tables that compare us with the peers are left as they are, unless all three are installed.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from benchmarks.tools.targets import TARGETS

ROOT = Path(__file__).resolve().parents[2]
SELECTION = ["test_kernels.py", "test_games.py", "test_bots.py", "test_startup.py", "test_solver.py::test_by_size"]


class Run:
    """The results in a JSON file of pytest-benchmark."""

    def __init__(self, path: Path) -> None:
        self.micros: dict[tuple[str, str], float] = {}  # a call, by task and engine
        self.startup: dict[str, float] = {}
        self.sizes: dict[str, dict[str, float]] = {}
        for each in json.loads(path.read_text(encoding="utf-8"))["benchmarks"]:
            info, seconds = each["extra_info"], each["stats"]["min"]
            if "engine" in info:
                self.micros[each["group"], info["engine"]] = seconds / info["calls"] * 1e6
            elif each["group"] == "start-up":
                self.startup[each["param"]] = seconds * 1e3
            elif each["name"].startswith("test_by_size"):
                self.sizes[each["param"]] = info["figures"]
        self.missing_peers = sorted({each.peer for each in TARGETS if (each.task, each.peer) not in self.micros})
        if not (self.micros and self.startup and self.sizes):
            sys.exit(f"{path} isn't a whole run: it needs the results of {', '.join(SELECTION)}.")


def rounded(number: float) -> str:
    return f"{float(f'{number:.2g}' if number < 100 else f'{number:.3g}'):,g}"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["| " + " | ".join(map(str, row)) + " |\n" for row in [header, *rows]]
    return lines[0] + "|---" * len(header) + "|\n" + "".join(lines[1:])


def times(run: Run, *, ours: bool) -> str:
    by_task: dict[str, list[str]] = {}
    for (task, engine), micros in run.micros.items():
        if engine.startswith("ddz") == ours:
            by_task.setdefault(task, []).append(f"{engine} {rounded(micros)}")
    return table(["task", "µs a call, a row or a move"], [[task, "; ".join(each)] for task, each in by_task.items()])


def tables_with_peers(run: Run) -> dict[str, str]:
    ratios = [(each, run.micros[each.task, each.ours], run.micros[each.task, each.peer]) for each in TARGETS]
    return {
        "headline": table(
            ["from Python, on one core", "µs", "times as fast as"],
            [[each.label, rounded(ours), f"{each.peer}: {rounded(theirs / ours)}"] for each, ours, theirs in ratios],
        ),
        "peers": times(run, ours=False),
    }


def own_tables(run: Run) -> dict[str, str]:
    return {
        "times": times(run, ours=True),
        "start-up": table(["", "ms"], [[name, rounded(millis)] for name, millis in run.startup.items()]),
        "sizes": table(
            ["cards", "median ms", "90th percentile", "past 2 s"],
            [
                [name, rounded(row["median ms"]), tail_of(row), f"{row['past 2 s']:.0%}"]
                for name, row in run.sizes.items()
            ],
        ),
    }


def tail_of(row: dict[str, float]) -> str:
    return rounded(row["90% ms"]) if row["past 2 s"] < 0.1 else "over 2,000"


def fill_in(text: str, made: dict[str, str]) -> str:
    pattern = rf"(<!-- table ({'|'.join(made)}) -->\n).*?(<!-- end -->)"
    return re.sub(pattern, lambda match: f"{match[1]}\n{made[match[2]]}\n{match[3]}", text, flags=re.DOTALL)


def plot_sizes(run: Run, path: Path) -> None:
    import matplotlib.pyplot as plt

    with plt.rc_context({"svg.fonttype": "none", "svg.hashsalt": "ddz"}):
        figure, axes = plt.subplots(figsize=(7, 4), layout="constrained")
        for hands, name, colour in [(2, "two hands", "tab:blue"), (3, "three hands", "tab:orange")]:
            rows = [row for row in run.sizes.values() if row["hands"] == hands]
            for column, label, style, share in [("median ms", "median", "o-", 0.5), ("90% ms", "90%", "^--", 0.1)]:
                points = [(row["cards"], row[column]) for row in rows if row["past 2 s"] < share]
                axes.semilogy(*zip(*points, strict=True), style, color=colour, label=f"{name}, {label}")
        axes.set(xlabel="cards in all hands", ylabel="ms to solve, on one thread")
        axes.grid(alpha=0.3)
        axes.legend()
        figure.savefig(path, metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="?", type=Path, help="the JSON of an earlier `pytest --benchmark-json`")
    results = parser.parse_args().results
    with tempfile.TemporaryDirectory() as folder:
        if results is None:
            results = Path(folder, "results.json")
            command = [sys.executable, "-m", "pytest", "-q", f"--benchmark-json={results}", *SELECTION]
            subprocess.run(command, cwd=ROOT / "benchmarks", check=True)
        run = Run(results)
    made = own_tables(run) | ({} if run.missing_peers else tables_with_peers(run))
    for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]:
        page.write_text(fill_in(page.read_text(encoding="utf-8"), made), encoding="utf-8")
    print(f"Wrote the tables: {', '.join(made)}.")
    if run.missing_peers:
        print(f"Left those beside the peers as they were, for want of {', '.join(run.missing_peers)}.")
    plot_sizes(run, ROOT / "docs/internals/solver-times.svg")


if __name__ == "__main__":
    main()
