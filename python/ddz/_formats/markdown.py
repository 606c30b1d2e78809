"""What Markdown puts around data: fences, the bars and the rule of a table, and marks of emphasis."""

import re
from collections.abc import Callable, Iterable, Iterator

from ddz._formats.decoding import Line

_FENCE = re.compile(r"\s*+(?:`{3,}+|~{3,}+)[^`]*")
_RULE = re.compile(r"(?=.*-)[\s|:+-]++")
_HEADING = re.compile(r"\s*+(#{1,6})(?:\s|(?<=##)(?!#))")
_BAR = re.compile(r"(?<!\\)\|")
_MARKED = re.compile(r"(`{1,3}|\*{1,3}|__)(.+)\1")


def is_fence(text: str) -> bool:
    return _FENCE.fullmatch(text) is not None


def has_fence(lines: Iterable[Line]) -> bool:
    return any(is_fence(line.text) for line in lines)


def heading_depth(text: str) -> int:
    """0 if it is no heading."""
    return len(heading[1]) if (heading := _HEADING.match(text)) else 0


def is_table_line(text: str) -> bool:
    return text.lstrip().startswith("|")


def is_rule(text: str) -> bool:
    return _RULE.fullmatch(text) is not None


def cells(text: str) -> list[str]:
    parts = _BAR.split(text.strip().removeprefix("|"))
    return [_unmarked(part.strip().replace("\\|", "|")) for part in parts]


def _unmarked(cell: str) -> str:
    for _ in range(2):  # code in bold
        if marked := _MARKED.fullmatch(cell):
            cell = marked[2].strip()
    return cell


def unfenced(lines: Iterable[Line], is_prose: Callable[[str], bool], is_outside: bool) -> Iterator[Line]:
    """The lines with fences, and the prose outside them, made blank. `is_outside` says that a fence will open.

    Headings and the lines of tables are no prose.
    """
    is_inside = False
    for line in lines:
        if is_fence(line.text):
            is_outside, is_inside = is_inside, not is_inside
            yield Line(line.number, "")
        elif is_outside and not (line.fault or line.goes_on or heading_depth(line.text) or is_table_line(line.text)):
            yield Line(line.number, "") if is_prose(line.text) else line
        else:
            yield line


def without_page(lines: Iterator[Line], first: Iterable[Line], is_prose: Callable[[str], bool]) -> Iterator[Line]:
    """As `unfenced`, if the `first` lines have a fence. A table's line is never prose."""
    return unfenced(lines, lambda text: "|" not in text and is_prose(text), True) if has_fence(first) else lines
