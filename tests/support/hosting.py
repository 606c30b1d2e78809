"""The static site, on a plain file server and under a sub-path."""

import os
import threading
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from support.browsing import lacking

SUB_PATH = "/games/ddz/"


def built_site():
    folder = os.environ.get("DDZ_SITE") or lacking("the site: .ci/site FOLDER, and then DDZ_SITE=FOLDER")
    assert Path(folder, "index.html").exists(), f"$DDZ_SITE is {folder}, which has no site"
    return Path(folder)


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        host, path = self.server, urlsplit(self.path).path
        name = path.removeprefix(SUB_PATH)
        host.asked.append(name)
        if name.endswith(host.slow):
            host.may_answer.wait()
        with suppress(ConnectionError):
            if name == path or name.endswith(host.missing):
                return self.send_error(404)
            self.path, self.directory = f"/{name}", str(host.folder)
            super().do_GET()

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """`asked` has the path of each request. A path that ends as one of `slow` waits for `may_answer`."""

    request_queue_size = 128

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Files)
        self.folder, self.url = folder, f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.asked, self.slow, self.missing, self.may_answer = [], (), (), threading.Event()

    def stop(self):
        self.may_answer.set()
        self.shutdown()
        self.server_close()


@contextmanager
def hosting(folder):
    host = Host(folder)
    threading.Thread(target=host.serve_forever, args=(0.05,)).start()
    try:
        yield host
    finally:
        host.stop()
