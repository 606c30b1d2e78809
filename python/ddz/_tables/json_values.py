"""The values of JSON: an object a line, or objects laid out in any way, alone or in arrays of any length."""

import ast
import json
import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from ddz._tables.blocks import Block, Item, Row, Text
from ddz._tables.errors import FileReason
from ddz._tables.files import GIVE_UP, MOST_CHARACTERS, Line, whole
from ddz_core.base.errors import ArgumentError
from ddz_core.base.json_depth import nests_deeper

MOST_NESTING = 32

_QUOTES = "\"'"
_START = re.compile(r"""\s*+(?:\[\s*+)?(?:\{\s*+(?:["'}]|$)|\[\s*+(?:["'[]|$))|\s*+\[\s*+\]?\s*+$""")
# A string, which a line's end may cut short; a bracket; or anything else up to one of those.
_TOKEN = re.compile(r""""(?:[^"\\]|\\.?)*+(?P<closed>")?|'(?:[^'\\]|\\.?)*+(?P<single>')?|[][{}]|[^][{}"']++""")
_PYTHON_START = re.compile(r"[\s[{]*+'")
_PYTHON_WORDS = {"None": "null", "True": "true", "False": "false"}


def may_start(text: str) -> bool:
    return _START.match(text) is not None


def read(lines: Iterator[Line]) -> Iterator[Block]:
    """The JSON starts on the first of the lines."""
    first = next(lines)
    text = first.text.strip()
    has_one_a_line = text.startswith("{") and not text.endswith((",", ":", "{", "["))
    lines = chain([first], lines)
    for value in map(_line_or_remark, whole(lines)) if has_one_a_line else _Splitter().values(lines):
        try:
            if isinstance(value, Text):
                yield value
            elif value.fault:
                raise ArgumentError(value.fault)
            else:
                yield Item(value.number, decoded(as_json(value.text)), is_in_array=not has_one_a_line)
        except ArgumentError as error:
            yield Row(value[0], {}, error.message)


def _line_or_remark(line: Line) -> Line | Text:
    is_remark = not line.fault and (_is_remark(line.text) or not line.text.strip().strip("\x1a"))
    return Text(line.number, line.text) if is_remark else line


def _is_remark(text: str) -> bool:
    return text.lstrip().startswith(("#", "//"))


def as_json(text: str) -> str:
    """Python prints a dictionary with other quotes, and other words for its constants."""

    def respelt(token: re.Match[str]) -> str:
        if token["single"]:
            return json.dumps(ast.literal_eval(token[0]))
        return (
            token[0]
            if token[0][0] in _QUOTES
            else re.sub(r"\w+", lambda word: _PYTHON_WORDS.get(word[0], word[0]), token[0])
        )

    try:
        return _TOKEN.sub(respelt, text) if _PYTHON_START.match(text) else text
    except (SyntaxError, ValueError):
        return text  # which is no JSON, and is refused as such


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

    def values(self, lines: Iterable[Line]) -> Iterator[Line | Text]:
        cut, number = "", 0
        for line in lines:
            if not self._depth and line.number != number and _is_remark(line.text):
                yield Text(line.number, line.text)
                continue
            text, cut, number = cut + line.text, "", line.number
            for token in _TOKEN.finditer(text):
                if line.goes_on and token[0][0] in _QUOTES and not (token["closed"] or token["single"]):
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
            if self._is_in_array and token[0] in _QUOTES:
                return Line(line.number, token)
            if token not in ("{", "["):
                return self._stray(token, line)
            self._start, self._parts, self._size = Line(line.number, ""), [], 0
        self._depth += (token in ("{", "[")) - (token in ("}", "]"))
        self._size += len(token)
        if self._size <= MOST_CHARACTERS:
            self._parts.append(token)
        elif self._size > GIVE_UP or self._depth > MOST_CHARACTERS:
            raise _endless(self._start)
        if self._depth:
            return None
        fault = FileReason.LONG_ROW(most=MOST_CHARACTERS) if self._size > MOST_CHARACTERS else None
        return Line(self._start.number, "".join(self._parts), fault)

    def _stray(self, token: str, line: Line) -> Line | None:
        if not token.replace(",", "").strip().strip("\x1a") or line.number == self._stray_line:
            return None
        self._stray_line = line.number
        return Line(line.number, "", FileReason.NOT_AN_OBJECT())


def _endless(line: Line) -> ArgumentError:
    return ArgumentError(FileReason.ENDLESS_ROW(line_number=line.number, most=MOST_CHARACTERS))
