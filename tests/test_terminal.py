"""The command line as a process of its own, on a pipe and on a pseudo-terminal."""

import os
import re
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from support import HARD_DEAL

pty = pytest.importorskip("pty")
DDZ = [sys.executable, "-m", "ddz"]


@contextmanager
def on_a_terminal(arguments):
    """Yields the process, and a function that reads its output up to a pattern."""
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "80"}

    def read_until(pattern):
        seen, deadline = b"", time.monotonic() + 30
        while not re.search(pattern, seen.decode(errors="replace")):
            assert select.select([ours], [], [], 30)[0], seen
            assert time.monotonic() < deadline, seen
            seen += os.read(ours, 4096)
        return seen.decode(errors="replace")

    with subprocess.Popen([*DDZ, *arguments.split()], stdout=theirs, stderr=theirs, env=environment) as process:
        try:
            yield process, read_until
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def test_a_long_solve_shows_progress_and_stops_on_ctrl_c():
    with on_a_terminal(f"solve {HARD_DEAL} --landlord 0 --rules standard --all") as (process, read_until):
        read_until(r"solving: \d+\.\d s, [\d,]+ nodes, \d+ of \d+ moves done")
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
        assert "Traceback" not in read_until(r"\x1b\[\?25h")  # the cursor comes back


def test_a_terminal_gets_moves_by_kind():
    with on_a_terminal("moves 3334") as (_, read_until):
        assert read_until(r"333\+4").splitlines()[0].split() == ["single", "3", "4"]


def test_a_pipe_gets_no_progress():
    arguments = f"solve {HARD_DEAL} --landlord 0 --rules standard --all --time-limit 0.7".split()
    run = subprocess.run([*DDZ, *arguments], capture_output=True)
    assert (run.returncode, run.stderr, b"\x1b" in run.stdout) == (3, b"", False)


def test_a_reader_that_leaves_early_causes_no_traceback():
    deck = "3456789TJQKA2" * 4
    with subprocess.Popen([*DDZ, "moves", deck], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"3"
        process.stdout.close()
        assert process.stderr.read() == b""
