"""The files that make the page a site: its index.html, its service worker, and the licences of what it carries."""

import base64
import hashlib
import json
import re
import sysconfig
from pathlib import Path

from keeping import digest
from places import PAGE, PYODIDE, ROOT, SITE
from tree import libraries

_POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval' '{import_map}'; style-src 'self'; img-src 'self'; "
    "connect-src 'self' blob:; worker-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'"
)


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def _replaced(text: str, old: str, new: str) -> str:
    if old not in text:
        raise SystemExit(f"the site's build looks for {old!r} in the page, and it is gone")
    return text.replace(old, new)


def _paths(site: Path, pattern: str) -> list[str]:
    return sorted(path.relative_to(site).as_posix() for path in site.glob(pattern) if path.is_file())


def version_query(site: Path) -> str:
    """The page's files are asked for with the site's hash, so that no cache mixes two versions."""
    return f"?v={digest(*(site / path for path in _paths(site, '**/*')))[:8]}"


def write_index(site: Path, engine: str, query: str) -> None:
    import_map = json.dumps({"imports": {f"./{path}": f"./{path}{query}" for path in _paths(site, "page/**/*.js")}})
    first = f"""<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
    <meta name="ddz-engine" content="{engine}/calls.js">
    <script type="importmap">{import_map}</script>
    <title>""".replace("{import_map}", _integrity(import_map.encode()))
    last = f"""  <link rel="manifest" href="manifest.webmanifest">
    <link rel="apple-touch-icon" href="icons/192.png">
    <script type="module" src="{engine}/start.js"></script>
  </head>"""
    text = (PAGE / "index.html").read_text("utf-8")
    text = re.sub(r'(?<==")page/[^"]+', rf"\g<0>{query}", text)
    text = _replaced(_replaced(text, "<title>", first), "</head>", last)
    text = _replaced(text, "Safari 15.4", "Safari 16.4")  # the first with WebAssembly's SIMD
    (site / "index.html").write_text(text, "utf-8")


def write_licences(site: Path) -> None:
    pyodide = json.loads((PYODIDE / "package.json").read_text("utf-8"))
    source = pyodide["repository"]["url"].removeprefix("git+")
    texts = {
        "ddz": (ROOT / "LICENSE").read_text("utf-8"),
        f"Pyodide {pyodide['version']}": f"Its licence is {pyodide['license']}. That and its source are at {source}\n",
        "Python": Path(sysconfig.get_path("stdlib"), "LICENSE.txt").read_text("utf-8"),
    }
    for path in sorted(libraries().glob("*.dist-info/**/LICENSE*")):
        texts[path.relative_to(libraries()).as_posix()] = path.read_text("utf-8")
    (site / "licences.txt").write_text("\n".join(f"==== {name}\n\n{text}" for name, text in texts.items()), "utf-8")


def write_service_worker(site: Path, query: str) -> None:
    """It is written last, since it has the hash of every other file."""
    hashes = {path: _integrity((site / path).read_bytes()) for path in _paths(site, "**/*")}
    text = (SITE / "service-worker.js").read_text("utf-8")
    text = _replaced(text, '{ query: "", files: {} }', json.dumps({"query": query, "files": hashes}, indent=2))
    (site / "service-worker.js").write_text(text, "utf-8")
