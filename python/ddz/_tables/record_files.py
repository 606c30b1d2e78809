"""Game records in files, and the fields that the commands add to them. docs/reference/formats.md has those."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from itertools import chain, islice
from typing import TextIO

from ddz._tables.errors import FileReason
from ddz._tables.files import MOST_CHARACTERS, File, Line, Source, lines_of, reading
from ddz_core.base.errors import ArgumentError, RecordError, printable
from ddz_core.game.game import Game

_JSON = re.compile(r"\{|\[\s*(?:\{|$)")


def record_with(game: Game, fields: Mapping[str, object]) -> str:
    """The game's record on a line, and after its own fields the others of `fields`."""
    record = json.loads(game.to_json())
    return json.dumps(record | {name: value for name, value in fields.items() if name not in record}) + "\n"


def create(path: str) -> TextIO:
    """A file that didn't exist."""
    try:
        return open(path, "x", encoding="utf-8", newline="\n")
    except FileExistsError:
        raise ArgumentError(FileReason.EXISTS(file=printable(path))) from None
    except OSError as error:
        raise ArgumentError(FileReason.UNWRITABLE(file=printable(path), system_error=error.strerror)) from None


def read_lines(file: File, encoding: str | None = None, most: int = MOST_CHARACTERS) -> Iterator[Line]:
    """Those of a file of games, of at most that many characters each."""
    with ExitStack() as stack:
        start = ""
        for line in lines_of(Source(file, stack), encoding):
            if len(start := start + line.text) > most:
                raise RecordError(FileReason.LONG_ROW(most=most)).within(FileReason.AT_LINE, line_number=line.number)
            if not line.goes_on:
                yield Line(line.number, start)
                start = ""
        yield from [Line(line.number, start)] if start else []


def sniffed(lines: Iterator[Line]) -> tuple[bool, Iterator[Line]]:
    """Whether they are JSON, or nothing, and so no game as a person writes it; and the same lines."""
    start = []
    for line in islice(lines, MOST_CHARACTERS):
        start.append(line)
        if text := _stripped(line):
            return _JSON.match(text) is not None, chain(start, lines)
    return True, chain(start, lines)


def _stripped(line: Line) -> str:
    return line.text.strip().strip("\x1a")


def read_records(path: str) -> Iterator[str]:
    with reading(path):
        yield from records_in(read_lines(path))


def records_in(lines: Iterable[Line], most: int = MOST_CHARACTERS) -> Iterator[str]:
    """The text of each record of a file that has one a line, or one on many lines."""
    parts: list[str] = []
    size, has_lines = 0, False
    for line in lines:
        text = _stripped(line)
        size += len(line.text) + 1
        if size > most + 1:
            raise RecordError(FileReason.LONG_RECORD(most=most))
        if text and (has_lines or (not parts and text[0] + text[-1] in ("{}", "[]"))):
            size, has_lines = 0, True
            yield text
        elif text:
            parts.append(text)
    if parts:
        yield "\n".join(parts)
    elif not has_lines:
        raise RecordError(FileReason.EMPTY())
