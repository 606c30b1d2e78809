"""Python's file system in the browser: the standard library, ddz, and the libraries that the service uses."""

import py_compile
import shutil
import subprocess
import sys
import tomllib
import zipfile
from functools import partial
from pathlib import Path

import core
from keeping import digest, kept
from packaging.requirements import Requirement
from places import CORE, PACKAGE, PYODIDE, ROOT, SITE

STANDARD = Path(f"lib/python{sys.version_info.major}.{sys.version_info.minor}")
PACKAGES = STANDARD / "site-packages"

# Any other of ddz's dependencies goes in, and must be pure Python.
_NOT_FOR_THE_SERVICE = {"click", "cloudpickle", "numpy", "rich"}
_ABOVE_THE_SERVICE = ("cli", "web")
_ONLY_FOR_BUILDING = ("__pycache__", "*.py[ix]", "*.px[di]", "*.[ch]", "*.so", "*.pyd", "*.po", "py.typed", ".*")

# Of the standard library: tools for programmers, and what needs a network or a terminal.
_USELESS = (
    "_pyrepl bdb cProfile doctest ftplib http imaplib mailbox optparse pdb pickletools poplib profile pstats pydoc "
    "smtplib socketserver trace unittest wsgiref xmlrpc"
)


def write_tree(folder: Path) -> None:
    """Modules are compiled, which halves the time that Python takes to start."""
    archive = PYODIDE / "python_stdlib.zip"
    shutil.copytree(kept("standard", digest(archive, Path(__file__)), partial(_write_standard, archive)), folder)
    packages = folder / PACKAGES
    ignored = shutil.ignore_patterns("bin", "*.dist-info", *_ONLY_FOR_BUILDING)
    shutil.copytree(libraries(), packages, ignore=ignored, dirs_exist_ok=True)
    for source in PACKAGE, CORE:
        shutil.copytree(source, packages / source.name, ignore=shutil.ignore_patterns(*_ONLY_FOR_BUILDING))
    for name in _ABOVE_THE_SERVICE:
        shutil.rmtree(packages / "ddz" / name)
    catalogues = packages / "ddz" / "_i18n" / "catalogues"
    subprocess.run([sys.executable, ROOT / "tools" / "compile_catalogues.py", catalogues], check=True)
    for source in (SITE / "engine").glob("*.py"):
        shutil.copy(source, packages)
    shutil.copy(core.library(), packages / "core.wasm")
    (packages / "core_modules.txt").write_text("\n".join(map(core.module_name, core.sources())), "utf-8")
    _compile(packages, folder, optimize=0)


def libraries() -> Path:
    """As pip installs them."""
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    wanted = [each for each in listed if Requirement(each).name not in _NOT_FOR_THE_SERVICE]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--only-binary=:all:", "--platform=any"]
    return kept("libraries", digest(*wanted), lambda path: subprocess.run([*pip, "-t", path, *wanted], check=True))


def _write_standard(archive: Path, folder: Path) -> None:
    with zipfile.ZipFile(archive) as opened:
        names = [name for name in opened.namelist() if Path(Path(name).parts[0]).stem not in _USELESS.split()]
        opened.extractall(folder / STANDARD, names)
    _compile(folder, folder, optimize=2)


def _compile(folder: Path, root: Path, *, optimize: int) -> None:
    """Each module takes the place of its source. With a hash in place of the time, every build gives the same bytes."""
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    for source in sorted(folder.rglob("*.py")):
        name = f"/{source.relative_to(root).as_posix()}"
        py_compile.compile(str(source), f"{source}c", name, doraise=True, optimize=optimize, invalidation_mode=mode)
        source.unlink()
