"""`ddz serve` in a process of its own, and clients for it on the loopback address."""

import json
import posixpath
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

PUZZLE = json.dumps({"hands": ["RAQQJJT999844", "B22AAT886633"]})
_HARD_HANDS = ["3455677889TJQKKKKAA2", "3344566899JJQQA2R", "34567789TTTJQA22B"]
_HARD = json.dumps({"hands": _HARD_HANDS, "landlord": 0, "rules": "standard", "time_limit": 120})


class Served:
    def __init__(self, process: subprocess.Popen) -> None:
        self._pid, self._port = process.pid, urlsplit(process.stdout.readline().split()[-1]).port

    def connection(self) -> closing[HTTPConnection]:
        return closing(HTTPConnection("127.0.0.1", self._port, timeout=60))

    def solve_puzzle(self, times: int, clients: int = 1) -> list[float]:
        """The seconds of each request, sorted. Any other answer than the right one raises."""

        def client(_: int) -> list[float]:
            seconds = []
            with self.connection() as connection:
                for _ in range(times // clients):
                    started = time.perf_counter()
                    connection.request("POST", "/api/solve", PUZZLE.encode())
                    answer = json.load(connection.getresponse())
                    seconds.append(time.perf_counter() - started)
                    assert answer.get("move") == "8", answer
            return seconds

        with ThreadPoolExecutor(clients) as pool:
            return sorted(each for seconds in pool.map(client, range(clients)) for each in seconds)

    @contextmanager
    def searching(self) -> Iterator[None]:
        """A hard deal is searched from the start to the end."""
        with self.connection() as connection, ThreadPoolExecutor(1) as reader:
            connection.request("POST", "/api/solve", _HARD, {"Accept": "application/x-ndjson"})
            with connection.getresponse() as lines:
                has_ended = False

                def read_progress() -> None:
                    while not has_ended:
                        assert "progress" in json.loads(lines.readline())

                reading = reader.submit(read_progress)
                try:
                    yield
                finally:
                    has_ended = True
                    reading.result()

    def megabytes(self) -> float:
        return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{self._pid}/status").read_text())[1]) / 1024

    def first_screen(self, language: str, encoding: str) -> int:
        """The bytes of the bodies: the page, what it links to, what those import, the cards and the texts."""
        paths, size = ["/", "/cards.svg", f"/texts/{language}.json"], 0
        for path in paths:
            size += len(self._get(path, encoding))
            links = re.findall(r'(?:href|src)="([^"#]+)"|^(?:import|\}).* from "(.+)";', self._get(path).decode(), re.M)
            found = (posixpath.normpath(posixpath.join(posixpath.dirname(path), a or b)) for a, b in links)
            paths += [each for each in dict.fromkeys(found) if each not in paths]
        return size

    def _get(self, path: str, encoding: str = "identity") -> bytes:
        with self.connection() as connection:
            connection.request("GET", path, headers={"Accept-Encoding": encoding})
            response = connection.getresponse()
            assert response.status == 200, path
            return response.read()


@contextmanager
def served() -> Iterator[Served]:
    command = [sys.executable, "-m", "ddz", "serve", "--port", "0", "--lang", "en"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Served(process)
        finally:
            process.kill()
