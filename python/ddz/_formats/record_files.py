"""Game records in files, and the fields that the commands add to them. docs/reference/formats.md has those."""

import json
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from typing import TextIO

from ddz._formats.decoding import MOST_CHARACTERS, Lines, whole
from ddz._formats.file_reasons import FileReason
from ddz._formats.printable import printable
from ddz._formats.sources import Source, reading
from ddz_core.base.errors import ArgumentError, RecordError
from ddz_core.game.game import Game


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


def read_records(path: str) -> Iterator[str]:
    """The text of each record of a file that has one a line, or one on many lines."""
    with ExitStack() as stack, reading(path):
        parts: list[str] = []
        size, has_lines = 0, False
        for line in whole(Lines(Source(path, stack))):
            if line.fault:
                raise RecordError(line.fault).within(FileReason.AT_LINE, line_number=line.number)
            text = line.text.strip().strip("\x1a")
            size += len(line.text) + 1
            if size > MOST_CHARACTERS + 1:
                raise RecordError(FileReason.LONG_RECORD(most=MOST_CHARACTERS))
            if text and (has_lines or (not parts and text.startswith("{") and text.endswith("}"))):
                size, has_lines = 0, True
                yield text
            elif text:
                parts.append(text)
        if parts:
            yield "\n".join(parts)
        elif not has_lines:
            raise RecordError(FileReason.EMPTY())
