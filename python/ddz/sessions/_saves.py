"""Saved games: records with the field "play"."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

from ddz._formats.record_files import read_records, record_with
from ddz._formats.sources import name_of, reading
from ddz.sessions._reasons import SessionReason
from ddz.sessions._save_files import SaveFile, content_of
from ddz_core.base.errors import RecordError
from ddz_core.game.game import Game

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


def _seat_and_bot(play: object) -> tuple[int, str]:
    match play:
        case {"version": int(version)} if version > VERSION:
            raise RecordError(SessionReason.SAVE_TOO_NEW(version=version, latest=VERSION))
        case {"version": 1, "seat": 0 | 1 | 2 as seat, "bot": str(bot)}:
            return int(seat), bot
    raise RecordError(SessionReason.SAVE_DAMAGED())
