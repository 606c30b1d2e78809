"""The static site in Chromium, from a file server that sends gzip and counts what it sends."""

import gzip
import mimetypes
import os
import re
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

WON = "#/solve?v=1&hands=448999TJJQQAR-336688TAA22B"

_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_ASK = """async ([route, body]) => {
    const {transport} = await import(new URL("page/lib/transport.js", location.href));
    const {signal} = new AbortController();
    return (await transport.send({route, body, language: "en", signal, onProgress() {}})).json;
}"""


class _Files(BaseHTTPRequestHandler):
    server: "Host"

    def do_GET(self) -> None:
        path = self.server.folder / (urlsplit(self.path).path.lstrip("/") or "index.html")
        if not path.is_file():
            return self.send_error(404)
        content = gzip.compress(path.read_bytes(), 6)
        self.server.sizes.append(len(content))
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "application/octet-stream")
        self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(content)

    def log_message(self, *_: object) -> None:
        pass


class Host(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Files)
        self.folder, self.url = folder, f"http://127.0.0.1:{self.server_port}/"
        self.sizes: list[int] = []


@contextmanager
def hosted(folder: Path) -> Iterator[Host]:
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever).start()
        try:
            yield host
        finally:
            host.shutdown()


class Visit:
    """One run of the browser. What it stores in the profile is there for the next."""

    def __init__(self, context: Any, url: str) -> None:
        self.page, self._url = context.pages[0], url
        self.page.set_default_timeout(120_000)
        self._browser = context.browser.new_browser_cdp_session()

    def get_first_answer(self) -> None:
        self.page.goto(self._url + WON)
        self.page.wait_for_selector(".status.win")

    def keep_offline(self) -> None:
        self.page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")

    def ask(self, route: str, **body: object) -> Any:
        return self.page.evaluate(_ASK, [route, body])

    def begin(self, route: str, **body: object) -> None:
        script = f"(call) => {{ window.isBusy = true; ({_ASK})(call).then(() => (isBusy = false)); }}"
        self.page.evaluate(script, [route, body])

    def is_busy(self) -> bool:
        """With the last call that was begun."""
        return bool(self.page.evaluate("isBusy"))

    def _renderers(self) -> list[dict[str, Any]]:
        processes = self._browser.send("SystemInfo.getProcessInfo")["processInfo"]
        return [process for process in processes if process["type"] == "renderer"]

    def cpu_seconds(self) -> float:
        """Of the page's whole process."""
        return sum(process["cpuTime"] for process in self._renderers())

    def drawing_seconds(self) -> float:
        """The share of `cpu_seconds` that is not the engine's: the page's own thread, and the one that paints it."""
        nanoseconds = 0
        for process in self._renderers():
            for thread in Path(f"/proc/{process['id']}/task").iterdir():
                with suppress(OSError):  # it has ended
                    if thread.name == str(process["id"]) or (thread / "comm").read_text().strip() == "Compositor":
                        nanoseconds += int((thread / "schedstat").read_text().split()[0])
        return nanoseconds / 1e9

    def heap_megabytes(self) -> float:
        """Of the engine. A heap never shrinks."""
        return float(self.page.workers[0].evaluate("pyodide._module.HEAPU8.length")) / 2**20

    def private_megabytes(self) -> float:
        """Of the page's whole process, less the browser's own code."""
        statuses = (Path(f"/proc/{process['id']}/status").read_text() for process in self._renderers())
        return max(int(re.findall(r"RssAnon:\s*(\d+)", status)[0]) for status in statuses) / 1024


@contextmanager
def visiting(host: Host, profile: Path, language: str = "ru") -> Iterator[Visit]:
    """By default in Russian, whose texts are the longest."""
    from playwright.sync_api import sync_playwright

    names = filter(None, (os.environ.get("DDZ_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"))
    path = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=path, channel=None if path else "chromium", args=_FLAGS, locale=language
        )
        try:
            yield Visit(context, host.url)
        finally:
            context.close()
