import json

import pytest

import ddz
from ddz._i18n.language import Language
from ddz._i18n import LANGUAGES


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
        "座位 0  农民（上家）  3 10       不要",
        "座位 1  地主          小王 大王  该出牌",
        "座位 2  农民（下家）  5          出了 2",
        "规则    house",
        *cli("solve 3T 王炸 5 --landlord 1 --turn 1 --last 2 --last-by 2").out.splitlines()[-1:],
    ]


@pytest.mark.parametrize(
    ("arguments", "last_line"),
    [
        ("solve ТТ 3", "выигрыш помещика: сыграйте"),
        ("solve 大王 3", "地主必胜：出 大王"),
        ("solve 3 4 --last Д", "проигрыш помещика"),
        ("solve Т 3 --lang en", "win for the landlord: play A"),
        ("solve T 3 --lang RU", "выигрыш помещика: сыграйте 10"),
        ("moves 3BR --last 22 --lang zh", "不要"),
        ("classify ВВВ10", "В В В + 10: triple_single, length 1, rank В"),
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
