import io
import os
import shlex
import signal
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple

import click
import pytest
from hypothesis import HealthCheck, settings

from ddz._i18n.language import Language
from ddz._players.user_bots import own_bot
from ddz.cli import main
from ddz.cli.messages import speak

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and `nohup` a hang-up. The commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def _no_rules_from_the_environment(monkeypatch):
    monkeypatch.delenv("DDZ_RULES", raising=False)


@pytest.fixture(autouse=True)
def _english(monkeypatch):
    """Whatever the machine's locale, and whatever the last command spoke."""
    monkeypatch.setenv("LANGUAGE", "en")
    speak(Language())


@pytest.fixture(autouse=True)
def games_folder(monkeypatch, tmp_path_factory):
    """Where `ddz play` saves. Each test gets a home folder of its own."""
    home = tmp_path_factory.mktemp("home")
    for name in ("HOME", "USERPROFILE", "XDG_CONFIG_HOME", "APPDATA"):
        monkeypatch.setenv(name, str(home))
    return Path(click.get_app_dir("ddz")) / "games"


@pytest.fixture
def module_of(monkeypatch, tmp_path):
    """Makes source code the module `mine`, for this process and those that it starts."""
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    yield lambda source: (tmp_path / "mine.py").write_text(textwrap.dedent(source))
    sys.modules.pop("mine", None)
    own_bot.cache_clear()


def _words(arguments):
    """As a POSIX shell splits them, but a backslash in a Windows path stays."""
    lexer = shlex.shlex(arguments, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if os.name == "nt":
        lexer.escape = ""
    return list(lexer)


@pytest.fixture
def cli(monkeypatch, capsys):
    """Runs `ddz` in this process, from the repository's root, on arguments written as for a shell and lines typed."""
    monkeypatch.chdir(Path(__file__).parents[1])
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run(arguments, *typed):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        monkeypatch.setattr(sys, "argv", ["ddz", *_words(arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        status, (out, err) = stop.value.code, capsys.readouterr()
        return Run(1, out, f"{err}{status}\n") if isinstance(status, str) else Run(status, out, err)  # as Python does

    return run
