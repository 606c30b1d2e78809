"""Saved games: records with the field "play", and their files. No file but a game's own is ever written over."""

import json
import os
import shutil
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count, islice
from pathlib import Path
from typing import Any, NamedTuple

from ddz._policy.rule_choice import RuleChoice, as_preset, other_rules
from ddz._storage.rule_names import preset_and_switches
from ddz._tables.files import MOST_CHARACTERS, name_of, reading
from ddz._tables.record_files import create, read_records, record_with
from ddz.sessions._errors import SessionReason
from ddz_core.base.errors import ArgumentError, DdzError, GeneralReason, Message, RecordError
from ddz_core.game.game import Game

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


VERSION = 1  # of the field "play"


@dataclass(frozen=True)
class Save:
    """A game with a person in one seat, as its record has it."""

    game: Game
    seat: int
    bot: str | None  # None if its record doesn't say
    fields: Mapping[str, Any] = field(default_factory=dict)  # of its record, with any that others have added
    file: SaveFile = field(default_factory=SaveFile)

    @classmethod
    def from_json(cls, record: str | bytes) -> "Save":
        """Any record will do. If it names no seat, the person takes the one to move."""
        game, fields = (
            Game.from_json(record),
            json.loads(record.lstrip("\ufeff") if isinstance(record, str) else record),
        )
        return cls(game, *_seat_and_bot(fields["play"]), fields) if "play" in fields else cls(game, game.turn, None)

    @classmethod
    def read(cls, path: str) -> "Save":
        """Only a record with the field "play" keeps its file."""
        content = None
        with suppress(OSError):
            content = content_of(Path(path)) if os.path.isfile(path) else None
        record, *others = islice(read_records(path), 2)
        if others:
            raise RecordError(SessionReason.SEVERAL_GAMES(file=name_of(path)))
        with reading(path):
            save = cls.from_json(record)
        return save if save.bot is None or content is None else replace(save, file=SaveFile(Path(path), content))

    @property
    def lang(self) -> str | None:
        return lang_of(self.fields)

    def with_play(self, **values: object) -> "Save":
        """With these in its field "play"."""
        return replace(self, fields={**self.fields, "play": self.fields.get("play", {}) | values})

    def with_open_rules(self, are_open: bool) -> "Save":
        """A record has one rule set. This says whether the person may still be playing by the other."""
        play = {name: value for name, value in self.fields.get("play", {}).items() if name != "open_rules"}
        return replace(self, fields={**self.fields, "play": play | ({"open_rules": True} if are_open else {})})

    @property
    def record(self) -> str:
        if self.bot is None:
            return self.game.to_json()
        play = self.fields.get("play", {}) | {"version": VERSION, "seat": self.seat, "bot": self.bot}
        return record_with(self.game, {**self.fields, "play": play}).rstrip()


def seat_of(fields: dict[str, Any]) -> int | None:
    """The person's, if the record says."""
    try:
        return _seat_and_bot(fields.get("play"))[0]
    except RecordError:
        return None


def lang_of(fields: Mapping[str, Any]) -> str | None:
    """The code of the language that the game was played in, if the record says."""
    match fields:
        case {"play": {"lang": str(code)}}:
            return code
    return None


def choice_of(game: Game, fields: Mapping[str, Any], named: RuleChoice) -> RuleChoice:
    """A record has its own rules. If it left them open, they are those that are `named` now, or still open."""
    match fields:
        case {"play": {"open_rules": True}} if (other := other_rules(game.rules)) is not None:
            wanted = [as_preset(game.rules, preset_and_switches(rules)[0]) for rules in named.candidates]
            return named.among([rules for rules in wanted if rules in (game.rules, other)] or [game.rules])
    return RuleChoice((game.rules,))


def _seat_and_bot(play: object) -> tuple[int, str]:
    match play:
        case {"version": int(version)} if version > VERSION:
            raise RecordError(SessionReason.SAVE_TOO_NEW(version=version, latest=VERSION))
        case {"version": 1, "seat": 0 | 1 | 2 as seat, "bot": str(bot)}:
            return int(seat), bot
    raise RecordError(SessionReason.SAVE_DAMAGED())
