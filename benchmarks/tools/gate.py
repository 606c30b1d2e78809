"""Fails if the installed ddz does more work than the accepted baseline.

Times are noise on a shared machine, so this compares counts that repeat: instructions under callgrind
for the kernels, and nodes for the solver. Nodes are the same everywhere. Instructions depend on the
toolchain, so where that isn't the baseline's, the commit that last changed the baseline is built
alongside and counted instead.
"""

import argparse
import json
import os
import platform
import re
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import numpy as np

import ddz
import ddz_core.plays.fewest_plays
from benchmarks.workloads import bots, games, plays, solver
from ddz_core.base.cpu import has_avx2

ROOT = Path(__file__).resolve().parents[2]
SCRIPT = Path("benchmarks", "gate.py")
BASELINE = ROOT / "benchmarks" / "baseline.json"
TOLERANCE = 0.02
NODE_LIMIT = 200_000  # so that no one position is most of a count, and a broken search doesn't hang the gate

Counts = dict[str, int]


def toolchain() -> dict[str, str]:
    """All that the instruction counts depend on, besides our source."""
    binary = Path(ddz_core.plays.fewest_plays.__file__).read_bytes()

    def stamp(pattern: bytes) -> str:
        return b"; ".join(sorted(set(re.findall(pattern, binary)))).decode()

    return {
        "compiler": stamp(rb"(?:GCC: |clang version )[ -~]+"),
        "cython": stamp(rb"_cython_(\d+_\d+_\d+)"),
        "python": sys.version,
        "numpy": np.__version__,
        "system": " ".join([platform.machine(), *platform.libc_ver(), "AVX2" if has_avx2() else "plain"]),
    }


def run_kernels() -> None:
    """What callgrind watches. It starts a new count at each `getppid`, which nothing else calls."""
    kernels = plays.kernels() | solver.kernels() | games.kernels() | bots.kernels()
    for workload in kernels.values():
        workload.run()  # the first run makes plays and tables
        os.getppid()
        workload.run()
        os.getppid()
    print(json.dumps(list(kernels)))


def count_instructions(script: Path = ROOT / SCRIPT, packages: Path | None = None) -> Counts:
    """Counts the kernels of the installed ddz, or of the one in `packages`."""
    python = [sys.executable]
    environment = os.environ | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
    if packages:
        python.append("-S")  # or an editable install would come first
        environment["PYTHONPATH"] = os.pathsep.join([str(packages), sysconfig.get_path("platlib")])
    with tempfile.TemporaryDirectory() as folder:
        callgrind = [
            "valgrind",
            "-q",
            "--tool=callgrind",
            "--dump-before=getppid",
            f"--callgrind-out-file={folder}/out",
        ]
        names = json.loads(subprocess.check_output([*callgrind, *python, script, "--run-kernels"], env=environment))
        dumps = [Path(folder, f"out.{2 * number + 2}").read_text() for number in range(len(names))]
    return {name: int(dump.rpartition("totals:")[2]) for name, dump in zip(names, dumps, strict=True)}


def count_nodes() -> Counts:
    counts = {}
    for name, (positions, options) in solver.endgames().items():
        nodes = [ddz.solve(position, node_limit=NODE_LIMIT, **options).nodes for position in positions]
        counts[f"{name}, total"] = sum(nodes)
        counts[f"{name}, geometric mean"] = round(statistics.geometric_mean(nodes))
    return counts


def git(*arguments: str | Path) -> bytes:
    return subprocess.check_output(["git", "-C", ROOT, *arguments])


def rebuilt_baseline() -> Counts:
    """The instructions of the accepted commit under this toolchain."""
    if not (ROOT / ".git").exists() or git("rev-parse", "--is-shallow-repository").strip() == b"true":
        sys.exit("The baseline is another toolchain's, and building it again needs a clone with its whole history.")
    commit = git("log", "-1", "--format=%H", "--", BASELINE).decode().strip()
    print(f"The baseline is another toolchain's: building {commit[:10]} alongside.", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=git("archive", commit), check=True)
        packages = Path(folder, "installed")
        install = ["install", "--quiet", "--disable-pip-version-check", "--no-deps", "--target", packages, folder]
        subprocess.run([sys.executable, "-m", "pip", *install], check=True)
        return count_instructions(folder / SCRIPT, packages)


def compare(unit: str, accepted: Counts, now: Counts) -> bool:
    """Prints both side by side, and returns whether `now` passes."""
    passed = accepted.keys() == now.keys()
    print(f"{unit:<36}{'accepted':>14}{'now':>14}")
    for name in accepted | now:
        if name not in accepted or name not in now:
            print(f"{name:<36}  FAILED: it is not {'in the baseline' if name in now else 'counted any more'}")
            continue
        change = now[name] / accepted[name] - 1
        passed &= change <= TOLERANCE
        verdict = "FAILED" if change > TOLERANCE else "better: accept it to keep it" if change < -TOLERANCE else ""
        print(f"{name:<36}{accepted[name]:>14,}{now[name]:>14,}{change:>+9.2%}  {verdict}".rstrip())
    return passed


def main() -> None:
    parser = argparse.ArgumentParser(prog=f"python {SCRIPT.as_posix()}", description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--quick", action="store_true", help="count only the nodes: some seconds, and no valgrind")
    mode.add_argument("--accept", action="store_true", help="make today's counts the baseline")
    parser.add_argument("--save", type=Path, metavar="FILE", help="also write today's counts there, as JSON")
    parser.add_argument("--run-kernels", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.run_kernels:
        return run_kernels()

    counters = {"nodes": count_nodes} if options.quick else {"instructions": count_instructions, "nodes": count_nodes}
    if not options.quick and not shutil.which("valgrind"):
        sys.exit("Counting instructions needs valgrind. Install it, or count only the nodes with --quick.")
    now = {"toolchain": toolchain()} | {unit: count() for unit, count in counters.items()}
    for path in filter(None, [options.save, options.accept and BASELINE]):
        path.write_text(json.dumps(now, indent=2) + "\n")
    if options.accept:
        return print(f"Accepted. Commit {BASELINE.name} together with the change.")
    accepted = json.loads(BASELINE.read_text())
    if not options.quick and accepted["toolchain"] != now["toolchain"]:
        accepted["instructions"] = rebuilt_baseline()
    results = [compare(unit, accepted[unit], now[unit]) for unit in counters]
    if not all(results):
        sys.exit(
            f"Failed: a count is over the baseline by more than {TOLERANCE:.0%}, or is new or gone. "
            "If that is meant: python benchmarks/gate.py --accept"
        )
    counts = " and ".join(f"{len(now[unit])} counts of {unit}" for unit in counters)
    print(f"Passed: {counts} are at most {TOLERANCE:.0%} over the baseline.")


if __name__ == "__main__":
    main()
