"""A player's exercises in a file, one a line. Lines are only ever added, and an exercise's last line counts."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from ddz._tables.errors import FileReason
from ddz.puzzles._exercises import Exercise
from ddz_core.base.errors import ArgumentError, Message, RecordError, printable


class ExerciseFile:
    """A line that can't be read stays where it is, and goes to `on_note`."""

    def __init__(self, path: Path, on_note: Callable[[Message], object]) -> None:
        self._path, self._name = path, printable(str(path))
        self._by_id: dict[str, Exercise] = {}
        for number, line in enumerate(self._content().splitlines(), start=1):
            try:
                self._keep([Exercise.from_json(line)] if line.strip() else [])
            except RecordError as error:
                on_note(FileReason.AT_FILE_LINE(file=self._name, line_number=number, cause=error.message))

    @property
    def exercises(self) -> list[Exercise]:
        return list(self._by_id.values())

    def add(self, exercises: Iterable[Exercise]) -> list[Exercise]:
        """Returns them as they are stored: one that is there already keeps its schedule."""
        given = {each.id: each for each in exercises}
        self.write([each for key, each in given.items() if key not in self._by_id])
        return [self._by_id[key] for key in given]

    def write(self, exercises: list[Exercise]) -> None:
        if not exercises:
            return
        lines = "".join(f"{each.to_json()}\n" for each in exercises).encode()
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("a+b") as file:
                file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
                is_cut_off = file.read(1) not in (b"", b"\n")  # as by a full disk
                file.write(b"\n" * is_cut_off + lines)
        except OSError as error:
            raise ArgumentError(FileReason.UNWRITABLE(file=self._name, system_error=error.strerror)) from None
        self._keep(exercises)

    def _keep(self, exercises: list[Exercise]) -> None:
        self._by_id |= {each.id: each for each in exercises}

    def _content(self) -> bytes:
        try:
            return self._path.read_bytes()
        except FileNotFoundError:
            return b""
        except OSError as error:
            raise ArgumentError(FileReason.UNREADABLE(file=self._name, system_error=error.strerror)) from None
