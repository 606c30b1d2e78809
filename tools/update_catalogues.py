"""`python -m ddz.cli.update_catalogues` lists all that needs a translation in each language's .po file.

It keeps the translations, marks as fuzzy those whose English has changed, and drops the rest. It needs Babel.
"""

import ast
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

import click
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

import ddz
from ddz._formats.reason_index import all_reasons
from ddz._i18n import LANGUAGES, page
from ddz._i18n.catalogue import FOLDER
from ddz._i18n.terms import counted_value
from ddz.cli.app import app
from ddz.cli.help import CLICK_PLURALS, CLICK_TEXTS, paragraphs

# A context, the English text or its singular and plural, and the file that has it.
Text = tuple[str | None, str | tuple[str, str], str]

_PACKAGE = Path(ddz.__file__).parent
_MARKS = ("N_", "NC_", "say", "say_count", "term")


def template() -> Catalog:
    catalog = Catalog(project="ddz")
    for context, text, place in (*_marked(), *_on_the_page(), *_help(app), *_listed()):
        catalog.add(text, context=context, auto_comments=[place])
    for message in catalog:
        message.flags.clear()
        if any(
            field for _, field, _, _ in Formatter().parse(message.id[0] if message.pluralizable else str(message.id))
        ):
            message.flags.add("python-brace-format")
    return catalog


def _marked() -> Iterator[Text]:
    for path in sorted(_PACKAGE.rglob("*.py")):
        place = path.relative_to(_PACKAGE).as_posix()
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            mark = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
            if mark not in _MARKS:
                continue
            if isinstance(call.args[0], ast.JoinedStr):
                raise ValueError(f"{place}, line {call.lineno}: an f-string can't be translated")
            texts = [_literals(argument) for argument in call.args[:2]]
            if mark == "say_count":
                yield from ((None, forms, place) for forms in zip(*texts, strict=True))
            elif mark in ("NC_", "term"):
                yield from ((context, text, place) for context in texts[0] for text in texts[1])
            else:
                yield from ((None, text, place) for text in texts[0])


def _on_the_page() -> Iterator[Text]:
    for path in sorted(_PACKAGE.rglob("*.js")):
        yield from ((page.CONTEXT, text, path.relative_to(_PACKAGE).as_posix()) for text in page.marked(path))


def _literals(node: ast.expr) -> list[str]:
    if isinstance(node, ast.IfExp):
        return _literals(node.body) + _literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def _help(command: click.Command) -> Iterator[Text]:
    options = [each for each in command.get_params(click.Context(command)) if isinstance(each, click.Option)]
    for text in (*paragraphs(command), *(option.help for option in options)):
        if text and not text.startswith("\b"):
            yield None, text, "help"
    if isinstance(command, click.Group):
        for each in command.commands.values():
            yield from _help(each)


def _listed() -> Iterator[Text]:
    yield from (("click", text, "Click") for text in CLICK_TEXTS)
    yield from ((None, forms, "Click") for forms in CLICK_PLURALS)
    yield from (("kind", kind.value, "a name from kind_names.py") for kind in ddz.Kind)
    for reason in sorted(all_reasons(), key=lambda reason: type(reason).__name__):
        text, count = reason.template, counted_value(reason.template)
        if any(letter.isalpha() for words, *_ in Formatter().parse(text) for letter in words) or " " in text:
            place = type(reason).__name__ + (f"; the plural is that of {{{count}}}" if count else "")
            yield reason.value, (text, text) if count else text, place


def update() -> None:
    texts, reasons = template(), set(all_reasons())
    for code in LANGUAGES[1:]:
        path = FOLDER / f"{code}.po"
        with path.open("rb") as file:
            old = read_po(file)
        new = Catalog(code, project="ddz", header_comment=old.header_comment, fuzzy=False)
        new.mime_headers = old.mime_headers
        by_reason = {message.context: message for message in old if message.context}
        for message in list(texts)[1:]:
            entry = new.add(message.id, context=message.context, auto_comments=message.auto_comments)
            entry.flags = set(message.flags)
            same = old.get(message.id, message.context)
            known = same or (by_reason.get(message.context) if message.context in reasons else None)
            if known and known.pluralizable == entry.pluralizable:
                entry.string, entry.user_comments = known.string, known.user_comments
                entry.flags |= {"fuzzy"} if known.fuzzy or not same else set()
        with path.open("wb") as file:
            write_po(file, new, width=120)
        path.write_bytes(path.read_bytes().rstrip() + b"\n")
        left = sum(each.fuzzy or not each.string or not all(each.string) for each in list(new)[1:])
        print(f"{path}: {left} of {len(new)} to translate")


if __name__ == "__main__":
    update()
