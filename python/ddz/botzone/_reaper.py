"""Kills the programs of a process that ends without doing so itself, as when it is killed. POSIX only.

A program runs in a process group of its own, so that what it starts can be killed with it. Then no signal to our group
reaches it. So one small process is told of each group on a pipe, and kills those that are left when the pipe closes.
"""

import atexit
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache

_MAIN = """
import contextlib, os, signal, sys
groups = set()
for number in map(int, sys.stdin):
    groups.add(number) if number > 0 else groups.discard(-number)
for group in groups:
    with contextlib.suppress(OSError):
        os.killpg(group, signal.SIGKILL)
"""
_STARTING = threading.RLock()


@cache
def _reaper() -> subprocess.Popen[bytes]:
    process = subprocess.Popen(
        [sys.executable, "-I", "-S", "-c", _MAIN],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    atexit.register(_dismiss, process)
    return process


def _dismiss(process: subprocess.Popen[bytes]) -> None:
    with suppress(subprocess.TimeoutExpired, OSError):  # a forked child may still hold the pipe
        process.communicate(timeout=1)


def _tell(number: int) -> None:
    with _STARTING, suppress(OSError, ValueError):
        pipe = _reaper().stdin
        assert pipe is not None
        pipe.write(b"%d\n" % number)


def watch(group: int) -> None:
    _tell(group)


def forget(group: int) -> None:
    _tell(-group)
