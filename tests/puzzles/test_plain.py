import pytest

import ddz
from support.puzzle_files import positions, read, reasons

P = ddz.Position
TWO = [P("3KK", "4A"), P("3KK", "22")]


def test_the_hands_of_a_puzzle_on_a_line():
    lines = [
        "# mine",
        "34 5",
        "",
        "3 4/5",
        "3 4\t5",
        "3, 4 5",
        '"3 4" 5',
        "- 3 4 vs 5",
        "3-black joker 4-Красный джокер",
    ]
    found = [(puzzle.line_number, puzzle.position) for puzzle in read("\n".join(lines)).puzzles]
    assert found == [*((line, P("34", "5")) for line in (2, 4, 5, 6, 7, 8)), (9, P("3B", "4R"))]


@pytest.mark.parametrize(
    "form",
    [
        "第{}关 ",
        "第 {} 题：",
        "【第{}关】",
        "关卡{} ",
        "{}. ",
        "{}.",
        "{}) ",
        "（{}）",
        "{}、",
        "{}: ",
        "{} ",
        "{}\t",
        "Level {}: ",
        "Уровень {} — ",
        "№{} ",
        "Puzzle #{} ",
        "第{}关\n",
        "Ann's {}th: ",
    ],
)
def test_a_number_before_the_hands(form):
    puzzles, errors, _ = read(f"{form.format(1)}3KK 4A\n{form.format(2)}3KK 22\n", landlord=0)
    assert ([puzzle.position for puzzle in puzzles], errors, "2" in puzzles[1].name) == (TWO, [], True)


def test_a_number_that_may_be_a_hand_is_one():
    assert positions("2 3KK 4A\n3 44 55", landlord=0) == [
        P("2", "3KK", "4A", landlord=0),
        P("3", "44", "55", landlord=0),
    ]


@pytest.mark.parametrize(
    "form",
    [
        "第{}关\n地主：3 K K\n农民：{}\n\n",
        "第{}关\n\n地主：3 K K\n\n农民：{}\n\n",
        "{}.\nLandlord: 3KK\nFarmer: {}\n",
        "My own, part {}\nlandlord = 3, K, K\npeasant = {}\nanswer: KK\n---\n",
        "## Уровень {}\n- **Помещик:** 3КК\n- **Крестьянин:** {}\n",
        "第{}关 地主：3 K K，农民：{}\n",
        "关卡：{}\n地主 3 K K\n农民 {}\n",
        "第{}关（简单）\n【地主】3KK\n【农民】{}\n",
        "Level {}\n地主：\n3 K K\n农民：\n{}\n",
        "第{}关 地主3KK 农民{}\n",
        "{}) landlord 3 K K, farmer {}\n",
        "name: {}\nhand0: 3KK\nhand1: {}\n",
    ],
)
def test_labelled_hands(form):
    puzzles, errors, _ = read(form.format(1, "4 A") + form.format(2, "22"))
    assert ([puzzle.position for puzzle in puzzles], errors, "2" in puzzles[1].name) == (TWO, [], True)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("地主:3\n农民:4\n地主:5\n农民:6", [P("3", "4"), P("5", "6")]),
        ("农民:3\n地主:4\n农民:5\n地主:6", [P("3", "4", landlord=1), P("5", "6", landlord=1)]),
        ("农民:3\n地主:4\n农民:5", [P("3", "4", "5", landlord=1)]),
        ("地主:3\n\n上家:4\n\n下家:5", [P("3", "5", "4", landlord=0)]),
        ("地主:3\n农民:4\n\n上一手:K\n地主:5\n农民:6", [P("3", "4"), P("5", "6", last="K")]),
        ("地主:3\n农民:4\n农民先出", [P("3", "4", turn=1)]),
        ("Level 1 (peasant moves first)\nlandlord: 3\npeasant: 4", [P("3", "4", turn=1)]),
        ("地主:3\n农民:4\n\nTitle\n农民先出\n地主:5\n农民:6", [P("3", "4"), P("5", "6", turn=1)]),
        ("地主:3\n\n农民:4\n\n农民先出", [P("3", "4", turn=1)]),
        ("3 4 (peasant first)\n5 6", [P("3", "4", turn=1), P("5", "6")]),
        ("先手：\n农民\n地主:3\n农民:4", [P("3", "4", turn=1)]),
        ("地主:3\n农民:4\nban:\n- bomb\n- rocket", [P("3", "4", rules=ddz.Rules().without("bomb", "rocket"))]),
        ("地主:3\n农民（先手）:4", [P("3", "4", turn=1)]),
        ("我（农民）：3\n对手：4", [P("3", "4", landlord=1)]),
        ("我：3\n下家（地主）：4\n上家：5", [P("3", "4", "5", landlord=1)]),
        ("请输入地主的牌（空格分隔）: 3\n请输入农民的牌: 4\n请输入上一手牌: 5", [P("3", "4", last="5")]),
        ("Enter your cards (e.g. 3 4 5): 3\nEnter your opponent's cards: 4", [P("3", "4")]),
        ("The landlord has 3.\nThe peasant has 4.", [P("3", "4")]),
        ("| 地主 | 3 |\n|-|-|\n| 农民 | 4 |\n| 先手 | 农民 |", [P("3", "4", turn=1)]),
        ("3 to 7 2", [P("34567", "2")]),
        ("地主:3 农民:4 禁手:炸弹 规则:loose", [P("3", "4", rules=ddz.Rules.named("loose").without("bomb"))]),
    ],
)
def test_which_lines_go_together(content, expected):
    assert positions(content) == expected


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("地主:3\n农民:4\n老王:5", "unknown_label"),
        ("老王:5\n地主:3\n农民:4", "unknown_label"),
        ("no bombs: they are banned\n地主:3\n农民:4", "unread_line"),
        ("3KK 4A\n农民先出\n3 4", "above_or_below"),
        ("地主:3\n农民:4\n\n农民先出\n\n地主:3\n农民:4", "above_or_below"),
        ("地主:3（大王）\n农民:4", "unread_line"),
        ("地主:3 (and a 5)\n农民:4", "unread_line"),
        ("地主:3（无炸弹）\n农民:4", "unread_line"),
        ("地主:3\n农民:4\n55 66", "cards_among_labels"),
        ("规则: standard\n\n", "labels_without_hands"),
        ("Bob 55\n地主:3\n农民:4", "cards_among_labels"),
        ("farmer 2 4 4\nlandlord 3\nfarmer 5", "unclear_label"),
        ("地主:3KK", "row_hand_count"),
        ("Alice: 3 4", "unknown_label"),
    ],
)
def test_no_line_that_may_bear_on_the_answer_is_passed_over(content, reason):
    assert reason in reasons(content)
