"""The engine's folder: its scripts, and Python's files in packs, which are fetched as calls turn out to need them."""

import json
import shutil
import subprocess
import zipfile
from pathlib import Path
from typing import Any

import deflate
from keeping import digest, kept
from places import PYODIDE, SITE, TOOLS


def rehearse(tree: Path, site: Path) -> dict[str, Any]:
    """Makes the calls of rehearsal.json. It writes the cards, the texts and the icons into the site as well."""
    zipfile.ZipFile(tree.with_name("empty.zip"), "w").close()
    command = [TOOLS / "bin" / "node", SITE / "builder" / "rehearse.js", TOOLS, tree, site]
    rehearsed: dict[str, Any] = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return rehearsed


def write_engine(tree: Path, site: Path) -> str:
    """Returns the folder's name. That has its hash, so no cache can mix two engines."""
    rehearsed, folder = rehearse(tree, site), site / "engine"
    shutil.copytree(SITE / "engine", folder, ignore=shutil.ignore_patterns("*.py", "*.ts", "__pycache__"))
    shutil.copyfile(PYODIDE / "pyodide.asm.js", folder / "pyodide.asm.js")
    shutil.copyfile(PYODIDE / "pyodide.mjs", folder / "pyodide.js")  # not every server knows the type of .mjs

    packs = {"python": _write_pack(folder / "python.pack", (PYODIDE / "pyodide.asm.wasm").read_bytes(), {})}
    left = {f"/{path.relative_to(tree).as_posix()}": path for path in tree.rglob("*") if path.is_file()}
    for name, opened in (*rehearsed["packs"].items(), ("rest", left)):
        files = {path: left.pop(path).read_bytes() for path in sorted(left.keys() & opened)}
        sizes = {path: len(content) for path, content in files.items()}
        packs[name] = _write_pack(folder / f"{name}.pack", b"".join(files.values()), sizes)
    index = json.dumps({"lock": rehearsed["lock"], "packs": packs})
    (folder / "index.js").write_text(f"export const INDEX = {index};\n", "utf-8")

    return folder.rename(site / f"engine-{digest(*sorted(folder.iterdir()))}").name


def _write_pack(path: Path, content: bytes, sizes: dict[str, int]) -> dict[str, object]:
    """It is gzip, which libdeflate makes 4% smaller than zlib does."""
    made = kept(path.name, digest(content), lambda made: made.write_bytes(deflate.gzip_compress(content, 10)))
    shutil.copy(made, path)
    return {"bytes": path.stat().st_size, "files": sizes}
