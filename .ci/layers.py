"""Fails if a file of the core imports from a higher layer, or from the package. import-linter checks the package."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

CORE = Path(__file__).parents[1] / "src" / "ddz_core"
LAYERS = ("base", "plays", "game", "eval", "search", "bots", "env")  # each may use those before it
IMPORT = re.compile(r'^\s*(?:from|c?import) (ddz\b|ddz_core\.\w+)|(?:extern from|#include) "(\w+)/', re.MULTILINE)
IMPORT_BY_NAME = re.compile(r"\b(?:import_module|__import__)\b")

# The public interface forces these two imports upwards. Each is made on first use.
UPWARD = {
    ("base/pickling.py", "ddz"),  # stored pickles name `ddz._restore`
    ("game/game.pyx", "bots"),  # `View.sample_hands` uses the bot's belief network
}


def faults_of(path: Path) -> Iterator[str]:
    name, source = path.relative_to(CORE).as_posix(), path.read_text("utf-8")
    allowed = LAYERS[: LAYERS.index(path.parent.name) + 1]
    used = [module.removeprefix("ddz_core.") or folder for module, folder in IMPORT.findall(source)]
    for layer in sorted(set(used) - set(allowed)):
        if (name, layer) not in UPWARD or used.count(layer) > 1:
            yield f"{name} may not import from {layer}"
    if IMPORT_BY_NAME.search(source):
        yield f"{name} imports by a string, which this check can't follow"


def main() -> None:
    paths = [path for path in sorted(CORE.glob("*/*")) if path.suffix in (".py", ".pyi", ".pyx", ".pxd", ".pxi", ".h")]
    sys.exit("\n".join(fault for path in paths for fault in faults_of(path)) or None)


if __name__ == "__main__":
    main()
