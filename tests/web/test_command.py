import os
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

from support import fresh_python
from support.serving import PUZZLE, Client, needs_the_extra


def test_nothing_else_loads_the_server():
    code = "import sys, ddz.cli.app, ddz.web.errors, ddz._service.entry"
    assert fresh_python(f"{code}; print('starlette' in sys.modules)").strip() == "False"


def test_without_the_extra_it_says_what_to_install(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "starlette", None)
    status, _, err = cli("serve")
    assert (status, "[web]" in err) == (1, True)


def test_a_port_that_is_taken(cli, client):
    status, _, err = cli(f"serve --port {client.port}")
    assert (status, f"can't listen on 127.0.0.1, port {client.port}" in err) == (2, True)


@pytest.mark.skipif(os.name == "nt", reason="needs SIGINT")
def test_it_prints_its_address_and_stops_at_ctrl_c():
    needs_the_extra()
    command = [sys.executable, "-m", "ddz", "serve", "--port", "0", "--time-limit", "99"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            client = Client(server.stdout.readline().split()[-1])
            assert client.url.startswith("http://127.0.0.1:")
            assert client("/api/limits").body["time_limit"] == 99
            assert client.answer("solve", **PUZZLE)["move"] == "8"
            server.send_signal(signal.SIGINT)
            assert (server.wait(30), server.stderr.read().strip()) == (130, "")
        finally:
            server.kill()


@pytest.mark.parametrize("name", ["https://ddz.example/", "*", "a b", ""])
def test_an_allowed_host_must_be_a_name(cli, name):
    needs_the_extra()
    status, _, err = cli(f"serve --port 0 --allow-host '{name}'")
    assert (status, "is no host's name" in err) == (2, True)


@pytest.mark.parametrize(
    ("default_route", "order"), [("10.0.0.5", ["10.0.0.5", "192.168.56.1"]), (None, ["192.168.56.1", "10.0.0.5"])]
)
def test_open_to_a_network_it_prints_a_qr_code_and_a_warning(cli, monkeypatch, default_route, order):
    needs_the_extra()
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in ("127.0.0.1", "10.0.0.5", "192.168.56.1")])
    listener = SimpleNamespace(getsockname=lambda: ("0.0.0.0", 8000))
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])
    monkeypatch.setattr("ddz.web.server.default_route_address", lambda: default_route)
    monkeypatch.setattr("ddz.web.server._listening", lambda host, port: listener)
    monkeypatch.setattr("ddz.web.server.Server.serve_forever", lambda server: None)
    out = cli("serve --host 0.0.0.0").out
    assert out.startswith("The page is at http://{}:8000/\nand at http://{}:8000/\n".format(*order))
    assert ("█" in out, "no log-in" in out) == (True, True)


def test_a_route_is_found_without_sending_anything(monkeypatch):
    needs_the_extra()
    from ddz.web.server import default_route_address

    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as outside:
        outside.bind(("127.0.0.1", 0))
        outside.setblocking(False)
        monkeypatch.setattr("ddz.web.server._OUTSIDE", outside.getsockname())
        assert default_route_address() == "127.0.0.1"
        with pytest.raises(BlockingIOError):
            outside.recv(1)
