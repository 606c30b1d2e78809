"""Work that runs someone else's code, in a child process of whichever worker has it.

There its global state is its own, and a hang or a crash ends only the child. It is no defence against hostile code.
The child comes from `subprocess`, since a Dask worker may not use `multiprocessing`, and a thread should not fork.
"""

import mmap
import os
import pickle
import signal
import sys
import tempfile
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from math import inf
from time import monotonic, perf_counter
from typing import IO, Any, Generic, NamedTuple, Protocol, Self, TypeVar

from ddz._parallel.chunks import Flag, Item, Result, results_of
from ddz._parallel.errors import starting_workers
from ddz._parallel.processes import ChildProcess

SIZE = 16 << 20  # only the pages that are written take room
_DEADLINE, _SUBJECT, _END, _CANCELLED = range(4)
_TEXT_START = 32


class Journal:
    """What work in a sandbox is doing, in memory that its parent can read even after a crash.

    It has lines of text, the number of what is being worked on, and when that must be done.
    """

    def __init__(self, file: int) -> None:
        self._memory = mmap.mmap(file, SIZE)
        self._fields = memoryview(self._memory)[:_TEXT_START].cast("d")

    def close(self) -> None:
        self._fields.release()
        self._memory.close()

    def clear(self) -> None:
        self.watch(0, inf)
        self._fields[_END] = _TEXT_START
        self._memory.seek(_TEXT_START)

    def write(self, line: str) -> None:
        self._memory.write(f"{line}\n".encode())
        self._fields[_END] = self._memory.tell()

    def watch(self, subject: int, seconds: float) -> None:
        """The process is killed unless this is called again within `seconds`."""
        self._fields[_DEADLINE] = monotonic() + seconds
        self._fields[_SUBJECT] = subject

    @property
    def lines(self) -> list[str]:
        return self._memory[_TEXT_START : int(self._fields[_END])].decode().splitlines()

    @property
    def subject(self) -> int:
        return int(self._fields[_SUBJECT])

    @property
    def seconds_late(self) -> float:
        return monotonic() - self._fields[_DEADLINE]

    def cancel(self) -> None:
        self._fields[_CANCELLED] = 1

    @property
    def value(self) -> bool:
        """As a CancelToken's."""
        return bool(self._fields[_CANCELLED])


GRACE = 1.0  # seconds that a child gets to end by itself, or to report that it was late
IDLE_SECONDS = 10.0  # after which a child on another machine's worker ends, since nobody tells it that the run is over
_MAIN = "import sys; sys.path[:] = sys.argv[2:]; from ddz._parallel.sandbox import serve; serve(sys.argv[1])"

_Item = TypeVar("_Item", contravariant=True)
_Result = TypeVar("_Result", covariant=True)


class Crash(NamedTuple):
    """How a child ended in the middle of an item, and what its journal had."""

    status: int | None  # as `subprocess` gives it; None if it was killed for being late
    lines: list[str]
    subject: int


class Supervised(Protocol[_Item, _Result]):
    def __call__(self, item: _Item, checkpoint: Callable[[], None], /, journal: Journal) -> _Result:
        """Runs in the child."""

    def crashed(self, item: _Item, crash: Crash, /) -> _Result:
        """Runs in the worker, and gives the result that stands for a crash."""


class Sandboxed(Generic[Item, Result]):
    """Such work, for an OrderedMap. It is a context manager, and its children last from chunk to chunk."""

    def __init__(self, work: Supervised[Item, Result], name: str | None = None) -> None:
        self._work, self._is_remote = work, name is not None
        self._name = name or uuid.uuid4().hex

    def __reduce__(self) -> tuple[Any, ...]:
        return Sandboxed, (self._work, self._name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._is_remote = True  # a chunk may still run on an executor of the caller's
        children = list(iter(self._idle_child, None))
        for child in children:
            child.process.hang_up()
        for child in children:
            child.close()

    def run_chunk(self, items: list[Item], cancelled: Flag) -> tuple[list[Result], float]:
        """As `chunks.run_chunk`."""
        if cancelled.value:
            return [], 0.0
        child = self._idle_child()
        request = (self._work if child is None else None), items
        child = child or _Child()
        results: list[Result] = []
        try:
            ending = child.ask(request, results, cancelled)
            if isinstance(ending, Exception):
                raise ending
        except BaseException:
            child.process.close()
            child.close()
            raise
        if isinstance(ending, Crash):
            child.close()
            if not cancelled.value and len(results) < len(items):
                results.append(self._work.crashed(items[len(results)], ending))
            return results, GRACE
        self._rest(child, cancelled)
        return results, ending

    def _idle_child(self) -> "_Child | None":
        while child := _claim(lambda each: each.idle_for == self._name):
            if child.process.status() is None:
                return child
            child.close()
        return None

    def _rest(self, child: "_Child", cancelled: Flag) -> None:
        if cancelled.value:
            child.close()
            return
        if self._is_remote:
            timer = child.timer = threading.Timer(IDLE_SECONDS, lambda: _close_if_idle(child, timer))
            timer.daemon = True
            timer.start()
        child.idle_for = self._name


_CHILDREN: set["_Child"] = set()
_CLAIMING = threading.Lock()


def _claim(is_wanted: Callable[["_Child"], bool]) -> "_Child | None":
    with _CLAIMING:
        child = next((each for each in _CHILDREN.copy() if each.idle_for and is_wanted(each)), None)
        if child:
            child.idle_for = None
            if child.timer:
                child.timer.cancel()
        return child


def _close_if_idle(child: "_Child", timer: threading.Timer) -> None:
    if _claim(lambda each: each is child and each.timer is timer):
        child.close()


class _Child:
    def __init__(self) -> None:
        self.idle_for: str | None = None  # the name of the work that it has loaded, while no thread uses it
        self.timer: threading.Timer | None = None
        with starting_workers(), ExitStack() as stack:
            file, path = tempfile.mkstemp(prefix="ddz-")
            stack.callback(_remove, path)
            try:
                os.ftruncate(file, SIZE)
                self._journal = Journal(file)
            finally:
                os.close(file)
            stack.callback(self._journal.close)
            self._journal.clear()
            self.process = ChildProcess([sys.executable, "-P", "-c", _MAIN, path, *map(str, sys.path)])
            stack.callback(self.process.close)
            self._resources = stack.pop_all()
        _CHILDREN.add(self)

    def ask(self, request: object, results: list[Any], cancelled: Flag) -> float | Exception | Crash:
        """Adds to `results`, and gives the seconds that they took, or what went wrong."""
        ending: float | Exception | None = None
        give_up, was_late = inf, False

        def read(replies: IO[bytes]) -> None:
            nonlocal ending
            with suppress(OSError, EOFError, pickle.UnpicklingError):  # the child has ended
                while isinstance(reply := pickle.load(replies), list):
                    results.extend(reply)
                ending = reply

        def seconds_left() -> float:
            nonlocal give_up, was_late
            if cancelled.value and give_up == inf:
                self._journal.cancel()
                give_up = perf_counter() + GRACE
            was_late = self._journal.seconds_late > GRACE
            has_ended = self.process.status() is not None  # what it started may still hold the pipe
            return 0 if was_late or has_ended else give_up - perf_counter()

        self._journal.clear()
        self.process.ask(pickle.dumps(request), read, seconds_left)
        if ending is not None and not was_late:
            return ending
        self.process.status(GRACE)
        self.process.close()
        return Crash(None if was_late else self.process.status(), self._journal.lines, self._journal.subject)

    def close(self) -> None:
        """It gets a moment to end by itself."""
        self.process.hang_up()
        self.process.status(GRACE)
        _CHILDREN.discard(self)
        self._resources.close()


def _remove(path: str) -> None:
    with suppress(OSError):  # the child removes it at once, where an open file can be removed
        os.remove(path)


def serve(path: str) -> None:
    """The child: for each chunk, it sends each result in a list, and then the seconds spent or an exception."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with open(path, "r+b") as file:
        journal = Journal(file.fileno())
    _remove(path)
    del sys.argv[1:]
    requests, replies = _take_standard_streams()
    with requests, suppress(EOFError, BrokenPipeError), replies:
        for reply in _replies(requests, journal):
            replies.write(pickle.dumps(reply))
            replies.flush()


def _replies(requests: IO[bytes], journal: Journal) -> Iterator[object]:
    work = None
    while True:
        sent, items = pickle.load(requests)
        work, started = work or partial(sent, journal=journal), perf_counter()
        try:
            yield from ([result] for result in results_of(work, items, journal))
            yield perf_counter() - started
        except Exception as error:
            yield error


def _take_standard_streams() -> tuple[IO[bytes], IO[bytes]]:
    """The work then reads nothing, and what it prints goes to standard error."""
    nothing = os.open(os.devnull, os.O_RDWR)
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(nothing, 0)
    os.dup2(2 if sys.stderr else nothing, 1)
    sys.stdout = sys.stderr
    return streams
