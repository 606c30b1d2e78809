"""Fails if a file of the core imports from a higher layer, or from the package. import-linter checks the package."""

import re
import sys
from pathlib import Path

LAYERS = ("base", "plays", "game", "eval", "search", "bots", "env")  # each may use those before it
IMPORT = re.compile(r'^\s*(?:from|c?import) (ddz\b|ddz_core\.\w+)|(?:extern from|#include) "(\w+)/', re.MULTILINE)


def main() -> None:
    core, faults = Path(__file__).parents[1] / "src" / "ddz_core", []
    for path in sorted(core.glob("*/*")):
        if path.suffix in (".py", ".pyi", ".pyx", ".pxd", ".pxi", ".h"):
            allowed = LAYERS[: LAYERS.index(path.parent.name) + 1]
            used = {
                module.removeprefix("ddz_core.") or folder for module, folder in IMPORT.findall(path.read_text("utf-8"))
            }
            faults += [f"{path.relative_to(core)} may not import from {layer}" for layer in sorted(used - set(allowed))]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
