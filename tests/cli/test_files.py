import csv
import io
import json
import re
import socket
import sys

import pytest

import ddz
from ddz._formats.decoding import MOST_CHARACTERS
from support import HARD_DEAL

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


@pytest.mark.parametrize(
    "content",
    [
        "hands,landlord,turn,last,last_by\n34K 56 3,1,0,Q,2",
        "HANDS\t Landlord \tLast\tLast By\t\t\r\n\r\n\t\t\r\n3 4 K / 5 6 / 3\t1\tQ\t2\t\t\r\n",
        'sep=;\rMy levels;;;\r;;;\r"Hands";"--landlord";"last";"last-by"\r"3,4,K/5,6/3";1,0;"Q";2.0\r',
        "# levels\nhand2,hand0,hand1,landlord,last,lastBy,turn\n# none yet\n3,34K,56.0,1,Q,2\n",
        'Hand A|Hand B|Hand C|landlord|last|last_by\n34K|="56"|\'3|1|Q|2\n',
        'hands, landlord, last, last_by, note\n"[3, 4, K] [5, 6] [3]", 1, Q, 2, "two\nlines, ""quoted"""\n',
        'hands\tlandlord\tlast\tlast_by\tnote\n34K 56 3\t1\tQ\t2\t"odd\nhands\tlandlord\tlast\tlast_by\tnote\n',
        '\n{"hands": "34K 56 3", "landlord": 1, "last": "Q", "last_by": "2", "turn": null, "ban": NaN}\n\n',
        '{"Hands": [[3, 4, "K"], 56, "3"], "landlord": 1.0, "last": ["Q"], "last_by": 2, "ban": []}',
        '{"hand1": "34K", "hand2": 56, "hand3": [3], "landlord": 1, "last": "Q", "last_by": 2}',
    ],
)
def test_a_row_in_any_form(answers, content):
    (answer,) = answers(content)
    assert answer.items() >= (SECOND | {"outcome": "win", "move": "pass"}).items()


def test_plain_lines(answers):
    lines = ["# mine", "34 5", "", "3 4/5", "3 4\t5", "3, 4 5", '"3 4" 5', "3-black joker 4-Красный джокер"]
    found = [(answer["line_number"], answer["hands"]) for answer in answers("\n".join(lines))]
    assert found == [*((line, ["34", "5"]) for line in (2, 4, 5, 6, 7)), (8, ["3B", "4R"])]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "typed", "hand", "encoding"),
    [
        *(("第一关", "3大王", "3R", encoding) for encoding in ("utf-8", "utf-8-sig", "gb18030", "utf-32")),
        *(("Уровень №1", "3ДД", "3QQ", encoding) for encoding in ("utf-16", "utf-16-le", "utf-16-be", "cp1251")),
        ("a", "3小王", "3B", "gb18030"),
        ("a", "王炸", "BR", "gb18030"),
        ("残局入门", "3", "3", "gb18030"),
        ("a", "ВВДД", "JJQQ", "cp1251"),  # valid GB18030 too
        ("игра", "3", "3", "cp1251"),
        ("a", "3-Чёрный джокер", "3B", "cp1251"),
    ],
)
def test_encodings_and_line_ends(answers, name, typed, hand, encoding, end):
    first, second = answers(TABLE.format(name, typed).replace("\n", end).encode(encoding))
    assert (first["input"]["name"], first["hands"], second["line_number"]) == (name, [hand, "45"], 3)


def test_the_encoding_may_show_only_late(answers):
    assert answers((f"# {'-' * 50_000}\n" * 2 + "ДД 3\n").encode("cp1251"))[0]["hands"] == ["QQ", "3"]


@pytest.mark.parametrize(("name", "encoding"), [("café", "cp1252"), ("ИГРА", "cp1251")])
def test_a_doubtful_encoding_is_not_guessed(solve, answers, name, encoding):
    content = TABLE.format(name, "3").encode(encoding)
    status, out, err = solve(content)
    assert (status, out.count("\n")) == (2, 1)
    assert re.match("error: F, line 2: its encoding .* --encoding", err)
    assert answers(content, f"--encoding {encoding}")[0]["input"]["name"] == name


def test_flags_fill_in_for_cells(answers):
    content = "hands,rules,ban,last,landlord\n3 4 5,,,,\n3 4 5,Loose,三带二,pass,0\n3 4 5,,none,7,\n"
    found = answers(content, "--rules pagat --ban bomb --landlord 1 --last 6 --last-by 2")
    assert [[each[key] for key in ("rules", "ban", "last", "last_by", "landlord")] for each in found] == [
        ["pagat", ["bomb"], "6", 2, 1],
        ["loose", ["triple_pair"], None, None, 0],
        ["pagat", [], "7", 2, 1],
    ]


def test_results_read_back(answers, solve):
    content = TABLE.format("a", "3R")
    for flag in ("--json", "--csv"):
        assert answers(solve(content, flag)[1])[1].items() >= SECOND.items()


CSV, JSON, PLAIN = (
    "hands,turn\n3 4,0\n{}\n5 6,1\n",
    '{{"hands": "3 4"}}\n\n{}\n{{"hands": "5 6"}}\n',
    "3 4\n\n{}\n5 6\n",
)


@pytest.mark.parametrize(
    ("form", "row", "cause"),
    [
        (CSV, "3? 4,0", "'?' is not a card"),
        (CSV, "333 33,0", "5 cards of rank 3"),
        (CSV, "3 4 5,0", "landlord must be given"),
        (CSV, "3 4,first", "turn must be a seat, counted from 0, not 'first'"),
        (CSV, ",0", "it has 0"),
        (CSV, "3,3 4,0", "it has 3 cells and the header 2"),
        (CSV, '"3 4,0', "a quote is not closed"),
        (CSV, "3.34456E+11 5,0", "3.34456E+11 is a long run of digits that a spreadsheet has rounded"),
        (CSV, '"3,34456E+11",0', "a spreadsheet has rounded"),
        (CSV, "33445566778899200 K,0", "cut to 15"),
        (CSV, "3/4/2005,0", "spreadsheet's date"),
        (CSV, "3" * (MOST_CHARACTERS * 3), "more than 65,536 characters"),
        (PLAIN, "3 4 5 6", "put / between hands"),
        (PLAIN, "34,55", "it has 1; separate them by spaces or /, or if they are columns, put hand0"),
        (PLAIN, "7,334 55", "commas"),
        (PLAIN, "3\0 4", "is not a card"),
        (JSON, '{"hands": "3 4"', "isn't JSON"),
        (JSON, "[3, 4]", "isn't a JSON object"),
        (JSON, '{"hands": {"a": 3}}', "is not a card"),
        (JSON, '{"hands": [3.34456e+20, 4]}', "spreadsheet"),
        (JSON, '{"hands": "3 4", "turn": true}', "turn must be a seat"),
        (JSON, '{"hands": "3 4", "rules": 5}', "house, pagat"),
        (JSON, '{"hands": "3 4", "hands": "5 6"}', "twice"),
        (JSON, '{"hands": "3 4", "Hands": "5 6"}', "mean the same"),
        (JSON, '{"hands": "3 4", "hand0": "5"}', "both in hands and in hand0"),
        (JSON, '{"a": ' + "[" * 30_000, "nests more than 32"),
        (JSON, '{"a": ' + "1" * 30_000 + "}", "too many digits"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_a_bad_row_is_reported_and_the_others_are_solved(solve, form, row, cause):
    status, out, err = solve(form.format(row), "--json")
    assert (status, [json.loads(line)["hands"] for line in out.splitlines()]) == (2, [["3", "4"], ["5", "6"]])
    assert re.fullmatch(f"error: F, line 3: .*{re.escape(cause)}.*\nerror: 1 of 3 rows could not be read\n", err)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "has no puzzles"),
        ("hands\n", "has no puzzles"),
        ("id,cards\n2,334 55\n", "line 1 starts a table, but none of its columns, 'id', 'cards', is known"),
        ("hands,turn,Turn\n3 4,0,1\n", "'turn' and 'Turn' mean the same"),
        ('[{"hands": "3 4"}]', "an object a line"),
        ('{\n "hands": "3 4"\n}', "an object a line"),
        (b"PK\x03\x04\x14\0", "save the sheet as CSV"),
        (bytes(1000), "isn't text"),
        (b"3" * 20_000_000, "line 1 goes on and on"),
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
        "note: F, line 1: skipped, since it is above the header",
        "note: 3333+44 is legal under standard but not house, so the answer may differ; "
        "most people play with --rules standard (first at line 4)",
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


def test_the_limit_is_for_each_row(solve):
    status, out, err = solve(f"{HARD_DEAL}\n3 4\n", "--landlord 0 --rules standard --time-limit 0.2 --json")
    assert [json.loads(line)["outcome"] for line in out.splitlines()] == ["unknown", "win"]
    assert (status, err) == (3, "note: 1 of 2 rows reached the time limit\n")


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


@pytest.mark.parametrize(
    ("column", "meant"),
    [("Rule", "rules"), ("bans", "ban"), ("Last play", "last"), ("landord", "landlord"), ("规则", "rules")],
)
def test_a_column_that_looks_like_a_flag_is_noted(solve, column, meant):
    status, _, err = solve(f"hands,{column}\n34 5,1\n")
    assert (status, err) == (0, f"note: the column {column!r} is not read; if it means {meant}, name it so\n")


def test_a_saved_game_is_sent_to_review(solve):
    status, _, err = solve(ddz.Game(seed=1, landlord=0).to_json())
    assert (status, "it is a game's record, which ddz review opens" in err) == (2, True)


def test_other_columns_are_not_noted(solve):
    assert solve("hands,rules,rule,level,date,outcome,source,line\n34 5\n")[2] == ""
