"""If one of these fails, run `python -m ddz.cli.update_catalogues`, and translate what it leaves empty or fuzzy."""

import io
from string import Formatter

import pytest
from babel.messages.pofile import read_po

import ddz
from ddz._i18n import LANGUAGES
from ddz._i18n.catalogue import FOLDER, catalogue, parsed
from ddz._i18n.language import Language
from ddz.cli.update_catalogues import template


def listed(strings):
    return [strings] if isinstance(strings, str) else list(strings)


def by_key(catalog):
    return {(message.context, listed(message.id)[0]): message for message in catalog if message.id}


def placeholders(text):
    return {tuple(rest) for _, *rest in Formatter().parse(text) if rest[0]}


@pytest.fixture(scope="module")
def english():
    return by_key(template())


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_every_message_has_a_translation_and_no_other_does(english, code):
    assert english.keys() == catalogue(code).forms.keys()


@pytest.mark.parametrize(("code", "forms"), [("ru", 3), ("zh", 1)])
def test_a_translation_has_the_same_placeholders_and_every_plural_form(english, code, forms):
    for key in english.keys() & catalogue(code).forms.keys():
        message, texts = english[key], catalogue(code).forms[key]
        assert len(texts) == (forms if message.pluralizable else 1), key
        for text in texts:
            assert placeholders(text) == placeholders(listed(message.id)[-1]), key


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_a_catalogue_is_read_as_babel_reads_it(code):
    theirs = by_key(read_po(io.BytesIO((FOLDER / f"{code}.po").read_bytes())))
    assert catalogue(code).forms == {key: listed(message.string) for key, message in theirs.items()}


def test_unfinished_entries_are_left_out():
    source = """msgid ""\nmsgstr "Plural-Forms: nplurals=1; plural=0;\\n"

#, fuzzy\nmsgid "a"\nmsgstr "1"

msgid "b"\nmsgstr ""

#~ msgid "c"\n#~ msgstr "3"

# a translator's "note"\nmsgid "d"\nmsgstr ""\n"say \\"4\\""\n" twice"
"""
    assert parsed(source).forms == {(None, "d"): ['say "4" twice']}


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
