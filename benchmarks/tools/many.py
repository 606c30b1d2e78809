"""Many positions: `python -m benchmarks.tools.many speed` needs two quiet cores, and `small` is its 6 v 6 alone.

`memory` needs a Unix.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import ddz
from ddz import solve_many

ROUNDS = 3
NODE_LIMIT = 50_000  # so that no one deal is most of a run


def duels(count: int, first: int, second: int) -> Iterator[tuple[ddz.Hand, ddz.Hand]]:
    rng = random.Random(0)
    for _ in range(count):
        ids = rng.sample(range(54), first + second)
        yield ddz.Hand.from_ids(ids[:first]), ddz.Hand.from_ids(ids[first:])


def write_table(path: Path, rows: int) -> None:
    with path.open("w") as file:
        file.write("name,hands,rules\n")
        file.writelines(f"p{row},{one} {other},standard\n" for row, (one, other) in enumerate(duels(rows, 8, 8)))


def run_file(path: Path, jobs: int) -> float:
    """The peak memory of the largest process, in MB."""
    command = [sys.executable, "-m", "ddz", "solve", "--file", str(path), "--json", "--jobs", str(jobs)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def compare(name: str, count: int, on_one: Callable[[], object], on_two: Callable[[], object]) -> None:
    seconds: tuple[list[float], list[float]] = [], []
    for _ in range(ROUNDS):
        for run, times in zip((on_one, on_two), seconds, strict=True):
            start = time.perf_counter()
            run()
            times.append(time.perf_counter() - start)
    one, two = map(min, seconds)
    print(f"| {name} | {count / one:,.0f} | {count / two:,.0f} | {one / two:.2f} |", flush=True)


def compare_calls(count: int, first: int, second: int) -> None:
    positions = [ddz.Position(*hands, rules="standard") for hands in duels(count, first, second)]
    compare(
        f"`solve_many`, {count:,} of {first} v {second} cards",
        count,
        lambda: [ddz.solve(position, node_limit=NODE_LIMIT) for position in positions],
        lambda: list(solve_many(positions, node_limit=NODE_LIMIT, jobs=2)),
    )


def speed(path: Path) -> None:
    print("| positions a second | one core | two | speed-up |\n|---|---|---|---|")
    compare_calls(200, 20, 17)
    compare_calls(5000, 12, 12)
    compare_calls(30_000, 6, 6)
    write_table(path, 20_000)
    compare("`--file`, 20,000 of 8 v 8 cards", 20_000, lambda: run_file(path, 1), lambda: run_file(path, 2))


def small(_path: Path) -> None:
    compare_calls(30_000, 6, 6)


def memory(path: Path) -> None:
    for rows in (10_000, 100_000):
        write_table(path, rows)
        print(f"{rows:,} rows: {run_file(path, 2):.1f} MB", flush=True)


if __name__ == "__main__":
    benchmark = {"speed": speed, "small": small, "memory": memory}.get(" ".join(sys.argv[1:])) or sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        benchmark(Path(folder) / "puzzles.csv")
