"""The files of `ddz play`. A game has one of its own, and no other file is ever written over."""

import errno
import json
import os
import shutil
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, islice
from pathlib import Path
from typing import Any

import click

import ddz
from ddz._formats.decoding import MOST_CHARACTERS
from ddz._formats.record_files import create, read_records, record_with
from ddz._formats.sources import name_of, reading

VERSION = 1  # of the field "play"
_MOST_BYTES = 4 * MOST_CHARACTERS + 8  # of a record, in any encoding


@dataclass
class Save:
    """A game with a person in one seat, and where it is kept."""

    game: ddz.Game
    seat: int
    bot: str | None  # None if its record doesn't say
    path: Path | None = None  # None until it has a file
    _fields: dict[str, Any] = field(default_factory=dict)  # of its record, with any that others have added
    _ours: list[bytes] = field(default_factory=list)  # what the file holds, unless someone else has written to it

    @classmethod
    def read(cls, path: str) -> "Save":
        """Any record will do, but only one that `ddz play` wrote keeps its file."""
        content = None
        with suppress(OSError):
            content = _content(Path(path)) if os.path.isfile(path) else None
        record, *others = islice(read_records(path), 2)
        if others:
            raise ddz.RecordError(f"{name_of(path)} has several games; put the line of one in a file of its own")
        with reading(path):
            game, fields = ddz.Game.from_json(record), json.loads(record)
            if "play" not in fields:
                return cls(game, game.turn, None)
            seat, bot = _seat_and_bot(fields["play"])
        if content is None:
            return cls(game, seat, bot)
        return cls(game, seat, bot, Path(path), fields, [content])

    @property
    def record(self) -> str:
        play = self._fields.get("play", {}) | {"version": VERSION, "seat": self.seat, "bot": self.bot}
        return record_with(self.game, self._fields | {"play": play})

    def move_to(self, path: str) -> None:
        """Goes on in a new file, and leaves the old one as it is."""
        create(path).close()
        self.path, self._ours = Path(path), [b""]

    def write(self) -> None:
        """Whole or not at all. Without a path, it takes a new one in the folder of games. Raises OSError."""
        if self.path is not None:
            return self._replace(self.path.resolve())
        self.path, self._ours = _new_file(), [b""]
        try:
            self._replace(self.path)
        except OSError:
            self.path.unlink()
            self.path = None
            raise

    def _replace(self, target: Path) -> None:
        content = self.record.encode()
        present = _content(target)
        if present == content:
            return
        if present not in self._ours:
            raise OSError(errno.EEXIST, "something else has written to it")
        if not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, "it is read-only")
        self._ours = [present, content]  # either, if Ctrl-C comes in between
        handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".ddz-", suffix=".tmp")
        try:
            with open(handle, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(handle)
            shutil.copymode(target, draft)
            os.replace(draft, target)
        finally:
            Path(draft).unlink(missing_ok=True)


def seat_of(fields: dict[str, Any]) -> int | None:
    """The person's, if the record says."""
    try:
        return _seat_and_bot(fields.get("play"))[0]
    except ddz.RecordError:
        return None


def latest_save() -> str | None:
    """The file in the folder of games that was written last."""
    files = []
    for path in _folder().glob("*.json"):
        with suppress(OSError):
            if (status := path.stat()).st_size:
                files.append((status.st_mtime_ns, str(path)))
    return max(files)[1] if files else None


def _seat_and_bot(play: object) -> tuple[int, str]:
    match play:
        case {"version": int(version)} if version > VERSION:
            raise ddz.RecordError(f'its "play" has version {version}, and this release of ddz reads up to {VERSION}')
        case {"version": 1, "seat": 0 | 1 | 2 as seat, "bot": str(bot)}:
            return int(seat), bot
    raise ddz.RecordError('its "play" must be an object with a version, a seat from 0 to 2, and the name of a bot')


def _folder() -> Path:
    return Path(click.get_app_dir("ddz")) / "games"


def _new_file() -> Path:
    _folder().mkdir(parents=True, exist_ok=True)
    now, numbers = time.strftime("%Y-%m-%d-%H%M%S"), count(2)
    path = _folder() / f"{now}.json"
    while True:
        try:
            path.touch(exist_ok=False)
            return path
        except FileExistsError:
            path = path.with_name(f"{now}_{next(numbers)}.json")


def _content(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_MOST_BYTES)
