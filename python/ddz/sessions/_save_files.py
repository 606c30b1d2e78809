"""The files of saved games. No file but a game's own is ever written over."""

import os
import shutil
import tempfile
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ddz._formats.decoding import MOST_CHARACTERS
from ddz._formats.record_files import create
from ddz.sessions._reasons import SessionReason
from ddz_core.base.errors import ArgumentError, DdzError, GeneralReason, Message

_MOST_BYTES = 4 * MOST_CHARACTERS + 8  # of a record, in any encoding


class Failure(NamedTuple):
    path: Path | None  # None for a new file in the folder of games
    why: Message


class SaveFile:
    """Where one game is kept. Without a path, its first write takes a new one in the folder of games."""

    def __init__(self, path: Path | None = None, content: bytes = b"") -> None:
        self.path = path
        self._ours = [content]  # what the file holds, unless someone else has written to it

    @classmethod
    def create(cls, path: str) -> "SaveFile":
        """In a file that doesn't exist yet."""
        create(path).close()
        return cls(Path(path))

    def write(self, record: str, folder: Path) -> list[Failure]:
        """Whole or not at all, and returns what went wrong.

        If its file can't be written, the game moves to a new one in `folder`. If that fails too, `path` is None.
        """
        failures = []
        for path in dict.fromkeys([self.path, None]):
            try:
                if path is None:
                    self.path, self._ours = _new_file(folder), [b""]
                assert self.path is not None
                self._replace(self.path.resolve(), f"{record}\n".encode())
                break
            except OSError as error:
                failures.append(Failure(path, GeneralReason.OTHER(text=error.strerror or str(error))))
            except DdzError as error:
                failures.append(Failure(path, error.message))
            self._abandon()
        return failures

    def _abandon(self) -> None:
        """An empty file that only held its name goes too."""
        with suppress(OSError):
            if self.path is not None and b"" in self._ours and not self.path.stat().st_size:
                self.path.unlink()
        self.path = None

    def _replace(self, target: Path, content: bytes) -> None:
        present = content_of(target)
        if present == content:
            return
        if present not in self._ours:
            raise ArgumentError(SessionReason.SAVE_CHANGED())
        if not os.access(target, os.W_OK):
            raise ArgumentError(SessionReason.SAVE_READ_ONLY())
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


def latest_save(folder: Path) -> str | None:
    """The file in the folder of games that was written last."""
    files = []
    for path in folder.glob("*.json"):
        with suppress(OSError):
            if (status := path.stat()).st_size:
                files.append((status.st_mtime_ns, str(path)))
    return max(files)[1] if files else None


def _new_file(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    now, numbers = time.strftime("%Y-%m-%d-%H%M%S"), count(2)
    path = folder / f"{now}.json"
    while True:
        try:
            path.touch(exist_ok=False)
            return path
        except FileExistsError:
            path = path.with_name(f"{now}_{next(numbers)}.json")


def content_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_MOST_BYTES)
