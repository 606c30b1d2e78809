"""What tests need that differs between systems."""

import shlex
import subprocess
import sys
import time
from pathlib import Path


def command_line(words):
    """As a user of this system would type it."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def is_running(pid):
    """On Linux and Windows."""
    try:
        if sys.platform != "win32":
            return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
        import _winapi

        handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
    except OSError:
        return False
    try:
        return _winapi.WaitForSingleObject(handle, 0) == _winapi.WAIT_TIMEOUT
    finally:
        _winapi.CloseHandle(handle)


def soon(condition):
    deadline = time.monotonic() + 20
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


def linked(path):
    """A symbolic link to it; or itself, on a Windows that doesn't let this user make one, and under Wine."""
    link = path.with_name("link")
    try:
        link.symlink_to(path)
    except OSError:
        if sys.platform != "win32":
            raise
    return link if link.is_symlink() else path
