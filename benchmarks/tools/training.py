"""Runs examples/self_play.py as it is, by the wall clock. The exit status is 1 if it misses its target."""

import re
import subprocess
import sys
import time
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "self_play.py"
LEAST_SHARE = 0.5  # against greedy
MOST_SECONDS = 600


def main() -> int:
    started = time.monotonic()
    report = subprocess.run([sys.executable, EXAMPLE], stdout=subprocess.PIPE, text=True, check=True).stdout
    seconds, share = time.monotonic() - started, float(re.findall(r"wins (\S+)", report)[-1])
    print(f"{report}{share} in {seconds:.0f} s; the target is {LEAST_SHARE} in {MOST_SECONDS} s")
    return share < LEAST_SHARE or seconds > MOST_SECONDS


if __name__ == "__main__":
    sys.exit(main())
