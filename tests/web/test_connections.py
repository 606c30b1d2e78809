"""Idle connections are closed, and shut nobody out."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, suppress

import pytest

from support.serving import PUZZLE, Client, hold_up, needs_the_extra, serving, wait_until


def _connected(client):
    return socket.create_connection(("127.0.0.1", client.port), timeout=30)


def _wait_until_closed(connection):
    with suppress(ConnectionError):
        while connection.recv(65536):
            pass


def test_the_time_that_the_manual_promises():
    needs_the_extra()
    from ddz.web.app import BODY_SECONDS
    from ddz.web.connections import IDLE_SECONDS

    assert BODY_SECONDS < IDLE_SECONDS < 15


@pytest.mark.parametrize(
    "sent", [b"", b"GET / HTTP/1.1\r\nHost: loc", b"GET /api/limits HTTP/1.1\r\nHost: localhost\r\n\r\nGET /"]
)
def test_a_connection_that_falls_silent_is_closed(client, monkeypatch, sent):
    monkeypatch.setattr("ddz.web.connections.IDLE_SECONDS", 0.3)
    with _connected(client) as connection:
        connection.sendall(sent)
        _wait_until_closed(connection)  # or it times out
    monkeypatch.undo()
    assert client("/api/limits").status == 200


def test_idle_connections_make_way_and_a_working_one_does_not(monkeypatch):
    needs_the_extra()
    monkeypatch.setattr("ddz.web.connections.MOST_CONNECTIONS", 5)
    monkeypatch.setattr("ddz.web.connections.IDLE_SECONDS", 3600)
    may_answer = hold_up(monkeypatch, "solve")
    with serving() as client, closing(client.begin("/api/solve", PUZZLE)) as working, ExitStack() as stack:
        wait_until(lambda: client.searches.running == 1)
        oldest, *_ = [stack.enter_context(_connected(client)) for _ in range(20)]
        assert client.answer("read/cards", text="3")["cards"] == "3"
        _wait_until_closed(oldest)
        may_answer.set()
        assert working.getresponse().status == 200


@pytest.mark.skipif(os.name == "nt", reason="needs ulimit")
def test_with_few_descriptors_it_answers_and_logs_nothing():
    needs_the_extra()
    command = ["sh", "-c", 'ulimit -n 40 && exec "$0" -m ddz serve --port 0', sys.executable]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            client = Client(server.stdout.readline().split()[-1])
            with ExitStack() as stack:
                for _ in range(100):
                    stack.enter_context(_connected(client))
                assert (client("/").status, client.answer("solve", **PUZZLE)["move"]) == (200, "8")
        finally:
            server.kill()
        assert server.stderr.read() == ""
