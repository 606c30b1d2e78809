"""Each reader takes what is within its stated limits, and refuses what is past them under a cap on memory and work."""

import json
import subprocess
import sys

import pytest

import ddz
from ddz_core.game import records as _records
from ddz_core.plays import notation as _notation
from fuzz.readers import READERS

RECORD = ddz.Game(seed=1).to_json()

# A refusal takes some hundredths of a second. The cap on the CPU is no benchmark: it ends work that has no bound.
CAPS = """
import resource, sys
import chardet, ddz, ddz.cli.app, ddz_core.eval.weights_file
chardet.detect(b"loads its models")
size = int(open("/proc/self/statm").read().split()[5]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_DATA, (size + (32 << 20),) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
"""
capped = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and rlimits")


def run_capped(code, *arguments):
    done = subprocess.run([sys.executable, "-c", CAPS + code, *arguments], capture_output=True, text=True, check=False)
    return done.returncode, done.stderr


@pytest.mark.parametrize("name", READERS)
def test_the_fuzzers_samples_pass(name):
    for sample in READERS[name].samples:
        READERS[name].check(sample)


def with_extra(value):
    return f'{RECORD[:-1]}, "extra": {value}}}'


def test_the_limits_are_exact():
    assert ddz.Hand("3".ljust(_notation.MAX_LENGTH)) == ddz.Hand("3")
    with pytest.raises(ddz.NotationError, match="at most 1,000"):
        ddz.Hand("3".ljust(_notation.MAX_LENGTH + 1))
    inner = _records.MAX_DEPTH - 1
    for record in RECORD.ljust(_records.MAX_SIZE), with_extra("[" * inner + "]" * inner):
        assert ddz.Game.from_json(record).seed == 1
        with pytest.raises(ddz.RecordError, match=r"longer than 65,536|more than 16 deep"):
            ddz.Game.from_json(record.replace("[[", "[[[") + " ")


@capped
def test_the_library_refuses_under_caps():
    code = f"""
def refused(read, *inputs):
    for each in inputs:
        try:
            read(each())
        except ddz.DdzError as error:
            print(error, file=sys.stderr)

# The largest inputs take over half of the cap, so a reader may not even copy them.
refused(ddz.Hand, lambda: "3" * 20_000_000, lambda: " " * 20_000_000, lambda: "[" * 1000, lambda: " " * 999 + "?")
refused(
    ddz.Game.from_json, lambda: "[" * 20_000_000, lambda: bytes(20_000_000), lambda: "[" * 65_536,
    lambda: '"' + '\\\\"' * 32_000, lambda: {with_extra("%s")!r} % ("9" * 60_000),
)
refused(ddz_core.eval.weights_file.LAYOUT.read, lambda: "/dev/zero")
"""
    status, errors = run_capped(code)
    causes = [
        *("at most 1,000", "at most 1,000", "is not a card", "is not a card"),
        *("longer than 65,536", "longer than 65,536", "more than 16 deep", "is not JSON", "is not JSON"),
        "not in the format",
    ]
    assert status == 0, errors
    for line, cause in zip(errors.splitlines(), causes, strict=True):
        assert cause in line


GAME = "landlord: 333444555666777889TJ\nnext: 3456789TTJJQQKKAA\nprevious: 899TJQQKKAA2222BR\n"
SOLVE = "solve --jobs 1 --file"
FILES = {
    "endless line": (SOLVE, lambda: "3" * 17_000_000, "goes on and on"),
    "nesting": (SOLVE, lambda: '{"hands": ' + "[" * 60_000 + "}", "nests more than 32 deep"),
    "open quotes": (SOLVE, lambda: "hands,note\n" + 'a","\n' * 1000 + '3 4,"x\n' + "x\n" * 200, "is not closed"),
    "spaces": (SOLVE, lambda: ("3" + " " * 65_000 + "?\n") * 3, "is not a card"),
    "columns": (SOLVE, lambda: "hands" + ",a" * 32_000 + "\n" + "?\n" * 3000, "more than 1,000 columns"),
    "blank lines": (SOLVE, lambda: "title\n" + ("\t" * 65_000 + "\n") * 600, "has no puzzles"),
    "endless array": (SOLVE, lambda: "[\n" + "[" * 17_000_000, "goes on and on"),
    "endless item": (SOLVE, lambda: '[{"a":\n' + ("1," * 30_000 + "\n") * 300, "goes on and on"),
    "endless string": (SOLVE, lambda: '[{"a": "' + "a" * 17_000_000, "goes on and on"),
    "labels": (SOLVE, lambda: "landlord: 3\n" + "note: x\n" * 20_000, "at most 100 labels"),
    "short words": (SOLVE, lambda: "landlord 3 " + "a to 过 my 5 " * 5000, "isn't understood"),
    "short moves": ("review", lambda: GAME + "3 a b, next " * 5000, "move 1"),
    "colons": (SOLVE, lambda: ("landlord: " + "a:" * 32_000 + "\n") * 3, "two or three hands"),
    "marks": (SOLVE, lambda: "|hands|\n|-|\n" + ("|" + "`*" * 32_000 + "?|\n") * 3, "two or three hands"),
    "endless record": ("review", lambda: "{\n" + "[\n" * 1_000_000, "at most 1,000,000 characters"),
    "nested record": ("review", lambda: json.dumps({"a": []}).replace("[", "[" * 60_000), "more than 16 deep"),
}


@capped
@pytest.mark.parametrize("name", FILES)
def test_the_command_line_refuses_under_caps(name, tmp_path):
    command, content, cause = FILES[name]
    (path := tmp_path / "file").write_text(content())
    status, errors = run_capped("ddz.cli.main()", *command.split(), str(path))
    path.unlink()
    assert (status, cause in errors) == (2, True), errors[-1000:]
