"""`ddz.puzzles.read`."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any

from ddz._policy.solving import Setup
from ddz._tables.files import File, check_encoding, check_file
from ddz.puzzles._errors import PuzzleReason
from ddz.puzzles._files import RowFile
from ddz.puzzles._grades import Grade
from ddz.puzzles._rows import Fields
from ddz_core.base.arguments import integer, wrong_type
from ddz_core.base.errors import DdzError, Message, Wanted
from ddz_core.game.position import Position
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import Play
from ddz_core.plays.rules import Rules


@dataclass(frozen=True)
class Puzzle:
    """A position, with what its file or the generator says about it."""

    __module__ = "ddz.puzzles"

    position: Position
    name: str | None = None
    line_number: int | None = None
    """The line on which its row starts, counted from 1."""
    input: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """All the cells of its row, by the file's own names."""
    grade: Grade | None = None
    """Of a generated puzzle."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "input", MappingProxyType(dict(self.input)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Puzzle, (self.position, self.name, self.line_number, dict(self.input), self.grade)

    def _repr_svg_(self) -> str:
        """What a notebook shows."""
        return self.position._repr_svg_()

    def __repr__(self) -> str:
        grade = "" if self.grade is None else f", grade={self.grade!r}"
        return (
            f"ddz.puzzles.Puzzle({self.position!r}, name={self.name!r}, line_number={self.line_number!r}, "
            f"input={dict(self.input)!r}{grade})"
        )


def read(
    file: File,
    *,
    rules: Rules | str = "house",
    landlord: int | None = None,
    turn: int | None = None,
    last: Play | str | None = None,
    last_by: int | None = None,
    encoding: str | None = None,
    on_error: Callable[[DdzError], object] | None = None,
    on_note: Callable[[Message], object] | None = None,
) -> Iterator[Puzzle]:
    """The puzzles of a file, one at a time. It is a path, or a file that is open as text or as bytes.

    `rules`, `landlord`, `turn`, `last` and `last_by` stand in for an empty or missing cell. Without any `turn`, a hand
    that is called "me" moves, or else seat 0. The format is told from the content, and so is the encoding
    unless it is given.

    A bad row raises a DdzError that has its `line_number`. If `on_error` is given, it gets that error instead, and
    the reading goes on. `on_note` gets what may surprise, such as the columns that are not read: each note has a
    `reason`, `values`, and its text as `str`.
    """
    check_file(file)
    check_encoding(encoding)
    if not isinstance(rules, Rules | str):
        raise wrong_type("rules", Wanted.RULES, rules)
    if not isinstance(last, Play | Hand | str | None):
        raise wrong_type("last", Wanted.CARDS, last)
    for name, callback in ("on_error", on_error), ("on_note", on_note):
        if callback is not None and not callable(callback):
            raise wrong_type(name, PuzzleReason.WANTED_CALLBACK(), callback)
    defaults = Setup(
        Rules.named(rules) if isinstance(rules, str) else rules,
        None if landlord is None else integer(landlord, "landlord", 0, 2),
        None if turn is None else integer(turn, "turn", 0, 2),
        last,
        None if last_by is None else integer(last_by, "last_by", 0, 2),
    )
    return _puzzles(file, encoding, defaults, on_error, on_note or (lambda _: None))


def _puzzles(
    file: File,
    encoding: str | None,
    defaults: Setup,
    on_error: Callable[[DdzError], object] | None,
    on_note: Callable[[Message], object],
) -> Iterator[Puzzle]:
    with RowFile(file, encoding) as rows:
        for row in rows:
            for note in rows.new_notes():
                on_note(note)
            try:
                fields = Fields.of(row)
                puzzle = Puzzle(fields.position(defaults), fields.name, row.line, row.values)
            except DdzError as error:
                if on_error is None:
                    raise rows.located(error, row.line) from None
                on_error(rows.located(error, row.line))
            else:
                yield puzzle
        for note in rows.new_notes():
            on_note(note)
