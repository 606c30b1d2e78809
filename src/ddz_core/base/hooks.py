"""All that the core needs of the `ddz` package, imported on first use."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ddz_core.game.game import Game

PICKLE_VERSION = 1


def read_text(text: str) -> list[list[int]]:
    """The ranks on each side of a `+`, in any notation: no list for a pass, else one or two."""
    from ddz._formats.notation import read

    return read(text)


def write_record(game: "Game") -> str:
    from ddz._formats.records import write

    return write(game)


def read_record(text: str | bytes) -> "Game":
    from ddz._formats.records import read

    return read(text)


def reduced(name: str, *fields: object) -> tuple[Callable[..., object], tuple[object, ...]]:
    """What `__reduce__` returns for the public type `name`."""
    from ddz._formats.pickles import _restore

    return _restore, (PICKLE_VERSION, name, *fields)
