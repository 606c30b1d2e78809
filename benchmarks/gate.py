"""`python benchmarks/gate.py`, from any folder. The gate itself is tools/gate.py."""

import runpy
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    runpy.run_module("benchmarks.tools.gate", run_name="__main__")
