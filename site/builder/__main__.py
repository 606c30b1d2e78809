"""Builds the static site into a folder. `.ci/site FOLDER` installs the tools, and runs this."""

import shutil
import sys
import tempfile
from pathlib import Path

from document import version_query, write_index, write_licences, write_service_worker
from keeping import forget_unused
from packs import write_engine
from places import PAGE, SITE
from tree import write_tree

_ENGINES = "engine-" + "[0-9a-f]" * 16
_LAST = ("index.html", "service-worker.js")  # they name the other files, which a server must have by then


def build(site: Path, tree: Path) -> None:
    write_tree(tree)
    shutil.copytree(PAGE, site / "page", ignore=shutil.ignore_patterns("index.html", ".*"))
    shutil.copy(SITE / "manifest.webmanifest", site)
    engine = write_engine(tree, site)
    query = version_query(site)
    write_index(site, engine, query)
    write_licences(site)
    write_service_worker(site, query)


def publish(site: Path, folder: Path) -> None:
    """It replaces an earlier build, and leaves any other file in the folder as it is."""
    names = sorted((path.name for path in site.iterdir()), key=lambda name: (name in _LAST, name))
    earlier_engines = list(folder.glob(_ENGINES))
    if not earlier_engines and (taken := [name for name in names if (folder / name).exists()]):
        raise SystemExit(f"{folder} has {', '.join(taken)} of its own, which the site would replace")
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        if (folder / name).is_dir():
            shutil.rmtree(folder / name)
        shutil.move(site / name, folder / name)
    for engine in earlier_engines:
        if engine.name not in names:
            shutil.rmtree(engine)


def main(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise SystemExit(f"{folder} is not a folder")
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(scratch, "site"), Path(scratch, "tree"))
        publish(Path(scratch, "site"), folder)
    forget_unused()
    print(f"The site is in {folder}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
