"""Pins the public names, signatures and flags. A released line of interface.txt is kept for good.

`python tests/test_interface.py` prints today's. The action ids are pinned in test_action_ids.py.
"""

import enum
import inspect
from pathlib import Path

import ddz
from ddz.cli.app import app


def signature(function):
    """Without the annotations, which may get more exact."""
    parameters = inspect.signature(function).parameters.values()
    return inspect.Signature([each.replace(annotation=each.empty) for each in parameters if each.name != "self"])


def lines_of(name, value):
    if inspect.ismodule(value):
        for member in sorted(value.__all__):
            yield from lines_of(f"{name}.{member}", getattr(value, member))
    elif isinstance(value, enum.EnumType):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in value)
    elif inspect.isclass(value) and issubclass(value, Exception):
        yield f"{name} < {value.__base__.__name__}"
    elif inspect.isclass(value):
        yield f"{name}{signature(value)}"
        for member in sorted({*dir(value), *inspect.get_annotations(value)}):
            if not member.startswith("_"):
                attribute = getattr(value, member, None)
                yield f"{name}.{member}{signature(attribute) if callable(attribute) else ''}"
    else:
        yield f"{name}{signature(value)}" if callable(value) else f"{name} = {value!r}"


def interface():
    yield from lines_of("ddz", ddz)
    for name, command in {"ddz": app, **{f"ddz {name}": each for name, each in app.commands.items()}}.items():
        yield name
        yield from (f"{name} {flag}" for each in command.params for flag in each.opts if flag.startswith("-"))
    yield f"action ids of the pass: { {name: ddz.batch.pass_id(name) for name in ddz.PRESETS} }"


def test_the_interface_is_as_pinned():
    assert list(interface()) == (Path(__file__).parent / "data/interface.txt").read_text().splitlines()


def test_only_the_public_names_are_listed():
    assert [name for name in dir(ddz) if not name.startswith("_")] == sorted(ddz.__all__)


if __name__ == "__main__":
    print(*interface(), sep="\n")
