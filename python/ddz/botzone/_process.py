"""One run of someone's program: a line to it, and its answer, within limits on time and output."""

import os
import signal
import subprocess
import sys
import threading
import weakref
from contextlib import suppress
from typing import Any

from ddz._players._reasons import BotError, ending_of
from ddz.botzone import _reaper
from ddz.botzone._lines import KEEP_RUNNING, MOST_BYTES, read_object
from ddz.botzone._reasons import ProgramReason

MOST_LINES = 1000
GRACE = 0.25  # seconds after its answer, in which a program ends or asks to keep running


class _Exchange(threading.Thread):
    """It has a thread since on Windows a pipe has no timeout."""

    def __init__(self, process: subprocess.Popen[bytes], line: bytes) -> None:
        super().__init__(daemon=True)
        self._process, self._line = process, line
        self.output = b""
        self.keeps_running = self.is_too_much = False
        self.answered = threading.Event()

    def run(self) -> None:
        assert self._process.stdin is not None
        with suppress(OSError):  # then what it printed, or how it ended, says why
            self._process.stdin.write(self._line)
            self._process.stdin.flush()
        self._read()
        self.answered.set()

    def _read(self) -> None:
        assert self._process.stdout is not None
        for _ in range(MOST_LINES + 1):
            line = self._process.stdout.readline(MOST_BYTES + 1)
            self.keeps_running = line.strip() == KEEP_RUNNING.encode()
            if self.keeps_running or not line:
                return
            if self.answered.is_set():
                continue
            self.output += line
            if len(self.output) > MOST_BYTES:
                break
            if line.rstrip().endswith(b"}") and (line.startswith(b"}") or line.strip() == self.output.strip()):
                self.answered.set()  # the object was on one line, or this closes one that is laid out on several
        self.is_too_much = not self.answered.is_set()


class Process:
    """It is killed, with all that it has started, by `close`, when it is dropped, or when this process ends."""

    def __init__(self, command: str | list[str]) -> None:
        try:
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        except (OSError, ValueError) as error:
            program, detail = command if isinstance(command, str) else command[0], getattr(error, "strerror", None)
            raise BotError(ProgramReason.CANT_START(program=program, detail=detail or str(error))) from None
        self._exchanges: list[_Exchange] = []  # the latest
        self.close = weakref.finalize(self, _end, self._process, self._exchanges, os.getpid())
        self.keeps_running = False
        if sys.platform != "win32":
            _reaper.watch(self._process.pid)

    def ask(self, line: str, seconds: float) -> dict[str, Any]:
        """Raises BotError if there is no answer, and RecordError if it is no JSON object."""
        exchange = _Exchange(self._process, f"{line}\n".encode())
        self._exchanges[:] = [exchange]
        exchange.start()
        if not exchange.answered.wait(min(seconds, threading.TIMEOUT_MAX)):
            raise BotError(ProgramReason.NO_ANSWER(seconds=seconds))
        exchange.join(GRACE)
        self.keeps_running = exchange.keeps_running
        if exchange.is_too_much:
            raise BotError(ProgramReason.TOO_MUCH(most=MOST_BYTES, lines=MOST_LINES))
        if not (exchange.output.strip() or exchange.keeps_running):
            with suppress(subprocess.TimeoutExpired):
                raise BotError(ProgramReason.ENDED(ending=ending_of(self._process.wait(4 * GRACE))))
        return read_object(exchange.output)


def _end(process: subprocess.Popen[bytes], exchanges: list[_Exchange], owner: int) -> None:
    if os.getpid() != owner:  # a forked child has only a copy
        return
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    if sys.platform != "win32":
        _reaper.forget(process.pid)
    process.wait()
    for exchange in exchanges:
        if exchange.is_alive() and exchange is not threading.current_thread():
            exchange.join(4 * GRACE)
        if exchange.is_alive():  # something that left the group holds the pipes, and closing them would wait for it
            return
    for pipe in process.stdin, process.stdout:
        assert pipe is not None
        with suppress(OSError):
            pipe.close()
