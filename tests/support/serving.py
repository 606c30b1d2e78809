"""A server on the loopback address, and a client for it."""

import json
import threading
import time
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cache
from http.client import HTTPConnection, HTTPMessage
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import jsonschema
import pytest

import ddz
from ddz._service.context import Limits
from ddz._service.routes import ROUTES
from ddz._service.schemas import openapi

PUZZLE = {"hands": ["RAQQJJT999844", "B22AAT886633"]}
# A whole deal. For a search that must outlast a test, use `hold_up`.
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
    for module in ("ifaddr", "segno", "starlette", "uvicorn"):
        pytest.importorskip(module, reason='the server\'s tests need: pip install ".[web]"')


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@cache
def _validator(route, status):
    spec = openapi("0")
    (operation,) = spec["paths"][f"/api/{route}"].values()
    schema = operation["responses"][status]["content"]["application/json"]["schema"]
    return jsonschema.Draft202012Validator(schema | {"components": spec["components"]})


def check_against_openapi(route, status, fields):
    _validator(route, "200" if status == 200 else "4XX").validate(fields)


def hold_up(monkeypatch, name):
    """Makes a route a long search, which reports progress until it is stopped or the returned event is set."""
    route, may_answer = ROUTES[name], threading.Event()

    def held_up(context, request):
        while not may_answer.is_set():
            context.report(ddz.Progress(seconds=1.0, nodes=1000, moves_done=0, moves_total=1))
            may_answer.wait(0.02)
        return route.call(context, request)

    monkeypatch.setitem(ROUTES, name, replace(route, call=held_up))
    monkeypatch.setattr("ddz.web.calls.LONG_SECONDS", 0)
    return may_answer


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
        status, fields, _ = self(f"/api/{path}", body)
        assert status == 200, fields
        check_against_openapi(path, status, fields)
        return fields

    def refusal(self, *arguments, **options):
        status, fields, _ = self(*arguments, **options)
        assert status != 200, fields
        check_against_openapi("solve", status, fields)
        return status, fields["reason"]


@contextmanager
def serving(port=0, names=(), **limits):
    needs_the_extra()
    from ddz.web.server import Server

    server = Server("127.0.0.1", port, Limits(**limits), names)
    thread = threading.Thread(target=server.serve_forever)
    client = Client(server.urls[0], server.calls)
    thread.start()
    try:
        wait_until(lambda: server.started)
        yield client
    finally:
        server.stop()
        thread.join()
