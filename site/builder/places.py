"""Where the build finds things. It runs on the Python that .ci/site installs, among the other tools."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SITE = ROOT / "site"
CORE = ROOT / "src" / "ddz_core"
PACKAGE = ROOT / "python" / "ddz"
PAGE = PACKAGE / "web" / "page"

TOOLS = Path(sys.prefix)
PYODIDE = TOOLS / "node_modules" / "pyodide"
KEPT = TOOLS / "kept"  # from one build to the next, each under a hash of all that went into it
