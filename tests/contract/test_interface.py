"""Pins the public names, signatures and flags. A released line of interface.txt is kept for good.

`PYTHONPATH=tests python tests/contract/test_interface.py` prints today's.
The action ids are pinned in test_action_ids.py.
"""

import enum
import inspect
import pickle
import pickletools

import click
import pytest

import ddz
from ddz import cli
from ddz._pickles import LOADERS
from ddz._storage.migrations import MIGRATIONS
from ddz.cli.app import app
from support import DATA
from support.calls import OBJECTS
from support.interface import ADAPTERS, MEMBERS, OPERATORS, is_ours, is_plain_class, parameters_of

MISSING = tuple(name for name, module in ADAPTERS.items() if module is None)
FROZEN_PICKLES = [path.read_bytes() for path in sorted(DATA.glob("*.pickle"))]

# Their pickles are for another process of the same release, if they have any.
NOT_STORED = (
    "ddz.Collector",
    "ddz.Features",
    "ddz.Solver",
    "ddz.Step",
    "ddz.Trajectories",
    "ddz.batch.Positions",
    "ddz.botzone.Program",
    "ddz.botzone.Responder",
    "ddz.compat.",
)


def signature(member):
    """Without the annotations, which may get more exact."""
    return inspect.Signature([each.replace(annotation=each.empty) for each in parameters_of(member)])


def lines_of(member):
    name, value, owner = member
    if owner and (value is None or name.rpartition(".")[2] in OPERATORS):
        yield name
    elif isinstance(value, enum.EnumType):
        yield from (f"{name}.{each.name} = {each.value!r}" for each in value)
    elif inspect.isclass(value) and issubclass(value, Exception):
        yield f"{name} < {value.__base__.__name__}"
    else:
        yield f"{name}{signature(member)}" if callable(value) else f"{name} = {value!r}"
    if is_plain_class(value) and all(map(is_ours, value.__mro__[:-1])):
        fields = getattr(OBJECTS[name][0](value), "__dict__", {}).keys() - inspect.get_annotations(value)
        yield from (f"{name}.{field}" for field in sorted(fields) if not field.startswith("_"))


def usages(parameter):
    """Each spelling, with what it takes."""
    choices = parameter.type.choices if isinstance(parameter.type, click.Choice) else [parameter.type.name]
    takes = f"<{'|'.join(choices)}>{'...' * (parameter.multiple or parameter.nargs < 0)}"
    if isinstance(parameter, click.Argument):
        return [takes if parameter.required else f"[{takes}]"]
    return [flag if parameter.is_flag else f"{flag} {takes}" for flag in parameter.opts + parameter.secondary_opts]


def interface():
    for member in MEMBERS:
        yield from lines_of(member)
    for name, command in {"ddz": app, **{f"ddz {name}": each for name, each in app.commands.items()}}.items():
        yield name
        yield from (f"{name} {usage}" for parameter in command.params for usage in usages(parameter))
    yield f"help: {app.context_settings['help_option_names']}"
    yield f"exit status: bad input {cli.BAD_INPUT}, a limit {cli.LIMIT_REACHED}, interrupted {cli.INTERRUPTED}"
    yield from (repr(ddz.Rules.named(name).__reduce__()[1][2] | {"preset": name}) for name in ddz.PRESETS)
    yield f"action ids of the pass: { {name: ddz.batch.pass_id(name) for name in ddz.PRESETS} }"


def test_the_interface_is_as_pinned():
    pinned = (DATA / "interface.txt").read_text(encoding="utf-8").splitlines()
    assert list(interface()) == [line for line in pinned if not line.startswith(MISSING)]


def test_only_the_public_names_are_listed():
    assert [name for name in dir(ddz) if not name.startswith("_")] == sorted(ddz.__all__)


@pytest.mark.parametrize("module", [ddz.batch, ddz.bots, *filter(None, ADAPTERS.values())], ids=lambda m: m.__name__)
def test_a_public_module_defines_no_name_that_it_does_not_list(module):
    defined = {name for name, value in vars(module).items() if getattr(value, "__module__", "") == module.__name__}
    assert {name for name in defined if not name.startswith("_")} <= set(module.__all__)


def test_every_format_of_a_pickle_has_a_frozen_sample():
    formats = [(version, name) for version, name in LOADERS.keys() | MIGRATIONS.keys() if version]
    words = {word for content in FROZEN_PICKLES for _, word, _ in pickletools.genops(content)}
    assert {name for _, name in formats} <= words
    assert {f"-{version}.pickle" for version, _ in formats} <= {path.name[-9:] for path in DATA.glob("*.pickle")}


def test_every_stored_class_has_a_frozen_sample():
    loaded = map(pickle.loads, FROZEN_PICKLES)
    values = [value for each in loaded for value in (each if isinstance(each, list | tuple) else [each])]
    kinds = {kind for value in values for kind in type(value).__mro__}
    classes = [member for member in MEMBERS if inspect.isclass(member.value) and not member.name.startswith(NOT_STORED)]
    assert [name for name, kind, _ in classes if kind not in kinds] == []


def test_frozen_bots_and_errors_load():
    """Stored data: add a file for a new format, never change one."""
    assert list(map(repr, pickle.loads((DATA / "bots-1.pickle").read_bytes()))) == [
        'ddz.bots.make("random", seed=1)',
        'ddz.bots.make("greedy", seed=2)',
        'ddz.bots.make("search", seed=3, effort=50)',
    ]
    assert [(type(error).__name__, str(error)) for error in pickle.loads((DATA / "errors-1.pickle").read_bytes())] == [
        (f"{kind}Error", "why") for kind in ("Ddz", "Argument", "IllegalPlay", "Notation", "Position", "Record")
    ]


if __name__ == "__main__":
    assert not MISSING, "install the extras first"
    print(*interface(), sep="\n")
