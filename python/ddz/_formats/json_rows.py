"""The rows of JSON: an object a line, or objects laid out in any way, alone or in arrays of any length."""

import json
import math
import re
from collections.abc import Iterable, Iterator

from ddz._formats import markdown
from ddz._formats.decoding import DAMAGE, GIVE_UP, MOST_CHARACTERS, Line, whole
from ddz._formats.file_reasons import FileReason
from ddz._formats.json_depth import nests_deeper
from ddz._formats.rows import MOST_COLUMNS, Format, Layout, Row, Table, is_comment
from ddz_core.base.errors import ArgumentError, Message

MOST_NESTING = 32

_START = re.compile(r'\s*+(?:\[\s*+)?(?:\{\s*+(?:["}]|$)|\[\s*+(?:["[]|$))|\s*+\[\s*+\]?\s*+$')
# A string, which a line's end may cut short; a bracket; or anything else up to one of those.
_TOKEN = re.compile(r'"(?:[^"\\]|\\.?)*+(?P<closed>")?|[][{}]|[^][{}"]++')


def _read(first: list[Line], lines: Iterator[Line], layout: Layout) -> Table | None:
    if not _starts_json(first, layout):
        return None
    rows = _rows_of_lines if _is_json_line(first[-1].text) else _rows_of_values
    lines = _with_titles_taken(markdown.without_page(lines, first, layout.is_prose), markdown.has_fence(first), layout)
    return Table(rows(lines, layout), is_regular=False)


def _with_titles_taken(lines: Iterator[Line], is_markdown: bool, layout: Layout) -> Iterator[Line]:
    number = 0
    for line in lines:
        if line.number != number and is_comment(line.text):
            layout.take_title(line, is_markdown)
        number = line.number
        yield line


def _starts_json(lines: list[Line], layout: Layout) -> bool:
    """Whether the last of these does. A plain row may start with a list too."""
    if not lines or not _START.match(lines[-1].text):
        return False
    return "{" in lines[-1].text or not any(layout.is_plain_row(line.text) for line in lines if line.text)


FORMAT = Format(_read, is_settled=_starts_json)


def _is_json_line(text: str) -> bool:
    """Whether the JSON that starts with this line has an object on each."""
    return text.lstrip().startswith("{") and not text.rstrip().endswith((",", ":", "{", "["))


def _rows_of_lines(lines: Iterable[Line], layout: Layout) -> Iterator[Row]:
    for line in whole(lines):
        if line.fault or (line.text.strip("\x1a \t") and not line.text.isspace() and not _is_comment(line.text)):
            yield from _rows(line, layout, is_item=False)


def _rows_of_values(lines: Iterable[Line], layout: Layout) -> Iterator[Row]:
    for value in _Splitter().values(lines):
        yield from _rows(value, layout, is_item=True)


def _is_comment(text: str) -> bool:
    return is_comment(text) or text.lstrip().startswith("//")


def _rows(line: Line, layout: Layout, is_item: bool) -> list[Row]:
    """One, unless it is an object around rows, in a list or by name. Its other keys then go for them all."""
    try:
        if line.fault:
            raise ArgumentError(line.fault)
        value = decoded(line.text)
        values = _checked(layout.item_row(value) if is_item else value)
        if line.text.count("{") > 1 and not layout.is_header(list(values)):
            lists = {key: items for key, items in values.items() if isinstance(items, list) and _are_objects(items)}
            if len(lists) == 1:
                key, items = lists.popitem()
                del values[key]
                return [Row(line.number, layout.object_row(_checked(values | item))) for item in items]
            named = {key: row for key, row in values.items() if isinstance(row, dict) and layout.is_header(list(row))}
            if named and not lists:
                shared = {key: value for key, value in values.items() if key not in named}
                rows = (_checked(shared | {"name": name} | row) for name, row in named.items())
                return [Row(line.number, layout.object_row(row)) for row in rows]
    except ArgumentError as error:
        return [Row(line.number, {}, error.message)]
    return [Row(line.number, layout.object_row(values))]


def _are_objects(items: list[object]) -> bool:
    return bool(items) and all(isinstance(item, dict) for item in items)


def _checked(values: object) -> dict[str, object]:
    if not isinstance(values, dict) or not values:
        raise ArgumentError(FileReason.NOT_AN_OBJECT())
    if len(values) > MOST_COLUMNS:
        raise ArgumentError(FileReason.TOO_MANY_COLUMNS(most=MOST_COLUMNS))
    return values


def decoded(text: str) -> object:
    if nests_deeper(text, MOST_NESTING):
        raise ArgumentError(FileReason.TOO_DEEP(most=MOST_NESTING))
    try:
        return _JSON.decode(text)
    except json.JSONDecodeError as error:
        raise ArgumentError(FileReason.NOT_JSON(character=error.pos + 1)) from None
    except ArgumentError:
        raise
    except ValueError:
        raise ArgumentError(FileReason.LONG_NUMBER()) from None


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    values: dict[str, object] = {}
    for key, value in pairs:
        if key in values:
            raise ArgumentError(FileReason.KEY_TWICE(key=key))
        values[key] = value
    return values


# What is read is written out again, as JSON that any reader takes: with no NaN or Infinity.
_JSON = json.JSONDecoder(
    object_pairs_hook=_object,
    parse_constant=lambda name: None if name == "NaN" else name,
    parse_float=lambda text: float(text) if math.isfinite(float(text)) else text,
)


class _Splitter:
    """Finds where each row's JSON starts and ends, so that one is held at a time, and a bad one spoils no other."""

    def __init__(self) -> None:
        self._is_in_array = False
        self._depth = 0  # within a row
        self._start = Line(0, "")
        self._parts: list[str] = []
        self._size = 0
        self._stray_line = 0  # the last that had something other than a row

    def values(self, lines: Iterable[Line]) -> Iterator[Line]:
        cut, number = "", 0
        for line in lines:
            if not self._depth and line.number != number and _is_comment(line.text):
                continue
            text, cut, number = cut + line.text, "", line.number
            for token in _TOKEN.finditer(text):
                if line.goes_on and token[0][0] == '"' and not token["closed"]:
                    cut = token[0]
                    if len(cut) > MOST_CHARACTERS:
                        raise _endless(line)
                elif value := self._take(token[0], line):
                    yield value
            if self._depth and not line.goes_on:
                self._take("\n", line)
        if self._depth or self._is_in_array:
            yield Line(self._start.number if self._depth else number, "", FileReason.JSON_CUT_SHORT())

    def _take(self, token: str, line: Line) -> Line | None:
        if not self._depth:
            if token == ("]" if self._is_in_array else "["):
                self._is_in_array = not self._is_in_array
                return None
            if self._is_in_array and token[0] == '"':
                return Line(line.number, token, line.fault if DAMAGE in token else None)
            if token not in ("{", "["):
                return self._stray(token, line)
            self._start, self._parts, self._size = Line(line.number, ""), [], 0
        self._depth += (token in ("{", "[")) - (token in ("}", "]"))
        self._size += len(token)
        if self._size <= MOST_CHARACTERS:
            self._parts.append(token)
        elif self._size > GIVE_UP or self._depth > MOST_CHARACTERS:
            raise _endless(self._start)
        if line.fault and DAMAGE in token:
            self._start = self._start._replace(fault=line.fault)
        if self._depth:
            return None
        fault: Message | None = self._start.fault
        if self._size > MOST_CHARACTERS:
            fault = FileReason.LONG_ROW(most=MOST_CHARACTERS)
        return Line(self._start.number, "".join(self._parts), fault)

    def _stray(self, token: str, line: Line) -> Line | None:
        if not token.replace(",", "").strip().strip("\x1a") or line.number == self._stray_line:
            return None
        self._stray_line = line.number
        return Line(line.number, "", FileReason.NOT_AN_OBJECT())


def _endless(line: Line) -> ArgumentError:
    return ArgumentError(FileReason.ENDLESS_ROW(line_number=line.number, most=MOST_CHARACTERS))
