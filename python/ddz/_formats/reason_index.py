"""Every Reason that there is."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from ddz_core.base.errors import Reason


def all_reasons() -> list[Reason]:
    """Imports each module whose name ends in `reasons`, and lists the members of every subclass of Reason."""
    for package in ("ddz_core", "ddz"):
        for folder in import_module(package).__path__:
            for path in sorted([*Path(folder).rglob("*reasons.py"), *Path(folder).rglob("*errors.py")]):
                import_module(".".join([package, *path.relative_to(folder).with_suffix("").parts]))
    return list(loaded_reasons())


def loaded_reasons(cls: type[Reason] = Reason) -> Iterator[Reason]:
    yield from cls
    for subclass in cls.__subclasses__():
        yield from loaded_reasons(subclass)
