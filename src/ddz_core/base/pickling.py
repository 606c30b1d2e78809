"""Where the formats plug into the core's types. The core reads only the text that it prints, and does no I/O.

`ddz._formats` fills the codecs in, so that imports still point one way.
"""

from collections.abc import Callable
from typing import Any, Protocol


class _RecordReader(Protocol):
    def __call__(self, text: str | bytes, is_view: bool = False, /) -> Any: ...


class codecs:
    read_cards: Callable[[str], list[list[int]]]
    """The ranks on each side of a `+`, in any notation: no list for a pass, else one or two."""
    write_record: Callable[[Any], str]
    read_record: _RecordReader
    draw_position: Callable[[Any], str]
    """A Position as SVG."""
    sample_hands: Callable[[Any, Any, int], Any]
    """Deals for a view, a count and a seed, by the weights that the package reads."""
    restore: Callable[..., object]
    """What every pickle calls, with the version of its format, the name of its type and its fields."""


def reduced(name: str, *fields: object, version: int = 1) -> tuple[Callable[..., object], tuple[object, ...]]:
    """What `__reduce__` returns for the public type `name`."""
    return codecs.restore, (version, name, *fields)
