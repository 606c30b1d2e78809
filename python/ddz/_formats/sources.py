"""A file to read: a path, `-` for standard input, or a file that the caller has opened."""

import io
import os
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, Any, TypeAlias

from ddz._formats.file_reasons import FileReason
from ddz._formats.printable import printable
from ddz_core.base.arguments import wrong_type
from ddz_core.base.errors import ArgumentError, DdzError, Message

File: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]

_LONGEST_NAME = 200  # that a message shows


def check_file(file: object) -> None:
    if not isinstance(file, str | os.PathLike) and not hasattr(file, "read"):
        raise wrong_type("file", FileReason.WANTED_FILE(), file)


class Source(io.RawIOBase):
    """The bytes of a file, counted as they are read. Those of a file that is open as text are UTF-8.

    `stack` closes only what was opened here, and no buffer: a thread that waits on a pipe holds its buffer's lock.
    """

    def __init__(self, file: File, stack: ExitStack) -> None:
        self.name = name_of(file)
        self.size: int | None = None
        self._file: Any = file
        if isinstance(file, str | os.PathLike):
            self._file = io.FileIO(0, closefd=False) if file == "-" else stack.enter_context(io.FileIO(file))
            status = os.fstat(self._file.fileno())
            self.size = status.st_size if stat.S_ISREG(status.st_mode) else None
            self.may_block, self.is_typed = self.size is None, self._file.isatty()
        else:
            self.may_block, self.is_typed = not getattr(file, "seekable", bool)(), False
        self.is_text = isinstance(self._file.read(0), str)
        self._bytes = self._lines = 0
        self._was_ascii = True

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self.is_text:
            read = self._file.readline if self.may_block else self._file.read
            block = read(len(buffer) // 4).encode(errors="surrogatepass")
        else:
            block = getattr(self._file, "read1", self._file.read)(len(buffer))
        buffer[: len(block)] = block
        self._bytes += len(block)
        self._was_ascii = self._was_ascii and _is_ascii(block)
        self._lines += max(block.count(b"\n"), block.count(b"\r"))
        return len(block)

    def is_ascii(self) -> bool | None:
        """Whether it has only ASCII, and none of JSON's escapes for more. None if that can't be known yet."""
        if not self._was_ascii or self.size is None:
            return self._was_ascii and None
        place = self._file.tell()
        is_ascii = all(map(_is_ascii, iter(lambda: self._file.read(1 << 20), b"")))
        self._file.seek(place)
        return is_ascii

    def share_up_to(self, line: int) -> float | None:
        """About how much of the file that is."""
        return min(line / (self._lines + 1) * self._bytes / self.size, 1) if self.size else None


def _is_ascii(block: bytes) -> bool:
    return block.isascii() and b"\\u" not in block


def name_of(file: File) -> str | Message:
    if file == "-":
        return FileReason.STANDARD_INPUT()
    path = file if isinstance(file, str | os.PathLike) else getattr(file, "name", None)
    if not isinstance(path, str | os.PathLike):
        return FileReason.OPEN_FILE()
    name = printable(os.fsdecode(path))
    return name if len(name) <= _LONGEST_NAME else "..." + name[-_LONGEST_NAME:]


@contextmanager
def reading(file: File) -> Iterator[None]:
    """Makes what goes wrong in the block an error of bad input that names the file."""
    try:
        yield
    except DdzError as error:
        raise error.within(FileReason.IN_FILE, file=name_of(file)) from None
    except (OSError, ValueError) as error:  # the second is for a closed file, and for a path that can't be one
        cause = getattr(error, "strerror", None) or str(error)
        raise ArgumentError(FileReason.UNREADABLE(file=name_of(file), system_error=cause)) from error
