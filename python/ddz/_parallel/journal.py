"""What work in a sandbox is doing, in memory that its parent can read even after a crash."""

import mmap
from math import inf
from time import monotonic

SIZE = 16 << 20  # only the pages that are written take room
_DEADLINE, _SUBJECT, _END, _CANCELLED = range(4)
_TEXT_START = 32


class Journal:
    """Lines of text, the number of what is being worked on, and when that must be done."""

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
