"""Writes the manual's reference from the docstrings and the commands' help: `python tools/update_reference.py`.

It replaces what follows MARK on each page of PAGES. A test fails while a page is out of date.
"""

import dataclasses
import enum
import inspect
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import click

import ddz
from ddz.cli.app import app
from ddz.cli.help import paragraphs

REFERENCE = Path(__file__).resolve().parents[1] / "docs/reference"
MARK = "<!-- The rest of this page is written by tools/update_reference.py. -->\n"

# Flags that many commands take are described once, under these headings.
SHARED_FLAGS = {
    "Flags for the rules": (
        "--rules",
        "--ban",
        "--plane-kickers",
        "--max-equal-kickers",
        "--adjacent-kickers",
        "--joker-kickers",
        "--quad-as-pairs",
    ),
    "Flags for bidding and scoring": ("--bidding-rule", "--doubling", "--springs"),
    "Flags for a position": ("--landlord", "--turn", "--last", "--last-by"),
    "Flags for many cores": ("--jobs", "--scheduler"),
}


def signature(name: str, call: Any) -> str:
    """Without the annotations, whose text differs between versions of Python and NumPy."""
    parameters = [each for each in inspect.signature(call).parameters.values() if each.name != "self"]
    return f"{name}{inspect.Signature([each.replace(annotation=each.empty) for each in parameters])}"


def own_docstring(value: Any) -> str:
    """Empty where a dataclass has made up its own."""
    text = inspect.cleandoc(value.__doc__ or "").strip()
    return "" if inspect.isclass(value) and text.startswith(f"{value.__name__}(") else text


def members(owner: type) -> Iterator[str]:
    """A list item for each public method and property, but for those that a public base class describes."""
    public_bases = [base for base in owner.__mro__[1:] if not base.__name__.startswith("_")]
    fields = {field.name for field in dataclasses.fields(owner)} if dataclasses.is_dataclass(owner) else set()
    undescribed = []
    for name in dir(owner):
        if name.startswith("_") or name in fields or any(hasattr(base, name) for base in public_bases):
            continue
        value = getattr(owner, name)
        title = f"`{signature(name, value) if callable(value) else name}`"
        text = own_docstring(value) if callable(value) or inspect.isdatadescriptor(value) else ""
        if text:
            yield f"- {title}: {' '.join(text.split())}"
        else:
            undescribed.append(title)
    if undescribed:
        yield f"- {', '.join(undescribed)}"


def entry(name: str, value: Any) -> Iterator[str]:
    """The paragraphs on one public class or function."""
    yield f"### {name}"
    if isinstance(value, enum.EnumType):
        yield own_docstring(value)
        yield ", ".join(f"`{member}`" for member in value.__members__)
    elif inspect.isclass(value) and issubclass(value, Exception):
        yield own_docstring(value)
    else:
        yield f"`{signature(name.rpartition('.')[2], value)}`"
        yield own_docstring(value)
        if inspect.isclass(value):
            yield "\n".join(members(value))


def python_api() -> Iterator[str]:
    names = {name: getattr(ddz, name) for name in ddz.__all__}
    modules = [ddz, *(value for value in names.values() if isinstance(value, ModuleType))]
    described = set()
    for module in modules:
        yield f"## {module.__name__}"
        values = {name: getattr(module, name) for name in module.__all__}
        constants = [name for name, value in values.items() if not (callable(value) or inspect.ismodule(value))]
        if constants:
            yield f"Constants: {', '.join(f'`{name}`' for name in constants)}."
        for name, value in values.items():
            if callable(value) and value not in described:
                described.add(value)
                yield from entry(f"{module.__name__}.{name}", value)


def flag_items(command: click.Command) -> dict[str, str]:
    """By each flag's long name, its list item."""
    context, items = click.Context(command), {}
    for option in command.params:
        if isinstance(option, click.Option) and not option.hidden and "--lang" not in option.opts:
            takes = "" if option.is_flag else f" {option.make_metavar(context)}"
            flags = ", ".join(option.opts + option.secondary_opts)
            items[max(option.opts, key=len)] = f"- `{flags}{takes}`: {option.help}"
    return items


def command_line() -> Iterator[str]:
    flags = {name: flag_items(command) for name, command in app.commands.items()}
    groups = {
        title: next({flag: items[flag] for flag in group} for items in flags.values() if items.keys() >= set(group))
        for title, group in SHARED_FLAGS.items()
    }
    for name, command in app.commands.items():
        yield f"## ddz {name}"
        usage = [piece for piece in command.collect_usage_pieces(click.Context(command)) if piece]
        yield f"`ddz {name} {' '.join(usage)}`"
        yield from (part for part in paragraphs(command) if not part.startswith("\b"))
        taken = [title for title, group in groups.items() if group.items() <= flags[name].items()]
        own = [item for flag, item in flags[name].items() if not any(flag in groups[title] for title in taken)]
        links = [f"[{title.lower()}](#{title.lower().replace(' ', '-')})" for title in taken]
        yield "\n".join(own + ([f"- Also: {', '.join(links)}."] if links else []))
    for title, group in groups.items():
        yield f"## {title}"
        yield "\n".join(group.values())


PAGES: dict[Path, Callable[[], Iterator[str]]] = {REFERENCE / "api.md": python_api, REFERENCE / "cli.md": command_line}


def current_text(page: Path) -> str:
    introduction = page.read_text(encoding="utf-8").partition(MARK)[0]
    return introduction + MARK + "".join(f"\n{paragraph}\n" for paragraph in PAGES[page]() if paragraph)


def main() -> None:
    for page in PAGES:
        page.write_text(current_text(page), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
