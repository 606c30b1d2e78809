import csv
import io
import json

import pytest

import ddz

SMALL = "generate --count 3 --cards 6 --jobs 1"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("ddz.puzzles._generate.PATIENCE_BY_SIZE", 1000)


@pytest.mark.parametrize("form", ["", "--json"])
@pytest.mark.parametrize(
    ("flags", "asked"),
    [
        ("--level 2 --seed 9", {"level": 2, "seed": 9}),
        ("--players 3 --theme pass", {"players": 3, "theme": "pass"}),
        ("--rules pagat --ban 三带二,bomb", {"rules": ddz.Rules.named("pagat").without("triple_pair", "bomb")}),
        ("--joker-kickers --ban pair", {"rules": ddz.Rules(joker_kickers=True, banned=["pair"])}),
    ],
)
def test_what_it_prints_reads_back_with_its_rules(cli, tmp_path, form, flags, asked):
    status, out, err = cli(f"{SMALL} {flags} {form}")
    assert (status, err) == (0, "")
    puzzles = list(ddz.puzzles.generate(3, cards=6, **asked))
    read = list(ddz.puzzles.read(io.StringIO(out), rules="loose"))
    assert [(each.name, each.position) for each in read] == [(each.name, each.position) for each in puzzles]
    assert [int(each.input["level"]) for each in read] == [each.grade.level for each in puzzles]
    (tmp_path / "f").write_text(out)
    status, solved, _ = cli(f"solve --file {tmp_path / 'f'} --json --jobs 1")
    assert (status, [json.loads(row)["outcome"] for row in solved.splitlines()]) == (0, ["win"] * 3)


@pytest.mark.parametrize("switches", ["{", [1], {"colour": 1}, {"joker_kickers": "yes"}, {"max_equal_kickers": 9}])
def test_bad_switches_make_a_bad_row(switches):
    row = json.dumps({"hands": "3KK 4A", "rules": "custom", "switches": switches})
    with pytest.raises(ddz.ArgumentError, match=r"line 1: .*kickers"):
        list(ddz.puzzles.read(io.StringIO(row)))


def test_jobs_change_nothing(cli):
    assert cli(SMALL.replace("--jobs 1", "--jobs 2")) == cli(SMALL)


def test_the_help_names_every_theme(cli):
    assert all(theme in cli("generate --help").out for theme in ddz.puzzles.THEMES)


@pytest.mark.parametrize("typed", ["Break-Bomb", "breaking a bomb", "拆炸弹", "Разбить бомбу"])
def test_a_theme_is_read_as_it_is_printed(cli, typed):
    status, out, _ = cli(f"{SMALL} --theme '{typed}'")
    assert status == 0
    assert ["break_bomb" in row["themes"] for row in csv.DictReader(io.StringIO(out))] == [True] * 3


def test_a_sheet(cli):
    puzzles = ddz.puzzles.generate(3, cards=6)
    assert cli(f"{SMALL} --html --title 周一 --lang zh") == (0, ddz.sheets.html(puzzles, title="周一", lang="zh"), "")


def test_a_sheet_keeps_what_was_found_when_the_puzzles_run_out(cli, impatient):
    status, out, err = cli("generate --count 500 --cards 2 --html --jobs 1")
    assert status == 2
    assert f"only {out.count('<article>')} of 500" in err


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        ("--cards 2 --level 5", 2, "no puzzle of level 5 was found with up to 2 cards"),
        ("--cards 2 --level 5 --lang ru", 2, "не нашлось задачи уровня 5"),
        ("--cards 4 --theme break_bomb", 2, "needs --cards to be 5 or more"),
        ("--theme bluff", 2, "--theme must be one of break_bomb, "),
        ("--level 0", 2, "--level must be from 1 to 5"),
        ("--html --json", 2, "--html doesn't go with --json"),
        ("--title x", 2, "--title needs --html"),
        ("--cards 20 --level 5 --time-limit 0", 3, "0 of 10 puzzles were made"),
    ],
)
def test_it_says_why_there_are_no_puzzles(cli, impatient, flags, status, words):
    run = cli(f"generate --jobs 1 {flags}")
    assert (run.status, run.out) == (status, "")
    assert words in run.err


def test_a_grades_json_has_the_fields_of_python(cli):
    facts = ddz.puzzles.grade(ddz.Position("3TTAA", "QK", last="JJ"))
    printed = json.loads(cli("grade 3TTAA QK --last JJ --json").out)
    assert printed.items() >= json.loads(json.dumps(vars(facts), default=str)).items()


def test_a_file_is_graded_past_a_lost_row_and_a_bad_one(cli, tmp_path):
    rows = "name,hands", "=hard,RAQQJJT999844 B22AAT886633", "lost,34 55B", "bad,33333 4"
    (tmp_path / "f").write_text("\n".join(rows))
    status, out, err = cli(f"grade --file {tmp_path / 'f'} --csv --jobs 1")
    results = [(row["name"], row["outcome"], row["level"]) for row in csv.DictReader(io.StringIO(out.lstrip("\ufeff")))]
    assert (status, results) == (2, [("'=hard", "win", "4"), ("lost", "loss", "")])
    assert "line 4" in err


@pytest.mark.parametrize(("hands", "lang"), [("3KK 4A", "en"), ("3对K 4A", "zh")])
def test_a_file_becomes_a_sheet(cli, tmp_path, hands, lang):
    (tmp_path / "f").write_text(f"name,hands\nfirst,{hands}\nlost,34 55B", encoding="utf-8")
    sheet = ddz.sheets.html(ddz.puzzles.read(tmp_path / "f", rules="standard", turn=1), title="Monday", lang=lang)
    assert cli(f"grade --file {tmp_path / 'f'} --rules standard --turn 1 --html --title Monday -j 1") == (0, sheet, "")


@pytest.mark.parametrize(("text", "words"), [("3KK 4A\n33333 4", "line 2"), ("", "no puzzles")])
def test_a_bad_file_makes_no_sheet(cli, tmp_path, text, words):
    (tmp_path / "f").write_text(text)
    status, out, err = cli(f"grade --file {tmp_path / 'f'} --html -j 1")
    assert (status, out, words in err) == (2, "", True)


def test_a_sheet_at_the_time_limit_has_no_answer(cli):
    status, out, _ = cli("grade RAQQJJT999844 B22AAT886633 --html --time-limit 0")
    assert (status, out.count("<article>"), out.count("<td>unknown</td>")) == (3, 1, 1)


def test_a_grade_at_the_time_limit(cli):
    status, out, _ = cli("grade RAQQJJT999844 B22AAT886633 --time-limit 0")
    assert (status, out.splitlines()[-1]) == (3, "unknown: the time limit was reached")
