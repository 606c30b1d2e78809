"""The standard streams: their encoding, and what happens when one is closed, full or no longer read."""

import io
import os
import sys
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

had_frames = True  # whether the output's own encoding has the lines that frame cards


class OutputError(OSError):
    """Standard output failed. It has no errno, by which Click and Rich would take it for theirs to handle."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(cause.strerror or str(cause))
        self.is_unread = isinstance(cause, BrokenPipeError)


class _Stream(io.FileIO):
    """After a failure it drops all, so that Python's own flush at exit has nothing to complain of.

    A failure of standard error isn't raised: the results are still worth having.
    """

    has_failed = False

    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            if not self.has_failed:
                return super().write(data)
        except OSError as error:
            self.has_failed = True
            if self.fileno() == 1:
                raise OutputError(error) from None
        return memoryview(data).nbytes


def prepare() -> None:
    global had_frames
    had_frames = (getattr(sys.stdout, "encoding", None) or "utf").lower().startswith("utf")
    for number in range(3):
        try:
            os.fstat(number)
        except OSError:  # else the next file that is opened would take its number
            os.open(os.devnull, os.O_RDWR)
    if sys.stderr is None:  # `print` would take that for standard output
        sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    for text, errors in (sys.stdin, "replace"), (sys.stdout, "backslashreplace"), (sys.stderr, "backslashreplace"):
        if isinstance(text, io.TextIOWrapper):
            text.reconfigure(encoding=_encoding(text), errors=errors)
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is getattr(sys, f"__{name}__"):
            setattr(sys, name, _guarded(stream))


def _encoding(stream: io.TextIOWrapper) -> str:
    """UTF-8, for a file or a pipe whose own encoding lacks Chinese or Russian, as most of Windows' do."""
    try:
        if not stream.isatty():
            "座Я".encode(stream.encoding)
    except UnicodeEncodeError:
        return "utf-8"
    return stream.encoding


def _guarded(stream: TextIO) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper) or stream.isatty():
        return stream
    buffer = io.BufferedWriter(_Stream(stream.fileno(), "w", closefd=False))
    by_line = stream.line_buffering or stream.write_through
    return io.TextIOWrapper(buffer, stream.encoding, stream.errors, line_buffering=by_line)
