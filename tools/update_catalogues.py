"""Brings each language's .po file up to date with the source, and compiles it: `python tools/update_catalogues.py`.

It keeps the translations, marks as fuzzy those whose English has changed, and drops the rest. It starts a catalogue for
a language of `ddz._i18n.LANGUAGES` that has none.
"""

import ast
import io
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

import click
from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

import ddz
from compile_catalogues import CATALOGUES, PAGE, compile_into, forms, read
from ddz._i18n import LANGUAGES
from ddz._i18n.terms import counted_value
from ddz.cli.app import app
from ddz.cli.help import CLICK_PLURALS, CLICK_TEXTS, paragraphs

ROOT = Path(__file__).resolve().parents[1]

# In Babel's terms: for each function, which arguments are the context, the text and its plural.
PYTHON_MARKS = {"N_": None, "NC_": ((1, "c"), 2), "say": None, "say_count": (1, 2), "term": ((1, "c"), 2)}
PAGE_MARKS = {"t": None, "tn": (1, 2)}
_PAGE_OPTIONS = {"jsx": False, "parse_template_string": True}

# A context, the English text or its singular and plural, and where it comes from.
Text = tuple[str | None, str | tuple[str, str], str]


def template() -> Catalog:
    catalog = Catalog(project="ddz")
    for context, text, place in (*_marked(), *_on_the_page(), *_help(app), *_listed(), *_reasons()):
        catalog.add(text, context=context, auto_comments=[place])
    return catalog


def sources(pattern: str) -> list[Path]:
    return sorted([*(ROOT / "python" / "ddz").rglob(pattern), *(ROOT / "src" / "ddz_core").rglob(pattern)])


def _place(path: Path) -> str:
    return "/".join(path.relative_to(ROOT).parts[1:])


def _marked() -> Iterator[Text]:
    for path in sources("*.py"):
        for _, text, _, context in extract_from_file("python", path, PYTHON_MARKS):
            yield context, text, _place(path)


def page_marks(path: Path) -> list[str | tuple[str, str]]:
    return [text for _, text, _, _ in extract_from_file("javascript", path, PAGE_MARKS, options=_PAGE_OPTIONS)]


def _on_the_page() -> Iterator[Text]:
    for path in sources("*.js"):
        yield from ((PAGE, text, _place(path)) for text in page_marks(path))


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
    yield from ((None, plural, "Click") for plural in CLICK_PLURALS)
    yield from (("kind", kind.value, "a name that Rules.without takes") for kind in ddz.Kind)


def _reasons() -> Iterator[Text]:
    """The members of each subclass of Reason. A reason's value is its context."""
    for path in sources("*.py"):
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.ClassDef) and "Reason" in map(ast.unparse, node.bases):
                members = (ast.literal_eval(line.value) for line in node.body if isinstance(line, ast.Assign))
                yield from (_reason(value, text, node.name) for value, text in members if _has_words(text))


def _has_words(text: str) -> bool:
    return " " in text or any(letter.isalpha() for words, *_ in Formatter().parse(text) for letter in words)


def _reason(value: str, text: str, place: str) -> Text:
    counted = counted_value(value)
    if counted in (field for _, field, _, _ in Formatter().parse(text)):
        return value, (text, text), f"{place}; the plural is that of {{{counted}}}"
    return value, text, place


def updated(code: str, texts: Catalog) -> Catalog:
    path = CATALOGUES / f"{code}.po"
    catalog = read(path) if path.exists() else Catalog(code, project="ddz", fuzzy=False)
    catalog.update(texts, update_creation_date=False)
    return catalog


def write(code: str, catalog: Catalog) -> None:
    for message in catalog:
        message.flags.discard("python-format")  # Babel takes the "% a" of "{chance}% and" for one
    content = io.BytesIO()
    write_po(content, catalog, width=120, ignore_obsolete=True)
    (CATALOGUES / f"{code}.po").write_bytes(content.getvalue().rstrip() + b"\n")


def main() -> None:
    texts = template()
    for code in LANGUAGES[1:]:
        write(code, catalog := updated(code, texts))
        left = sum(message.fuzzy or not all(forms(message.string)) for message in catalog if message.id)
        print(f"{CATALOGUES / code}.po: {left} of {len(catalog)} to translate")
    compile_into(CATALOGUES)


if __name__ == "__main__":
    main()
