import json
import re

import pytest
from rich.cells import cell_len

import ddz
from ddz._i18n import LANGUAGES
from ddz._i18n.language import Language
from ddz.cli.app import app


@pytest.mark.parametrize("code", LANGUAGES)
def test_all_cards_read_back(code):
    language = Language(code)
    for play in ddz.all_plays("loose")[::-7]:
        assert ddz.classify(language.cards(play), rules="loose") == play
    for hand in [ddz.Hand(low) + high for low in ddz.Rank for high in ddz.Rank if low < high]:
        assert ddz.Hand(language.cards(hand)) == hand
    assert ddz.classify(language.cards(ddz.classify("BR"))).kind == "rocket"


def test_chinese_roles_and_cards(cli):
    assert cli("solve 3T BR 5 --landlord 1 --turn 1 --last 2 --last-by 2 --lang zh").out.splitlines() == [
        "座位 0  农民（地主上家）  3 10       不要",
        "座位 1  地主              小王 大王  该出牌",
        "座位 2  农民（地主下家）  5          出了 2",
        "规则    house",
        *cli("solve 3T 王炸 5 --landlord 1 --turn 1 --last 2 --last-by 2").out.splitlines()[-1:],
    ]


@pytest.mark.parametrize(
    ("arguments", "last_line"),
    [
        ("solve ТТ 3", "выигрыш землевладельца: сыграйте"),
        ("solve 大王 3", "地主必胜：出 大王"),
        ("solve 3 4 --last Д", "проигрыш землевладельца"),
        ("solve Т 3 --lang en", "win for the landlord: play A"),
        ("solve T 3 --lang RU", "выигрыш землевладельца: сыграйте 10"),
        ("moves 3BR --last 22 --lang zh", "不要"),
        ("classify ВВВ10", "В В В + 10: тройка с картой, длина 1, достоинство В"),
    ],
)
def test_the_cards_typed_choose_the_language(cli, arguments, last_line):
    assert cli(arguments).out.splitlines()[-1].startswith(last_line)


def test_json_keeps_our_letters(cli):
    answer = json.loads(cli("solve Т 10小王 --lang ru --json --shortest --tree 1").out)
    assert (answer["hands"], answer["move"], answer["line"], answer["tree"]["moves"]) == (
        ["A", "TB"],
        "A",
        ["A"],
        ["A"],
    )


@pytest.mark.parametrize(
    ("names", "kinds"),
    [
        ("三带二", "triple_pair"),
        ("四带二", "four_singles four_pairs"),
        ("4带2", "four_singles four_pairs"),
        ("四带两对", "four_pairs"),
        ("三帶一、炸弹，pair", "pair triple_single bomb"),
        ("飞机", "plane plane_singles plane_pairs"),
    ],
)
def test_chinese_names_of_kinds(cli, names, kinds):
    assert json.loads(cli(f"solve 3 4 --ban {names} --json").out)["ban"] == kinds.split()


@pytest.mark.parametrize(
    ("names", "kinds"),
    [
        ("'Тройка с парой'", "triple_pair"),
        ("'тройка с парой бомба pair'", "pair triple_pair bomb"),
        ("самолёт_с_парами,стрит", "straight plane_pairs"),
        ("самолет", "plane plane_singles plane_pairs"),
    ],
)
def test_russian_names_of_kinds(cli, names, kinds):
    assert json.loads(cli(f"solve 3 4 --ban {names} --json").out)["ban"] == kinds.split()


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_kind_as_printed_bans_just_that_kind(code):
    for kind in set(ddz.Kind) - {"single", "pass"}:
        assert ddz.Rules().without(Language(code).kind(kind)).banned == (kind,)


@pytest.mark.parametrize(
    ("variables", "arguments", "verdict"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "4 3", "地主必胜"),
        ({"LANG": "zh_CN.UTF-8", "LC_MESSAGES": "ru_RU.KOI8-R"}, "4 3", "выигрыш"),
        ({"LANG": "zh_TW", "LC_ALL": "C"}, "4 3", "win"),
        ({"LANGUAGE": "uk:ru:en"}, "4 3", "выигрыш"),
        ({"LANG": "de_DE"}, "4 3", "win"),
        ({"LANG": "zh_CN"}, "Т 3", "выигрыш"),
        ({"LANG": "zh_CN"}, "Т 3 --lang=en", "win"),
        ({"LANG": "zh_CN"}, "4 3 --json", '{"outcome": "win"'),
    ],
)
def test_the_locale_has_the_last_word(cli, monkeypatch, variables, arguments, verdict):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert cli(f"solve {arguments}").out.splitlines()[-1].startswith(verdict)


@pytest.mark.parametrize("code", LANGUAGES[1:])
@pytest.mark.parametrize("command", ["", *app.commands])
def test_the_help_is_translated_and_fits(cli, command, code):
    status, out, _ = cli(f"{command} --help --lang {code}")
    prose = [line for line in out.splitlines() if "ddz " not in line]
    assert status == 0
    assert not re.search(r"\b(the|a|of|is|Usage|Options|Examples|Default)\b", "\n".join(prose))
    assert max(map(cell_len, prose)) <= 80


@pytest.mark.parametrize("code", LANGUAGES[1:])
@pytest.mark.parametrize(
    "arguments",
    [
        *("solve", "sovle", "solve 3 4 --trun 1", "solve 3 4 --turn x", "solve 3 4 --turn", "solve 3 4 --tree 0"),
        *("solve 3 4 --json=1", "classify", "rules a b", "moves 3 --plane-kickers 3", "solve 3 4 --csv", "solve 3 4 5"),
        *("solve 33333 4", "solve 3é 4", "solve --file 0.csv", "moves 3 --ban 1", "review 0.json"),
        "classify 333344 --rules house",
    ],
)
def test_an_error_has_no_english_word(cli, arguments, code):
    status, _, err = cli(f"--lang {code} {arguments}")
    names = {"ddz", "house", "standard", "rules", "Python", "two", "each", *app.commands, *arguments.split()}
    assert status == 2
    assert {word for word in re.findall(r"(?<![-.\w])[A-Za-z][a-z]{2,}", err) if word not in names} == set()


def test_an_error_shows_cards_in_the_alphabet_in_use(cli):
    assert cli("classify TT --last AA --lang ru").err == "ошибка: 10 10 не бьёт Т Т: нужно старшее достоинство\n"
    assert "小王 压不过 大王" in cli("classify 小王 --last R").err


def test_the_table_of_rules(cli):
    assert " два по одному по одному" in " ".join(cli("rules --lang ru").out.split())
    out = cli("rules --lang zh").out
    assert len({cell_len(line) for line in out.splitlines()[:7]}) == 1
    assert "三带二" in out
    assert cli("rules --lang zh --json") == cli("rules --json")


@pytest.mark.parametrize("code", LANGUAGES)
def test_twenty_cards_with_both_jokers_are_one_row(cli, code, monkeypatch):
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: False)  # an old console has a column less
    out = cli(f"solve 3445566778899TTJQKBR 3 -i --time-limit 0 --lang {code}").out
    assert (out.count("┌"), max(map(cell_len, out.splitlines())) <= 80) == (2, True)


@pytest.mark.parametrize("typed", ["T", "t", "TT", "B", "3 K T"])
def test_a_russian_dialogue_refuses_a_latin_lookalike(cli, typed):
    out = cli("solve 3TTKAAB 4 -i --lang ru", typed).out
    assert ("латинская" in out, out.count("┌")) == (True, 2)


@pytest.mark.parametrize(("typed", "face"), [("Т", "Т "), ("10", "10"), ("чдж", "ЧДж"), ("джокер", "ЧДж"), ("A", "Т ")])
def test_a_russian_dialogue_takes_what_is_clear(cli, typed, face):
    assert re.search(rf"на столе.*\n.*│{face}│\n", cli("solve 3TTKAAB 4 -i --lang ru", typed).out)


def test_the_russian_commands(cli):
    out = cli("play --seed 3 --bot greedy --lang ru --ban bomb", "подсказка", "правила").out
    assert "Подсказка: " in out
    assert re.search("бомба +запрещено", out)


def test_a_resumed_game_keeps_its_language(cli, games_folder):
    cli("play --seed 3 --bot greedy", "叫3分")
    (path,) = games_folder.iterdir()
    assert "你出什么" in cli(f"play {path}").out
    assert "上一局还没有结束" in cli("play").out
    assert "地主" in cli("review --time-limit 0").out
    assert "Your move" in cli(f"play {path} --lang en").out


def test_the_rocket_is_declined_in_russian(cli):
    assert "сыграйте ракету" in cli("solve 3BR 4 --best-score --lang ru").out
    assert "сыграл ракету" in cli("solve 3 4 --last BR --lang ru").out
    assert ddz.classify("ракету").kind == "rocket"
