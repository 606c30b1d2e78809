"""What the front ends say, in each language. The translations are gettext catalogues, in `catalogues/`.

A front end writes its text in English, as whole sentences with named fields, and marks it in one of these ways:

    language.say("Saved. To go on: {command}", command=command)
    language.say_count("{count:,} row was read", "{count:,} rows were read", count)
    language.term("bidding", "pass")         # a word that the context tells from another
    TITLES = {"wins": N_("share of wins")}   # marks only; later, language.say(TITLES[key])

Babel finds the text only if it is one plain literal, and the call stands outside any f-string. A Reason needs no mark,
and `language.message` words it, in the plural form for its value `count`. Nor does a command's docstring or an option's
help. On the command line, `ddz.cli.messages` has `say`, `say_count`, `as_error` and `as_note` for the language in use.
JSON and CSV are never translated.

`python tools/update_catalogues.py` puts new text into the catalogues, and a test fails until it is translated.
"""

LANGUAGES = ("en", "ru", "zh")


def N_(text: str) -> str:
    """Marks text that is translated later."""
    return text


def NC_(context: str, text: str) -> str:
    """Marks text that `Language.term` translates later."""
    return text
