"""A file's lines, in whichever encoding and with whichever line ends it was saved."""

import codecs
import io
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from ddz._formats.file_reasons import FileReason
from ddz._formats.sources import Source
from ddz_core.base.arguments import wrong_type
from ddz_core.base.errors import ArgumentError, Message
from ddz_core.base.reasons import Wanted

MOST_CHARACTERS = 65_536  # of a row; a longer one is a bad row
GIVE_UP = 256 * MOST_CHARACTERS  # a row this long ends the reading
SAMPLE_BYTES = 200_000  # the encoding is told from this many, or from those that a pipe has ready

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "cp1251")
_READ_AS = {"ascii": "utf-8", None: "utf-8"}  # what comes later may be more than ASCII; None is for control characters
_DOUBTFUL = 0.05  # chardet's confidence; most bytes are valid in both GB18030 and Windows-1251

DAMAGE = "\udcff"  # stands for bytes that the encoding lacks; no valid text decodes to it
codecs.register_error("ddz.damage", lambda error: (DAMAGE, getattr(error, "end", 0)))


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


class Lines:
    """Iterates once over the lines of a source, each as soon as it has arrived."""

    def __init__(self, source: Source, encoding: str | None = None) -> None:
        if source.is_text and encoding is not None:
            raise ArgumentError(FileReason.ALREADY_TEXT())
        buffer = io.BufferedReader(source, SAMPLE_BYTES)
        sample = buffer.peek()
        self.encoding, self.is_in_doubt = encoding or "utf-8", False
        if encoding is None and not source.is_text:
            import chardet

            found = chardet.detect(sample, include_encodings=_ENCODINGS, no_match_encoding="utf-8", compat_names=False)
            self.encoding = _READ_AS.get(found["encoding"], str(found["encoding"]))
            self.is_in_doubt = self.encoding != "utf-8" and found["confidence"] < _DOUBTFUL
        self.ready = max(sample.count(b"\n"), 1) if source.may_block else None  # lines that need no wait; None: all
        self._text = io.TextIOWrapper(buffer if sample else io.BytesIO(), self.encoding, "ddz.damage")

    def __iter__(self) -> Iterator[Line]:
        number, undecodable = 1, FileReason.UNDECODABLE(encoding=self.encoding)
        try:
            for part in iter(partial(self._text.readline, MOST_CHARACTERS + 1), ""):
                if number == 1 and "\0" in part:
                    raise ArgumentError(FileReason.NOT_TEXT())
                text = part.removesuffix("\n")
                goes_on = len(text) > MOST_CHARACTERS
                yield Line(number, text.lstrip("\ufeff"), undecodable if DAMAGE in text else None, goes_on)
                number += not goes_on
        except UnicodeError:
            raise ArgumentError(undecodable) from None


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
