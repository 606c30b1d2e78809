"""A server on the loopback address, and a client for it."""

import json
import threading
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPMessage
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import pytest

PUZZLE = {"hands": ["RAQQJJT999844", "B22AAT886633"]}
# Not solved in 13 million nodes.
HARD = {"hands": ["3455677889TJQKKKKAA2", "3344566899JJQQA2R", "34567789TTTJQA22B"], "landlord": 0, "rules": "standard"}
WRITTEN = """地主：333444555666777889TJ
下家：3456789TTJJQQKKAA
上家：899TJQQKKAA2222BR
333444555666777
不要
不要
对8
对K
"""


class Reply(NamedTuple):
    status: int
    body: Any
    headers: HTTPMessage


def needs_the_extra():
    for module in ("fastapi", "ifaddr", "segno", "uvicorn"):
        pytest.importorskip(module, reason='the server\'s tests need: pip install ".[web]"')


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Client:
    def __init__(self, url, searches=None):
        self.url, self.port, self.searches = url, urlsplit(url).port, searches

    def begin(self, path, body=None, headers=(), method=None):
        """The connection, with the request sent. A dict goes as JSON."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        content = json.dumps(body) if isinstance(body, dict) else body
        connection.request(method or ("GET" if body is None else "POST"), path, content, dict(headers))
        return connection

    def __call__(self, *arguments, **options):
        with closing(self.begin(*arguments, **options)) as connection:
            response = connection.getresponse()
            content, is_json = response.read(), response.headers["content-type"] == "application/json"
            return Reply(response.status, json.loads(content) if is_json else content, response.headers)

    def answer(self, path, **body):
        """It must be as OpenAPI describes it."""
        from ddz.web.routes import api

        status, fields, _ = self(f"/api/{path}", body)
        assert status == 200, fields
        (route,) = [route for route in api.routes if route.path == f"/api/{path}"]
        route.response_model.model_validate_json(json.dumps(fields), strict=True)
        return fields

    def refusal(self, *arguments, **options):
        status, fields, _ = self(*arguments, **options)
        assert fields.keys() == {"reason", "message"}, fields
        return status, fields["reason"]


@contextmanager
def serving(port=0, names=(), **limits):
    needs_the_extra()
    from ddz.web.limits import Limits
    from ddz.web.server import Server

    server = Server("127.0.0.1", port, Limits(**limits), names)
    thread = threading.Thread(target=server.serve_forever)
    client = Client(server.urls[0], server.searches)
    thread.start()
    try:
        wait_until(lambda: server.started)
        yield client
    finally:
        server.stop()
        thread.join()
