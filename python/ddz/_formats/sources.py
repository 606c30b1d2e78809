"""A file that a command is given to read, or standard input for `-`."""

import io
import os
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import ddz
from ddz._formats.text import printable


class Source:
    """A file or standard input, without a buffer: a thread that waits on it then holds no lock at the exit."""

    def __init__(self, path: str, stack: ExitStack) -> None:
        self.name = name_of(path)
        self._file = io.FileIO(0, closefd=False) if path == "-" else stack.enter_context(io.FileIO(path))
        status = os.fstat(self._file.fileno())
        self.size = status.st_size if stat.S_ISREG(status.st_mode) else None  # None if a read may block
        self.is_typed = self._file.isatty()
        self._bytes = self._lines = 0

    def read(self, most: int) -> bytes:
        block = os.read(self._file.fileno(), most)
        self._bytes += len(block)
        self._lines += max(block.count(b"\n"), block.count(b"\r"))
        return block

    def share_up_to(self, line: int) -> float | None:
        """About how much of the file that is."""
        return min(line / (self._lines + 1) * self._bytes / self.size, 1) if self.size else None


def name_of(path: str) -> str:
    return "standard input" if path == "-" else printable(path)


@contextmanager
def reading(path: str) -> Iterator[None]:
    """Makes what goes wrong in the block an error of bad input that names the file."""
    try:
        yield
    except OSError as error:
        raise ddz.ArgumentError(f"can't read {name_of(path)}: {error.strerror}") from None
    except ddz.DdzError as error:
        raise type(error)(f"can't read {name_of(path)}: {error}") from None
