"""Child processes that have a deadline for each answer, and never outlive this process."""

import os
import signal
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import IO

from ddz._parallel.errors import starting_workers

_POLL_SECONDS = 0.05
_DYING_SECONDS = 1.0  # for a process that was killed, or told to end, to do so

if sys.platform == "win32":
    _KILL, _OWN_GROUP = signal.SIGTERM, subprocess.CREATE_NEW_PROCESS_GROUP
else:
    _KILL, _OWN_GROUP = signal.SIGKILL, 0

_REAPER = f"""
import os, sys
targets = set()
for verb, target in map(str.split, sys.stdin):
    (targets.add if verb == "watch" else targets.discard)(int(target))
for target in targets:
    try:
        os.kill(target, {_KILL:d})
    except OSError:
        pass
"""


class Reaper:
    """Kills the processes that it watches when this one ends, however that happens and whatever they are doing.

    It is a small process that is told of each on a pipe, and kills those that are left when the pipe closes. A target
    is as for `os.kill`: a process's id, or minus that of a process group.
    """

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", _REAPER],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # so that a signal to all of our group spares it
            creationflags=_OWN_GROUP,
        )
        self.close = weakref.finalize(self, _dismiss, self._process)
        _REAPERS.add(self)

    def watch(self, target: int) -> None:
        self._tell(f"watch {target}\n")

    def forget(self, target: int) -> None:
        self._tell(f"forget {target}\n")

    def _tell(self, line: str) -> None:
        assert self._process.stdin is not None
        with suppress(OSError, ValueError):  # it has ended
            self._process.stdin.write(line.encode())


def _dismiss(reaper: subprocess.Popen[bytes]) -> None:
    with suppress(subprocess.TimeoutExpired, OSError):
        reaper.communicate(timeout=_DYING_SECONDS)


_REAPERS: weakref.WeakSet[Reaper] = weakref.WeakSet()
_shared_reaper = cache(Reaper)


def _leave_reapers_to_parent() -> None:
    """A forked child's copy of a pipe would keep it open after the parent's end."""
    for reaper in list(_REAPERS):
        reaper.close()
    _shared_reaper.cache_clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_leave_reapers_to_parent)


class ChildProcess:
    """A program that is asked on its standard input, and answers on its standard output.

    It is killed at a deadline, by `close`, when it is dropped, or when this process ends. On POSIX it has a session of
    its own, so Ctrl-C doesn't reach it, and all that it has started is killed with it.
    """

    def __init__(self, command: str | list[str]) -> None:
        reaper = _shared_reaper()
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
        reaper.watch(_target_of(self._process))
        self._talking = threading.Lock()  # held while a thread uses the pipes
        self.close = weakref.finalize(self, _end, self._process, reaper, self._talking, os.getpid())

    def ask(self, request: bytes, read: Callable[[IO[bytes]], None], seconds_left: Callable[[], float]) -> bool:
        """Sends the request, and calls `read` with the child's output. False if it was killed before that returned.

        `seconds_left` is asked again and again, so the deadline may move.
        """
        errors: list[BaseException] = []

        def talk() -> None:
            assert self._process.stdin is not None
            assert self._process.stdout is not None
            try:
                with self._talking:
                    with suppress(OSError):  # then what it printed, or how it ended, says why
                        self._process.stdin.write(request)
                        self._process.stdin.flush()
                    read(self._process.stdout)
            except BaseException as error:
                errors.append(error)

        talker = threading.Thread(target=talk, daemon=True)  # since on Windows a pipe has no timeout
        with starting_workers():
            talker.start()
        while talker.is_alive() and (seconds := seconds_left()) > 0:
            talker.join(min(seconds, _POLL_SECONDS))
        if was_killed := talker.is_alive():
            _kill(self._process)
            talker.join(_DYING_SECONDS)
        if errors:
            raise errors[0]
        return not was_killed

    def status(self, seconds: float = 0) -> int | None:
        """How it ended, as `subprocess` gives it. None if it still runs after so long."""
        try:
            return self._process.wait(seconds)
        except subprocess.TimeoutExpired:
            return None

    def hang_up(self) -> None:
        """Ends its input, so that it may end by itself."""
        assert self._process.stdin is not None
        if not self._talking.locked():
            with suppress(OSError):
                self._process.stdin.close()


def _target_of(process: subprocess.Popen[bytes]) -> int:
    return process.pid if sys.platform == "win32" else -process.pid


def _kill(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        os.kill(_target_of(process), _KILL)


def _end(process: subprocess.Popen[bytes], reaper: Reaper, talking: "threading.Lock", owner: int) -> None:
    if os.getpid() != owner:  # a forked child has only a copy
        return
    _kill(process)
    reaper.forget(_target_of(process))
    process.wait()
    # If something that left the group holds the pipes, they are still being read, and closing them would wait for it.
    if talking.acquire(timeout=_DYING_SECONDS):
        for pipe in process.stdin, process.stdout:
            assert pipe is not None
            with suppress(OSError):
                pipe.close()
        talking.release()
