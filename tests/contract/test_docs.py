"""Runs the examples of the README and the manual: `>>>` sessions, and `console` blocks. Output is shown whole."""

import doctest
import importlib
import re
from pathlib import Path

import numpy as np
import pytest

from support.peers import peer

ROOT = Path(__file__).parents[2]
PAGES = {page.relative_to(ROOT).as_posix(): page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]}
TEXTS = {name: page.read_text(encoding="utf-8") for name, page in PAGES.items()}
COMMANDS = [
    example
    for text in TEXTS.values()
    for block in re.findall(r"```console\n(.*?)```", text, re.DOTALL)
    for example in re.findall(r"^\$ ddz (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)
]


def without_times(output):
    return re.sub(r"[\d.,]+ [µm]?s a move", "... a move", output)


@pytest.mark.parametrize("name", [name for name, text in TEXTS.items() if ">>>" in text])
def test_python_examples(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = TEXTS[name].replace("```", "")  # a fence is not a part of the output above it
    if np.dtype(int) == np.int32:  # NumPy 1 on Windows, which doesn't name its default type
        text = text.replace(", dtype=int32", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, name, str(PAGES[name]), 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


@pytest.mark.parametrize(("arguments", "shown"), COMMANDS, ids=[arguments for arguments, _ in COMMANDS])
def test_command_examples(cli, arguments, shown):
    _, out, err = cli(arguments)
    assert without_times(out + err) == shown


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", TEXTS[name]):
        target = PAGES[name].parent / path if path else PAGES[name]
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("name", ["api.md", "cli.md"])
def test_the_generated_reference_is_current(name, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tools")
    tool = importlib.import_module("update_reference")
    is_current = TEXTS[f"docs/reference/{name}"] == tool.current_text(tool.REFERENCE / name)
    assert is_current, "run python tools/update_reference.py"


def test_the_readme_lists_every_page():
    assert {name for name in PAGES if f"]({name})" not in TEXTS["README.md"]} == {"README.md"}


@pytest.mark.parametrize("name", PAGES)
def test_the_files_that_a_page_names_exist(name):
    folders = [ROOT, ROOT / "benchmarks", ROOT / "python", ROOT / "python/ddz", ROOT / "src/ddz_core"]
    paths = re.findall(r"[` ](\w+/[\w/]+\.(?:py|pyx|pxd|pxi))\b", TEXTS[name])
    assert [path for path in paths if not any((folder / path).exists() for folder in folders)] == []


@pytest.mark.parametrize("package", ["rlcard", "pettingzoo", "gymnasium"])
def test_examples_that_need_a_peer(package):
    peer(f"{package}.agents" if package == "rlcard" else package)
    scripts = re.findall(r"```python\n([^>].*?)```", TEXTS["docs/training.md"], re.DOTALL)
    (code,) = [code for code in scripts if package in code.split("\n\n")[0]]
    names = {}
    exec(code, names)
    has_run = {
        "rlcard": lambda: names["env"].is_over(),
        "pettingzoo": lambda: names["env"].agents == [],
        "gymnasium": lambda: names["info"] == {},
    }
    assert has_run[package]()
