"""Each command, in a process of its own, with a standard stream that fails."""

import os
import subprocess
import sys
import threading

import pytest

import ddz

COMMANDS = [
    "--help",
    "--version",
    "solve 3KK 4A",
    "solve 3KK 4A -i",
    "solve --file docs/levels.csv --csv -j 1",
    "classify 33",
    "moves 334",
    "rules",
    "play --seed 3 --bot greedy",
    "review docs/game.json --time-limit 0",
    "arena greedy random --deals 2 -j 1",
]
ROOT = os.path.join(os.path.dirname(__file__), "..", "..")

posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs a POSIX shell")
has_full = pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full and a POSIX shell")


def run(arguments, redirection="", **options):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    command = [sys.executable, "-m", "ddz", *arguments.split()]
    command = ["sh", "-c", f'"$@" {redirection}', "sh", *command] if redirection else command
    options = {"stdout": subprocess.PIPE, "input": b"", "env": environment} | options
    done = subprocess.run(command, cwd=ROOT, stderr=subprocess.PIPE, timeout=60, **options)
    return done.returncode, done.stdout, done.stderr


@has_full
@pytest.mark.parametrize("arguments", COMMANDS)
def test_a_full_disk(arguments):
    status, _, err = run(arguments, ">/dev/full")
    assert (status, err.count(b"error")) == (1, 1)
    assert err.splitlines()[-1] == b"error: can't write the output: No space left on device"


@posix
@pytest.mark.parametrize("arguments", ["--help", "moves 334", "solve 3KK 4A -i"])
def test_a_pipe_that_nobody_reads(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        assert run(arguments, stdout=pipe) == (1, None, b"")


@posix
def test_closed_output():
    assert run("solve 3KK 4A", ">&-") == (1, b"", b"error: standard output is closed\n")


@has_full
@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
def test_without_standard_error_the_results_and_the_status_stand(redirection):
    status, out, _ = run("solve 333344 5", redirection)
    assert (status, b"note" in out, b"win for" in out) == (0, False, True)
    assert run("solve 3x1 5", redirection)[:2] == (2, b"")


def test_pipes_are_utf_8_where_the_systems_encoding_lacks_chinese():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    status, out, _ = run("solve 3R 4 -i --lang zh", env=environment, input="大王\n".encode())
    assert (status, "农民出了什么" in out.decode()) == (0, True)
    assert "错误" in run("solve 3 1 --lang zh", env=environment)[2].decode()


def test_a_thread_that_cant_be_started(cli, monkeypatch):
    def refuse(*_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(ddz, "legal_moves", lambda *_, **__: threading.Thread().start())
    assert cli("moves 3") == (1, "", "error: the system won't start another thread; try fewer threads or jobs\n")
