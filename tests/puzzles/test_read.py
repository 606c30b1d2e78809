import io
import os
import pickle
import tracemalloc
from itertools import islice

import pytest

import ddz
from support import DATA
from support.puzzle_files import positions, read

LEVELS = "name,hands,note\n第一关,3KK 4A,easy\n,3 4,\n"


@pytest.mark.parametrize("how", ["path", "str", "text", "bytes", "raw"])
def test_a_path_or_an_open_file(tmp_path, how):
    (path := tmp_path / "levels.csv").write_text(LEVELS, encoding="utf-8-sig")
    with path.open(encoding="utf-8") as text, path.open("rb") as binary, path.open("rb", buffering=0) as raw:
        first, second = ddz.puzzles.read(
            {"path": path, "str": str(path), "text": text, "bytes": binary, "raw": raw}[how]
        )
        assert not any(file.closed for file in (text, binary, raw))
    cells = {"name": "第一关", "hands": "3KK 4A", "note": "easy"}
    assert first == ddz.puzzles.Puzzle(ddz.Position("3KK", "4A"), "第一关", 2, cells)
    assert (second.name, second.line_number) == (None, 3)


def test_a_puzzle_is_a_value():
    (puzzle,) = read('\n{"name": "first", "hands": ["3KK", "4A"]}').puzzles
    (frozen,) = pickle.loads((DATA / "puzzles-1.pickle").read_bytes())
    assert {puzzle, frozen, eval(repr(puzzle)), pickle.loads(pickle.dumps(puzzle))} == {puzzle}
    with pytest.raises(TypeError):
        puzzle.input["name"] = "other"


def test_a_bad_row_raises_with_its_line():
    puzzles = ddz.puzzles.read(io.StringIO("3 4\n3 ?\n5 6\n"))
    assert next(puzzles).line_number == 1
    with pytest.raises(ddz.NotationError, match="the open file, line 2: ") as raised:
        next(puzzles)
    assert (raised.value.reason, raised.value.line_number) == ("unreadable_cards", 2)


def test_arguments_stand_in_for_cells(monkeypatch):
    monkeypatch.setenv("DDZ_RULES", "loose")
    assert positions("3 4") == [ddz.Position("3", "4", rules="house")]
    given = {"rules": ddz.Rules.named("pagat").without("bomb"), "landlord": 1, "turn": 1, "last": "6", "last_by": 2}
    assert positions("hands,rules,ban,last,turn\n3 4 5\n3 4 5,Loose,无,none,0\n", **given) == [
        ddz.Position("3", "4", "5", **given),
        ddz.Position("3", "4", "5", rules="loose", landlord=1),
    ]


def test_what_is_wrong_with_the_call_or_the_whole_file(tmp_path):
    with pytest.raises(ddz.ArgumentError, match="is no encoding"):
        ddz.puzzles.read("levels.csv", encoding="rot13")
    for file, reason in (tmp_path / "none", "file_unreadable"), (io.StringIO("3 4"), "already_text"):
        with pytest.raises(ddz.ArgumentError) as raised:
            list(ddz.puzzles.read(file, encoding="utf-8", on_error=print))
        assert raised.value.reason == reason


@pytest.mark.parametrize("mode", ["r", "rb"])
@pytest.mark.parametrize(
    "text", ["3 4\n", "landlord,farmer\n3,4\n", '[\n{"hands": "3 4"},\n', "landlord: 3\nfarmer: 4\n\n"]
)
def test_a_pipe_is_not_read_ahead(mode, text):
    out, into = os.pipe()
    with open(out, mode) as file, open(into, "wb", buffering=0) as writer:
        writer.write(text.encode())
        assert next(ddz.puzzles.read(file)).position == ddz.Position("3", "4")


@pytest.mark.parametrize(("start", "row"), [("", "3 4\n"), ("hands,a\n", "3 4,b\n"), ("[", '{"hands": "3 4"},')])
def test_memory_does_not_grow_with_the_file(start, row):
    puzzles = ddz.puzzles.read(io.StringIO(start + row * 500_000))
    tracemalloc.start()
    try:
        assert sum(1 for _ in islice(puzzles, 2000)) == 2000
        assert tracemalloc.get_traced_memory()[1] < 1_500_000
    finally:
        tracemalloc.stop()
