"""If one of these fails, run `python tools/update_catalogues.py`, and translate what it leaves empty or fuzzy."""

import ast
import gettext
import importlib
import re
import shutil
import subprocess
import sys
from pathlib import Path
from string import Formatter

import pytest

import ddz
from ddz._i18n import LANGUAGES, page
from ddz._i18n.language import CATALOGUES, Language

TOOLS = Path(__file__).parents[2] / "tools"


@pytest.fixture(scope="module")
def tool():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(TOOLS)
        return importlib.import_module("update_catalogues")


def listed(strings):
    return [strings] if isinstance(strings, str) else list(strings)


def by_key(catalog):
    return {(message.context, listed(message.id)[0]): message for message in catalog if message.id}


def translated(tool, code):
    messages = by_key(tool.read(tool.CATALOGUES / f"{code}.po"))
    return {key: listed(each.string) for key, each in messages.items() if all(listed(each.string)) and not each.fuzzy}


def placeholders(text):
    return {tuple(rest) for _, *rest in Formatter().parse(text) if rest[0]}


@pytest.fixture(scope="module")
def english(tool):
    return by_key(tool.template())


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_every_message_has_a_translation_and_no_other_does(tool, english, code):
    assert english.keys() ^ translated(tool, code).keys() == set()


@pytest.mark.parametrize(("code", "forms"), [("ru", 3), ("zh", 1)])
def test_a_translation_has_the_same_placeholders_and_every_plural_form(tool, english, code, forms):
    translations = translated(tool, code)
    for key in english.keys() & translations.keys():
        message, texts = english[key], translations[key]
        assert len(texts) == (forms if message.pluralizable else 1), key
        for text in texts:
            assert placeholders(text) == placeholders(listed(message.id)[-1]), key


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_the_installed_catalogues_are_compiled_from_these(tool, code):
    with (CATALOGUES / f"{code}.mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    translations = translated(tool, code)
    for (context, text), forms in translations.items():
        if context is None:
            assert forms[0] in (compiled.gettext(text), compiled.ngettext(text, text, 1))
        else:
            assert forms[0] in (compiled.pgettext(context, text), compiled.npgettext(context, text, text, 1))
    assert page.texts(code) == {text: forms for (context, text), forms in translations.items() if context == "page"}


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs GNU gettext")
@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_msgfmt_finds_no_fault(tool, code, tmp_path):
    command = ["msgfmt", "-c", "-o", tmp_path / "checked.mo", tool.CATALOGUES / f"{code}.po"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr) == (0, "")


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return (
        [ast.unparse(node)]
        if isinstance(node, ast.JoinedStr)
        else [node.value]
        if isinstance(node, ast.Constant)
        else []
    )


def test_no_russian_text_is_in_chinese(tool):
    assert re.findall("[\u4e00-\u9fff]+", (tool.CATALOGUES / "ru.po").read_text(encoding="utf-8")) == []


def test_babel_misses_no_mark_in_python(tool, english):
    """It can't read `say("a" if x else "b")`, an f-string, or a mark inside one."""
    found, missed = {text for _, text in english}, []
    for path in tool.sources("*.py"):
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call) and (mark := ast.unparse(call.func).rpartition(".")[2]) in tool.PYTHON_MARKS:
                texts = [text for argument in call.args[mark in ("NC_", "term") :][:1] for text in literals(argument)]
                missed += [(path.name, call.lineno, text) for text in texts if text not in found]
    assert missed == []


def test_babel_misses_no_mark_on_the_page(tool):
    for path in tool.sources("*.js"):
        marks = re.findall(r"(?<!function)[ (\[{]tn?\(", path.read_text(encoding="utf-8"))
        assert len(tool.page_marks(path)) == len(marks), path


def test_a_command_in_another_language_does_not_import_babel():
    command = [sys.executable, "-X", "importtime", "-m", "ddz", "solve", "3", "4", "--lang", "ru"]
    imported = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    assert ("gettext" in imported, "babel" in imported) == (True, False)


def test_empty_text_stays_empty():
    assert Language("zh").say("") == ""


@pytest.mark.parametrize(("size", "words"), [(21, "21 карта,"), (22, "22 карты,"), (25, "25 карт,")])
def test_russian_plurals(size, words):
    with pytest.raises(ddz.PositionError) as caught:
        ddz.Position(("3456789TJQKA" * 3)[:size], "2")
    assert words in Language("ru").message(caught.value.message)
    assert Language("en").message(caught.value.message) == str(caught.value)


def test_russian_parts_thousands_with_a_space():
    with pytest.raises(ddz.NotationError) as caught:
        ddz.Hand("3 " * 1001)
    assert "2\u00a0002 символа" in Language("ru").message(caught.value.message)
