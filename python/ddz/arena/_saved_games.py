"""The file that a match saves its games in, one record a line, and resumes from."""

import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import BinaryIO, NamedTuple, Self

from ddz._tables.record_files import record_with
from ddz.arena._errors import ArenaReason
from ddz_core.base.errors import ArgumentError, DdzError, IllegalPlayError, RecordError, printable
from ddz_core.game.game import Game

_MOST_BYTES = 1 << 20  # of a line
_RECORD_START = b'{"format": "ddz-game"'


class SavedGame(NamedTuple):
    game: Game
    stand_in_moves: list[int]  # by seat


def record_of(game: Game, names: Sequence[str], seed: int, stand_in_moves: list[int]) -> str:
    """The field "arena" has version 2 only for what version 1 can't hold."""
    fields = {"version": 1, "bots": names, "seed": seed}
    if any(stand_in_moves):
        fields |= {"version": 2, "stand_in_moves": stand_in_moves}
    return record_with(game, {"arena": fields})


class SavedGames:
    """A context manager. A new file goes again if nothing is written, so that a corrected call can use its name."""

    def __init__(self, path: str, resume: bool) -> None:
        self._path, self._name = path, printable(path[-200:])
        self._line = self._kept = 0  # lines read, and the bytes of whole deals
        try:
            self._is_new = not (resume and os.path.exists(path))
            self._file: BinaryIO = open(path, "xb" if self._is_new else "r+b")  # noqa: SIM115
        except FileExistsError:
            raise ArgumentError(ArenaReason.SAVE_EXISTS(path=self._name)) from None
        except (OSError, ValueError) as error:
            detail = getattr(error, "strerror", None) or type(error).__name__
            raise ArgumentError(ArenaReason.CANT_SAVE(path=self._name, detail=detail)) from None
        self.has_more = self._has_tail = not self._is_new
        self._lock()

    def _lock(self) -> None:
        """A job that is started again while it still runs would mix two runs' lines."""
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):  # some network file systems have no locks
                try:
                    fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    self._file.close()
                    raise ArgumentError(ArenaReason.SAVE_IN_USE(path=self._name)) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._file.close()
        finally:
            with suppress(FileNotFoundError):
                if self._is_new and not os.path.getsize(self._path):
                    os.remove(self._path)

    def read_deal(self, start: Game, seed: int, names: Sequence[tuple[str, ...]]) -> list[SavedGame] | None:
        """The next deal's games, which must have these bots in their seats. None if the file ends before they do."""
        games = []
        for seated in names:
            line = b"\n"
            while line.isspace():
                line = self._file.readline(_MOST_BYTES)
                self._line += 1
            is_cut = not line.endswith(b"\n") and len(line) < _MOST_BYTES
            if is_cut and _RECORD_START.startswith(line[: len(_RECORD_START)]) and not _is_json(line):
                self.has_more = False
                return None
            try:
                games.append(_checked(line, start, seed, seated))
            except DdzError as error:
                raise error.within(ArenaReason.CANT_RESUME, path=self._name, line=self._line) from None
            if is_cut:
                self._file.write(b"\n")
                self._file.flush()
        self._kept = self._file.tell()
        return games

    def write(self, records: str) -> None:
        if self._has_tail:  # the games of a deal that was cut short are played again
            self._has_tail = False
            self._file.truncate(self._kept)
            self._file.seek(self._kept)
        self._file.write(records.encode())

    def flush(self) -> None:
        self._file.flush()


def _is_json(line: bytes) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


def _checked(line: bytes, start: Game, seed: int, names: tuple[str, ...]) -> SavedGame:
    game = Game.from_json(line)
    fields = json.loads(line).get("arena")
    if not (game.is_over and isinstance(fields, dict) and isinstance(fields.get("bots"), list)):
        raise RecordError(ArenaReason.NOT_FROM_ARENA())
    stand_in_moves = fields.get("stand_in_moves", [0, 0, 0])
    if not (isinstance(stand_in_moves, list) and [type(count) for count in stand_in_moves] == [int] * 3):
        raise RecordError(ArenaReason.NOT_FROM_ARENA())
    if fields["bots"] != list(names):
        theirs = tuple(printable(str(name)[:200]) for name in fields["bots"][:3])
        raise RecordError(ArenaReason.OTHER_BOTS(theirs=theirs, bots=names))
    if game.rules != start.rules:
        raise RecordError(ArenaReason.OTHER_RULES(theirs=game.rules, rules=start.rules))
    if fields.get("seed") != seed or rewound(game)[0] != start:
        raise RecordError(ArenaReason.OTHER_DEAL())
    return SavedGame(game, stand_in_moves)


def rewound(game: Game) -> tuple[Game, list[int]]:
    """The game at its start, and how many moves each seat has made since."""
    game, moves = game.copy(), [0, 0, 0]
    with suppress(IllegalPlayError):
        while True:
            game.undo()
            moves[game.turn] += 1
    return game, moves
