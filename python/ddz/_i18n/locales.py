"""Which of our languages a locale, or some text, is in."""

import os
import re
import sys

from ddz._i18n import LANGUAGES

_SCRIPTS = {"ru": "[А-Яа-яЁё]", "zh": "[\u4e00-\u9fff]"}


def of_text(text: str) -> str | None:
    """None for Latin letters, which the speakers of every language use for cards."""
    return (
        None if text.isascii() else next((code for code, script in _SCRIPTS.items() if re.search(script, text)), None)
    )


def of_locale() -> str:
    """By the variables that gettext reads, in its order, or else by the language of Windows."""
    names = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if not names and sys.platform == "win32":
        import ctypes
        import locale

        names = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    codes = (re.split("[-_.@]", name)[0] for name in names.lower().split(":"))
    return next((code for code in codes if code in LANGUAGES), LANGUAGES[0])
