"""What the lines around a file's rows say of them: `农民先出` above a table, or a heading with a ban."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ddz._formats.decoding import Line
from ddz._formats.markdown import heading_depth
from ddz._formats.position_setup import Setup
from ddz._formats.rows import Row, is_comment
from ddz.puzzles import _column_names, _labels
from ddz.puzzles._cells import is_nothing, seat_number
from ddz.puzzles._columns import columns_of, is_own_header, meaning_of
from ddz.puzzles._reasons import PuzzleReason
from ddz.puzzles._rows import EMPTY, Fields
from ddz_core.base.errors import DdzError, Message
from ddz_core.plays.kind_names import split_names
from ddz_core.plays.legal import readings
from ddz_core.plays.rules import Rules

MOST_NOTES = 1000

_LONGEST = 200  # of a title that is understood, or quoted
_BRACKETS = re.compile(r"[()（）【】]")


class _Section(NamedTuple):
    depth: int
    is_level: bool
    cells: dict[str, tuple[str, Line]]  # by field, each with the title that gives it
    unread: list[Line]  # its latest title that may bear on the answer, and isn't understood


class Titles:
    """A title goes for the rows below it, to the end of its heading's section. A row's own cell overrules it."""

    def __init__(self, fields: tuple[str, ...], note: Callable[[int, Message], object]) -> None:
        self._fields, self._note = fields, note
        self._sections = [_Section(0, False, {}, [])]
        self._noted: set[int] = set()
        self.is_in_force = False

    def take(self, line: Line, is_markdown: bool = False) -> bool:
        """Whether the line is understood to set a field. After a single `#`, outside Markdown, it is a comment."""
        depth = heading_depth(line.text)
        line = Line(line.number, line.text.strip("# \t")) if depth else line
        is_level = bool(depth and _labels.LEVEL.match(line.text))
        cells = self._cells(line.text)
        if is_comment(line.text) or (depth == 1 and not is_markdown and not is_level):
            if cells:
                self._note(line.number, PuzzleReason.COMMENT_NOT_APPLIED(text=line.text.strip()))
            return False
        if depth:
            self._sections = [each for each in self._sections if each.depth < depth]
            self._sections.append(_Section(depth, is_level, {}, []))
        section = self._sections[-1]
        if cells:
            section.cells.update({field: (value, line) for field, value in cells.items()})
            if not is_level:
                self._note(line.number, PuzzleReason.TITLE_APPLIED(text=line.text.strip(" \t,;")))
        elif self._may_matter(line.text):
            section.unread[:] = [line]
            self._note_unread(line)
        self._update()
        return bool(cells)

    def end_level(self) -> None:
        """Another level starts, without a heading."""
        if self._sections[-1].is_level:
            self._sections.pop()
            self._update()

    def _update(self) -> None:
        self.is_in_force = any(each.cells or each.unread for each in self._sections)

    def may_change_at(self, heading: str) -> bool:
        return self.is_in_force or self._may_matter(heading)

    def _may_matter(self, text: str) -> bool:
        return _is_telling(text) or any(meaning_of(label).field in self._fields for label, _ in _title_labels(text))

    def _cells(self, text: str) -> dict[str, str]:
        """Nothing, unless all of it is understood."""
        labels = _title_labels(text)
        cells = {meaning_of(label).field or "": value for label, value in labels if _is_setting(label, value)}
        return cells if len(cells) == len(labels) and cells.keys() <= set(self._fields) else {}

    def applied(self, row: Row, is_plain: bool) -> Row:
        if not row.values:
            return row
        # A row under our own names opens whatever stands above it. A note says what isn't applied.
        must_open = is_own_header(list(row.values))
        unread = [line for section in self._sections for line in section.unread]
        if unread and is_plain and not must_open:
            return Row(row.line, {}, _unread(unread[-1]))
        try:
            columns = columns_of(tuple(row.values)).fields
        except DdzError:  # whoever reads the row's fields reports it
            return row
        values = row.values
        used = []
        for field, (value, line) in {k: v for section in self._sections for k, v in section.cells.items()}.items():
            column = columns.get(field, field)
            if _column_names.is_turn_or_move(column):
                column = field
            if values.get(column) in EMPTY:
                values = values | {column: value}
                used.append(line)
        if must_open and not _is_position(values) and _is_position(row.values):
            for line in sorted(used, key=lambda each: each.number):
                self._note_unread(line)
            return row
        return Row(row.line, values)

    def _note_unread(self, line: Line) -> None:
        if line.number not in self._noted and len(self._noted) < MOST_NOTES:
            self._noted.add(line.number)
            self._note(line.number, _unread(line))


def _unread(line: Line) -> Message:
    return PuzzleReason.TITLE_NOT_APPLIED(text=line.text.strip(" \t,;")[:_LONGEST])


def _is_telling(text: str) -> bool:
    if _column_names.TELLING.search(text) or _column_names.HINTING.search(text):
        return True
    return any(map(_may_be_kind, _column_names.WITHOUT.findall(text[:_LONGEST])))


def _may_be_kind(stem: str) -> bool:
    return any(_is_setting("ban", stem + ending) for ending in ("", "а"))


def _is_position(values: dict[str, object]) -> bool:
    try:
        Fields(values).position(Setup(Rules(), landlord=0))
    except DdzError:
        return False
    return True


def _title_labels(text: str) -> _labels.Labels:
    """A spreadsheet fills up a title's line with delimiters, and may have a label and its value in two cells."""
    if len(text) > _LONGEST:
        return []
    _, rest = _labels.numbered(_labels.DECORATION.sub("", text.strip().strip('#"\t,; ')))
    labels: _labels.Labels = []
    for part in filter(None, (part.strip(_labels.BETWEEN_LABELS + ".!！") for part in _BRACKETS.split(rest))):
        ban = _column_names.BANNING.fullmatch(part)
        found = _labels.labels_in(part) or _labels.labels_in(re.sub("[,;\t]", ":", part, count=1))
        found = found or ([("ban", ban[1] or ban[2])] if ban and _is_setting("ban", ban[1] or ban[2]) else [])
        if found or _is_telling(part):
            labels += found or [("", part)]
    return [(label, value) for label, value in labels if meaning_of(label).field != "name"]


def _is_setting(label: str, value: str) -> bool:
    """Whether the label is a field's other than the hands, and the value is one that it takes."""
    field = meaning_of(label).field
    if field in ("turn", "last_by"):
        player = meaning_of(value)
        is_number = seat_number(value) in (0, 1, 2) and not _column_names.is_turn_or_move(label)
        return is_number or player.role is not None or player.place is not None
    if field == "landlord":
        return seat_number(value) in (0, 1)  # a 2 could be its hand
    try:
        if field == "ban":
            return is_nothing(value) or bool(Rules().without(*split_names(value)).banned)
        if field == "rules":
            Rules.named(value.lower())
        return field == "rules" or (field == "last" and bool(value) and bool(readings(value, rules="loose")))
    except DdzError:
        return False
