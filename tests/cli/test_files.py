import csv
import io
import json
import re
import socket
import subprocess
import sys

import pytest

import ddz
from ddz._tables.files import SAMPLE_BYTES
from support import DATA, table

TABLE = "name,hands,landlord,turn,last,last_by\n{},{} 45,,,,\nb,34K 56 3,1,0,Q,2\n"
SECOND = {"hands": ["34K", "56", "3"], "landlord": 1, "turn": 0, "last": "Q", "last_by": 2}


@pytest.fixture
def solve(cli, tmp_path):
    """Runs on a file with this content."""

    def run(content, flags=""):
        (tmp_path / "f").write_bytes(content if isinstance(content, bytes) else content.encode())
        status, out, err = cli(f"solve --file {tmp_path / 'f'} --jobs 1 {flags}")
        return status, out, err.replace(str(tmp_path / "f"), "F")

    return run


@pytest.fixture
def answers(solve):
    def run(content, flags=""):
        status, out, err = solve(content, f"--json {flags}")
        assert status == 0, err
        return [json.loads(line) for line in out.splitlines()]

    return run


def test_flags_fill_in_for_cells(answers):
    content = "hands,rules,ban,last,landlord\n3 4 5,,,,\n3 4 5,Loose,三带二,pass,0\n3 4 5,,none,7,\n"
    found = answers(content, "--rules pagat --ban bomb --landlord 1 --last 6 --last-by 2")
    assert [[each[key] for key in ("rules", "ban", "last", "last_by", "landlord")] for each in found] == [
        ["pagat", ["bomb"], "6", 2, 1],
        ["loose", ["triple_pair"], None, None, 0],
        ["pagat", [], "7", 2, 1],
    ]


@pytest.mark.parametrize("ban", ["Тройка с парой, бомба", "тройка с парой bomb", "triple_pair bomb"])
def test_a_name_of_several_words_is_one_ban(answers, ban):
    in_cell, in_flag = answers(f'hands,ban\n3 4,"{ban}"\n'), answers("3 4", f"--ban '{ban}'")
    assert in_cell[0]["ban"] == in_flag[0]["ban"] == ["triple_pair", "bomb"]


def test_results_read_back(answers, solve):
    content = TABLE.format("a", "3R")
    for flag in ("--json", "--csv"):
        assert answers(solve(content, flag)[1])[1].items() >= SECOND.items()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "has no puzzles"),
        ("hands\n", "has no puzzles"),
        ("id,stuff\n2,334 55\n", "line 1 starts a table, but none of its columns, 'id', 'stuff', is known"),
        ("hands,turn,Turn\n3 4,0,1\n", "'turn' and 'Turn' mean the same"),
        ("[]", "has no puzzles"),
        (b"PK\x03\x04\x14\0", "save the sheet as CSV"),
        (bytes(1000), "isn't text"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_a_file_that_is_refused(solve, content, cause):
    status, out, err = solve(content)
    assert (status, out) == (2, "")
    assert re.fullmatch(f"error: .*{re.escape(cause)}.*\n", err)


def test_a_bad_first_line_is_not_taken_for_a_header(solve):
    status, out, err = solve("KK?\tAA\n3\t4\n")
    assert (status, out.startswith("line 2 "), err.startswith("error: F, line 1: ")) == (2, True, True)


def test_notes_on_what_may_surprise(solve):
    assert solve("34 5\nhand1,hand2,turn\n3,4,1\n333344,5,0\n333344,6,0")[2].splitlines() == [
        "note: seats count from 0, so hand1 is seat 0",
    ]


def test_text_results(solve):
    assert solve('name,hands\n"a\x1b\nb",3R 4\n第二关,34 5\n,大王 3\n')[1].splitlines() == [
        "a  b  3R / 4  win for the landlord: play R",
        "第二关  34 / 5  loss for the landlord: every move loses against best play",
        "第 5 行  大王 / 3  地主必胜：出 大王",
    ]


def test_csv_keeps_columns_apart_and_runs_no_formula(solve):
    content = 'hands,Outcome,input_outcome,=x,,move,move\n3R 4,=1+1,-5,@a,-1+1,+b," =c"\n'
    header, row = csv.reader(io.StringIO(solve(content, "--csv --all --shortest")[1]))
    results = dict(zip(header, row, strict=True))
    assert results.pop("nodes").isdigit()
    assert results == {
        "hands": "3R 4",
        "input_input_Outcome": "'=1+1",
        "input_outcome": "-5",
        "rules_used": "house",
        "'=x": "'@a",
        "column_5": "'-1+1",
        "input_move": "'+b",
        "move_7": "'=c",
        "line_number": "2",
        "outcome": "win",
        "move": "R",
        "plays_to_win": "2",
        "line": "R pass 3",
        "is_shortest": "true",
        "winning_moves": "R",
        "unknown_moves": "",
    }


def test_csv_from_json_loses_no_key(solve):
    out = solve('{"hands": ["3", "4"], "a": "\\t=1"}\n{"hands": "3 4", "b": [1e999]}\n', "--csv")[1]
    assert [row[:3] for row in csv.reader(io.StringIO(out))] == [
        ["hands", "a", "other_input"],
        ['["3", "4"]', "'\t=1", ""],
        ["3 4", "", '{"b": ["1e999"]}'],
    ]


def test_csv_has_the_estimate_only_with_a_limit_and_after_the_other_columns(solve):
    def table(content, flags):
        return list(csv.reader(io.StringIO(solve(content, f"--csv --rules house {flags}")[1])))

    plain, _ = table("3R 4\n", "--all")
    header, row = table("3R 4\n", "--all --time-limit 60")
    assert (header, row[-2:]) == ([*plain, "chance", "likely_move"], ["1.0", "R"])
    header, row = table("hands,Chance\n3R 4,mine\n", "--time-limit 60")
    assert (header[1], row[1], header[-2:]) == ("Chance", "mine", ["result_chance", "likely_move"])


def test_csv_with_an_estimate_can_be_solved_again(solve):
    status, out, _ = solve(solve("3R 4\n", "--csv --time-limit 60")[1], "--json")
    assert (status, json.loads(out)["move"]) == (0, "R")


def test_the_limit_is_for_each_row(solve):
    deal = " ".join(map(str, ddz.Game(seed=0, landlord=0).hands))
    status, out, err = solve(f"{deal}\n{deal}\n", "--landlord 0 --rules standard --time-limit 0 --json")
    assert [json.loads(line)["outcome"] for line in out.splitlines()] == ["unknown", "unknown"]
    assert (status, err) == (3, "note: 2 of 2 rows reached the time limit\n")


def test_the_same_results_at_any_jobs(solve):
    content = "".join(f"3455{high}{low} 3466{other}\n" for high in "789TJQKA" for low in "789T" for other in "JQKA2?")
    assert solve(content, "--json --jobs 3") == solve(content, "--json")


def test_without_dask_or_its_scheduler(solve, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("ddz.cli.workers.CONNECT_SECONDS", 0.1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        flag = f"--scheduler tcp://127.0.0.1:{deaf.getsockname()[1]}"
        status, _, err = solve("3 4", flag)
    assert (status, err.startswith("error: no Dask scheduler answers at tcp://")) == (2, True)
    assert "unknown address scheme" in solve("3 4", "--scheduler what://127.0.0.1:1")[2]
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert solve("3 4", flag) == (2, "", "error: --scheduler needs Dask: pip install distributed\n")


def test_a_saved_game_is_sent_to_review(solve):
    status, _, err = solve(ddz.Game(seed=1, landlord=0).to_json())
    assert (status, "it is a game's record, and no puzzle; ddz review opens it" in err) == (2, True)


@pytest.mark.parametrize("case", table("files/expected.tsv"), ids=lambda case: case["file"])
def test_files_as_people_save_them(answers, case):
    found = answers((DATA / "files" / case["file"]).read_bytes())
    assert [answer["outcome"] for answer in found] == case["outcomes"].split()


def test_a_bad_row_is_reported_and_the_others_are_solved(solve):
    status, out, err = solve("hands,turn\n3 4,0\n3 4 5,0\n5 6,1\n", "--json")
    assert (status, [json.loads(line)["line_number"] for line in out.splitlines()]) == (2, [2, 4])
    assert re.fullmatch("error: F, line 3: .* landlord must be given.*\nerror: 1 of 3 rows could not be read\n", err)


def test_a_wrong_encoding_points_to_the_flag(solve, answers):
    content = ("# " + "-" * 1000 + "\n") * (SAMPLE_BYTES // 1000) + "3-Чёрный джокер 4\n"  # past the sample
    status, out, err = solve(content.encode("cp1251"))
    assert (status, out, "encoding with --encoding" in err) == (2, "", True)
    assert answers(content.encode("cp1251"), "--encoding cp1251")[0]["hands"][0] == "3B"


@pytest.mark.parametrize("content", ["hands,by,备注\n3 4,a,b\n3 5,a,b\n", '{"hands": "3 4", "by": 1, "备注": 2}\n' * 2])
def test_text_results_say_once_which_columns_are_not_read(solve, content):
    assert solve(content)[2] == "note: these columns are not read: 'by', '备注'\n"
    assert solve(content, "--json")[2] == solve(content, "--csv")[2] == ""


@pytest.mark.parametrize(
    ("content", "is_marked"),
    [
        ("name,hands\n第一关,3 4\n", True),
        ('{"name": "\\u5173", "hands": "3 4"}', True),
        ("name,hands\n" + ("#" * 1000 + "\n") * (SAMPLE_BYTES // 1000) + "关,3 4\n", True),
        ("name,hands\none,3 4\n", False),
    ],
    ids=["Chinese", "escaped", "late", "ASCII"],
)
def test_csv_that_is_not_ascii_has_the_mark_that_excel_needs(solve, content, is_marked):
    assert solve(content, "--csv")[1].startswith("\ufeff" * is_marked + "name,hands,")


def test_csv_lets_no_escape_code_reach_a_terminal(solve, monkeypatch):
    content = 'hands,"a\x1b[2J"\n3 4,"b\x1b]0;c\x07\x9b\nd"\n'
    assert "b\x1b]0;c\x07\x9b\nd" in solve(content, "--csv")[1]
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    header, row = solve(content, "--csv")[1].splitlines()
    assert (header.startswith("hands,a [2J,"), row.startswith("3 4,b ]0;c   d,")) == (True, True)


def test_csv_keeps_the_labels_of_plain_text(solve):
    out = solve("Level 1\nlandlord: 3\nfarmer: 4\n\nlandlord: 3\nfarmer: 4\nlast: 5\n", "--csv")[1]
    assert [row[:4] for row in csv.reader(io.StringIO(out))] == [
        ["name", "landlord", "farmer", "other_input"],
        ["Level 1", "3", "4", ""],
        ["", "3", "4", '{"last": "5"}'],
    ]


def test_rows_from_a_pipe_are_answered_as_they_arrive():
    command = [sys.executable, "-m", "ddz", "solve", "--json", "--jobs", "1", "--file", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        for text, hands in ("3 4\n", ["3", "4"]), ("地主：5\n农民：大王\n\n", ["5", "R"]):
            process.stdin.write(text.encode())
            assert json.loads(process.stdout.readline())["hands"] == hands
    assert process.returncode == 0


def test_csv_of_joined_files_has_each_header(solve, answers):
    out = solve("hands,a\n3 4,x\nturn,hands\n1,3 4\nhands,a\n5 6,y\n", "--csv --rules house")[1]
    assert [row[:2] for row in csv.reader(io.StringIO(out))] == [
        *(["hands", "a"], ["3 4", "x"], ["turn", "hands"], ["1", "3 4"], ["hands", "a"], ["5 6", "y"])
    ]
    assert [each["turn"] for each in answers(out)] == [0, 1, 0]
