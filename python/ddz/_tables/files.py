"""A file to read, and its lines. It is a path, `-` for standard input, or a file that the caller has opened."""

import io
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import IO, Any, NamedTuple, TypeAlias

from ddz._tables.errors import FileReason
from ddz_core.base.arguments import wrong_type
from ddz_core.base.errors import ArgumentError, DdzError, Message, Wanted, printable

File: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]

MOST_CHARACTERS = 65_536  # of a row; a longer one is a bad row
GIVE_UP = 256 * MOST_CHARACTERS  # a row this long ends the reading
SAMPLE_BYTES = 200_000  # the encoding is told from this many, or from those that a pipe has ready

# ASCII is left out, so that a file which starts in it is read as UTF-8.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "cp1251")
_LONGEST_NAME = 200  # that a message shows


class Line(NamedTuple):
    number: int
    text: str
    fault: Message | None = None  # why it can't be read
    goes_on: bool = False  # a line that is too long comes in parts, and all but the last have this


def check_encoding(encoding: object) -> None:
    if encoding is None:
        return
    if not isinstance(encoding, str):
        raise wrong_type("encoding", Wanted.STRING, encoding)
    try:
        "3".encode(encoding, "replace")
    except (LookupError, ValueError):
        raise ArgumentError(FileReason.UNKNOWN_ENCODING(encoding=encoding)) from None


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

    def has_line_after(self, number: int) -> bool:
        """Whether reading on from that line needs no wait for a pipe."""
        return not self.may_block or number < self._lines

    def share_up_to(self, line: int) -> float | None:
        """About how much of the file that is."""
        return min(line / (self._lines + 1) * self._bytes / self.size, 1) if self.size else None


def _is_ascii(block: bytes) -> bool:
    return block.isascii() and b"\\u" not in block


def lines_of(source: Source, encoding: str | None = None) -> Iterator[Line]:
    """Each as soon as it has arrived, whichever line ends the file has."""
    if source.is_text and encoding is not None:
        raise ArgumentError(FileReason.ALREADY_TEXT())
    buffer = io.BufferedReader(source, SAMPLE_BYTES)
    if not (sample := buffer.peek()):
        return
    encoding = "utf-8" if source.is_text else encoding or _encoding_of(sample)
    if encoding is None:
        raise ArgumentError(FileReason.NOT_TEXT())
    number, text = 1, io.TextIOWrapper(buffer, encoding)
    try:
        for part in iter(partial(text.readline, MOST_CHARACTERS + 1), ""):
            goes_on = len(part := part.removesuffix("\n")) > MOST_CHARACTERS
            yield Line(number, part.lstrip("\ufeff"), None, goes_on)
            number += not goes_on
    except UnicodeError:
        raise ArgumentError(FileReason.UNDECODABLE(encoding=encoding)) from None


def _encoding_of(sample: bytes) -> str | None:
    import chardet  # a browser fetches it only when a file is opened

    found = chardet.detect(sample, include_encodings=_ENCODINGS, no_match_encoding="utf-8", compat_names=False)
    return found["encoding"]


def whole(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines, with one fault in place of the parts of each that is too long."""
    long_line = dropped = 0
    for line in lines:
        if line.number == long_line:
            dropped += len(line.text)
            if dropped > GIVE_UP:
                raise ArgumentError(FileReason.ENDLESS_ROW(line_number=line.number, most=MOST_CHARACTERS))
        elif line.goes_on:
            long_line, dropped = line.number, len(line.text)
            yield Line(line.number, "", FileReason.LONG_ROW(most=MOST_CHARACTERS))
        else:
            yield line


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
