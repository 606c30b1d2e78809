"""The help, and Click's own words, in the language in use."""

import inspect
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click

from ddz.cli.messages import say, spoken
from ddz.cli.terminal.layout import padded, width, wrapped

# What Click may say of our commands, as its releases from 8.2 on word it.
CLICK_TEXTS = (
    "Usage:",
    "Options",
    "Commands",
    "Error: {message}",
    "Try '{command} {option}' for help.",
    "Invalid value: {message}",
    "Invalid value for {param_hint}: {message}",
    "Missing argument",
    "Missing command.",
    "No such option: {name}",
    "No such option {name!r}.",
    "No such command {name!r}.",
    "Option {name!r} does not take a value.",
    "{value} is not in the range {range}.",
)
CLICK_PLURALS = (
    ("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    ("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    ("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
    ("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
)

_NOT_A_NUMBER = "{value!r} is not a valid {number_type}."  # where the type's name would stay English
_MOST_FOR_FLAGS = 30  # columns, as in Click


@contextmanager
def click_translated() -> Iterator[None]:
    """Click asks gettext's global domain, which reads only compiled catalogues, and only in the locale's language."""

    def text(english: str) -> str:
        if english == _NOT_A_NUMBER and spoken().code != "en":
            return spoken().term("click", "{value!r} is not a number of the right kind.")
        return spoken().term("click", english)

    ours = {"_": text, "ngettext": lambda *forms: spoken().plural(*forms)}
    modules = [vars(module) for module in (click.core, click.exceptions, click.formatting, click.parser, click.types)]
    theirs = [{name: module[name] for name in ours if name in module} for module in modules]
    for module, names in zip(modules, theirs, strict=True):
        module.update({name: ours[name] for name in names})
    try:
        yield
    finally:
        for module, names in zip(modules, theirs, strict=True):
            module.update(names)


def paragraphs(command: click.Command) -> list[str]:
    """Each on one line, but for those that start with \\b, which are examples."""
    parts = inspect.cleandoc(command.help or "").split("\n\n")
    return [part if part.startswith("\b") else " ".join(part.split()) for part in parts]


class _Formatter(click.HelpFormatter):
    """Click would count a Chinese character as one column, and break a line only at a space."""

    def write_text(self, text: str) -> None:
        indent = " " * self.current_indent
        for number, part in enumerate(paragraphs(click.Command(None, help=text))):
            if part.startswith("\b"):
                lines = part.replace("Examples:", say("Examples:")).splitlines()[1:]
            else:
                lines = wrapped(spoken().term(None, part), self.width - len(indent))
            self.write("\n" * bool(number) + "".join(f"{indent}{line}\n" for line in lines))

    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = _MOST_FOR_FLAGS, col_spacing: int = 2) -> None:
        rows = list(rows)
        margin = self.current_indent + min(max(width(name) for name, _ in rows), col_max) + col_spacing
        for name, about in rows:
            english, *limits = re.split(r"  (?=\[)", about)
            lines = wrapped(" ".join([spoken().term(None, english), *limits]), max(self.width - margin, 10))
            labels = [" " * self.current_indent + name]
            if width(labels[0]) + col_spacing > margin:
                self.write(labels.pop() + "\n")
            for line in lines:
                self.write(padded(labels.pop() if labels else "", margin) + line + "\n")


class TranslatedContext(click.Context):
    def make_formatter(self) -> click.HelpFormatter:
        formatter = click.HelpFormatter if spoken().code == "en" else _Formatter
        return formatter(width=self.terminal_width, max_width=self.max_content_width)
