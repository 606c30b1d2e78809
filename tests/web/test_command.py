import os
import signal
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from support import fresh_python
from support.serving import HARD, PUZZLE, Client, needs_the_extra


def test_nothing_else_loads_the_server():
    code = "import sys, ddz.cli.app; from ddz._formats.reason_index import all_reasons; all_reasons()"
    assert fresh_python(f"{code}; print('fastapi' in sys.modules)").strip() == "False"


def test_without_the_extra_it_says_what_to_install(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "fastapi", None)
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
            with closing(client.begin("/api/solve", HARD)) as hard:
                assert client.answer("solve", **PUZZLE)["move"] == "8"
                server.send_signal(signal.SIGINT)
                assert hard.getresponse().status == 503
            assert (server.wait(30), server.stderr.read().strip()) == (130, "")
        finally:
            server.kill()


def test_open_to_a_network_it_prints_a_qr_code_and_a_warning(cli, monkeypatch):
    needs_the_extra()
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in ("127.0.0.1", "172.17.0.1", "192.168.1.7")])
    listener = SimpleNamespace(getsockname=lambda: ("0.0.0.0", 8000))
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])
    monkeypatch.setattr("ddz.web.server._listening", lambda host, port: listener)
    monkeypatch.setattr("ddz.web.server.Server.serve_forever", lambda server: None)
    out = cli("serve --host 0.0.0.0").out
    assert out.startswith("The page is at http://192.168.1.7:8000/\nand at http://172.17.0.1:8000/\n")
    assert ("█" in out, "no log-in" in out) == (True, True)
