"""What stands around the cards is applied, idle or refused."""

import itertools
import json

import pytest

import ddz
from support.puzzle_files import positions, read, reasons

P = ddz.Position
TABLE = "|landlord|peasant|\n|-|-|\n|3|4|\n"
NO_TRIPLE_PAIR = ddz.Rules().without("triple_pair")


@pytest.mark.parametrize(
    "rows", ["地主,农民\n3,4", "hands,turn\n3 4,", TABLE, "3 4", "地主:3\n农民:4", '{"hands": "3 4"}']
)
@pytest.mark.parametrize(
    ("title", "expected"),
    [
        *(
            (title, {"turn": 1})
            for title in ("农民先出", "Peasant moves first.", "## 农民先出", "turn: 1,,", "Первый ход за крестьянином")
        ),
        ("Hard ones (peasant moves first)", {"turn": 1}),
        *(
            (title, {"turn": 1})
            for title in ("Level 1 (peasant's turn)", "第2关（困难）农民先手", "提示：轮到农民出牌")
        ),
        *(
            (title, {"rules": NO_TRIPLE_PAIR})
            for title in ("第1关 不能三带二", "No triples with pairs", "规则：禁三带二")
        ),
        ("Уровень 1 (без бомб), ходит крестьянин", {"turn": 1, "rules": ddz.Rules().without("bomb")}),
        ("no bombs or rockets", {"rules": ddz.Rules().without("bomb", "rocket")}),
        ("ban: bomb\nban: rocket", {"rules": ddz.Rules().without("bomb", "rocket")}),
        ("标准规则", {"rules": "standard"}),
        ("Wildcards: none", {}),
        ("rules: standard", {"rules": "standard"}),
        ("禁止三带二", {"rules": NO_TRIPLE_PAIR}),
        ("ban: bomb", {"rules": ddz.Rules().without("bomb")}),
        ("last: 2", {"last": "2"}),
    ],
)
def test_a_title_goes_for_the_table_below(title, rows, expected):
    assert positions(f"{title}\n{rows}") == [P("3", "4", **expected)]


@pytest.mark.parametrize(
    "rows", ["landlord: 3\npeasant: 4\n", "3 4\n", TABLE, "```\n3 4\n```\n", '```\n{"hands": "3 4"}\n```\n']
)
def test_a_heading_goes_for_its_section(rows):
    headings = ["## Level 1 (peasant moves first)", "## 第2关（禁止三带二）", "### 农民先出", "## More"]
    assert positions("".join(f"{heading}\n{rows}" for heading in headings)) == [
        P("3", "4", turn=1),
        P("3", "4", rules=NO_TRIPLE_PAIR),
        P("3", "4", rules=NO_TRIPLE_PAIR, turn=1),
        P("3", "4"),
    ]


def test_a_cell_overrules_a_title():
    assert positions("农民先出\nhands,先手\n3 4,0") == [P("3", "4")]


def test_other_kinds_of_heading():
    assert positions("农民先出\n====\n3 4\n\n3 4\n\nOthers\n====\n3 4") == [P("3", "4", turn=1)] * 2 + [P("3", "4")]
    assert positions("---\nturn: 1\n---\n## Level 1\n3 4") == [P("3", "4", turn=1)]
    assert positions(f"# 农民先出\n\n{TABLE}") == positions("# Level 1 (peasant first)\n3 4") == [P("3", "4", turn=1)]
    assert positions("title,hands\n第1关 不能三带二,3 4") == [P("3", "4", rules=NO_TRIPLE_PAIR)]


@pytest.mark.parametrize("rows", ["3 4", "地主:3\n农民:4", "hands\n3 4"])
@pytest.mark.parametrize(
    "title",
    [
        *(
            "# turn: 1",
            "# 癞子",
            "斗地主残局大全",
            "欢乐斗地主2023年11月残局 普通 第12关",
            "作者：老王",
            "2024-05-06",
            "练习三",
        ),
        *("Can you beat the landlord?", "My first puzzles", "Top 10 endgames of 2024", "Bomb puzzles", "A hard one"),
        *("Puzzle 5 of 20", "Puzzle 5/20 ★★★", "Win in 3 moves", "Source: https://example.com/a?b=33", "难度：3"),
        *(
            "Hint: keep your big cards",
            "提示：先出小牌",
            "答案：先出K",
            "目标：地主获胜",
            "轻松过关",
            "残局第12关怎么过",
            "1v1",
            "解析：地主先出对K，农民要不起",
        ),
    ],
)
def test_an_idle_title_is_passed_over(title, rows):
    assert positions(f"{title}\n{rows}") == [P("3", "4")]


@pytest.mark.parametrize("rows", ["3 4", "地主:3\n农民:4", "hands\n3 4", TABLE])
@pytest.mark.parametrize(
    ("title", "reason"),
    [
        *(
            (title, "unread_line")
            for title in ("Try these without bombs", "## Level 1, where planes are banned for all")
        ),
        *(
            (title, "unread_line")
            for title in ("第3关 三带二不行", "农民不先出", "上家出了K", "残局 (农民后手)", "K is out")
        ),
        *((title, "unread_line") for title in ("no pair straights", "(2 is high)", "对手不要", "除了王炸都可以")),
        *((title, "other_variant") for title in ("## 癞子残局（癞子是Q）", "## 二人斗地主，让2张", "Four-player game")),
        *((title, "unread_line") for title in ("当前：农民", "order: peasant, landlord", "农名先出", "trun: 1")),
        *((title, "unread_line") for title in ("四带二：否", "🚫三带二", "顺子至少6张", "The other side begins")),
        ("rules: see the forum", "not_a_choice"),
    ],
)
def test_any_other_title_refuses_the_rows_below(title, reason, rows):
    assert reasons(f"{title}\n{rows}") == [reason]


def test_a_title_that_names_no_one_seat_or_no_row():
    assert reasons("农民先出\nhands,landlord\n3 4 5,0") == ["cell_unclear_seat"]
    assert [error.line_number for error in read("hands\n3 4\n\n注：农民先出").errors] == [4]


def test_a_page_with_tables_and_fences():
    blocks = [TABLE, "|hand0|hand1|\n|3|4|\n", "```\n3 4\n```\n"]
    for page in [*itertools.product(blocks, repeat=3), (TABLE, "```\nhands\n3 4\n```\n", TABLE)]:
        assert positions("\nMore:\n\n".join(page)) == [P("3", "4")] * 3, page
    assert positions(f"```\npip install it\n```\n{TABLE}```\nthe end\n```") == [P("3", "4")]
    assert positions(f"```\n3 4\n```\n农民先出\n{TABLE}") == [P("3", "4"), P("3", "4", turn=1)]
    assert read("```\n3 4\n```\n|a|b|\n|3|4|").errors


@pytest.mark.parametrize("delimiter", ["\t", ",", ";", " ", " | "])
def test_a_first_column_named_number_sign(delimiter):
    assert positions("#,landlord,peasant\n3,3KK,4A".replace(",", delimiter)) == [P("3KK", "4A")]


@pytest.mark.parametrize("comment", ["#\tpeasant\tlandlord", "# peasant landlord", "# peasant,landlord"])
def test_a_comment_that_names_the_hands(comment):
    assert positions(f"{comment}\n3KK\t4A") == [P("3KK", "4A")]


def test_a_latin_lookalike_beside_cyrillic_hands(cli):
    assert reasons("Помещик;Крестьянин\nК;T") == reasons("ДК b") == ["unreadable_cards"]
    assert positions("Помещик;Крестьянин;last\nK;T;пас") + positions("ДК 10") == [P("K", "T"), P("QK", "T")]
    for command in "solve ДК T", "moves ДК --last T":
        assert "the Latin T could be a ten" in cli(f"{command} --lang en").err


@pytest.mark.parametrize("name", ["Первый ход", "Кто первый", "First move", "Who leads?", "第一手", "首先出牌"])
def test_names_of_the_first_move(name):
    for content in f"地主,农民,{name}\n3,4,крестьянин", f"hands,{name}\n3 4,1", f"地主:3\n农民:4\n{name}: farmer":
        assert positions(content) == [P("3", "4", turn=1)]


def test_the_order_of_keys_does_not_count():
    for hands in {"landlord": "3", "farmer": "4"}, {"landlord": "3", "landlord_down": "4", "landlord_up": "5"}:
        for row in map(dict, itertools.permutations(hands.items())):
            for content in row, [row], {"hands": row}, {"levels": [row]}, {"1": row}:
                assert positions(json.dumps(content)) == [P(*hands.values(), landlord=0)]


def test_it_is_my_move():
    assert positions("关卡,对手,我\n1,4,3") == [P("4", "3", landlord=1, turn=1)]
    assert positions("地主,我\n4,3") == [P("4", "3", turn=1)]
    assert positions("对手,我,先手\n4,3,对手") == [P("4", "3", landlord=1)]


@pytest.mark.parametrize("content", ['[["3","K","K"],["4","A"]]', '{"1": "3KK 4A"}'])
def test_json_of_another_shape_is_shown_ours(content):
    errors = read(content).errors
    assert errors
    assert all('write each puzzle as in {"hands"' in str(error) for error in errors)


@pytest.mark.parametrize(
    ("content", "position"),
    [
        *((f"地主:A\n农民:45\n{line}", P("A", "45", turn=1)) for line in ("牌权：农民", "农民回合", "标题：农民先出")),
        ("地主:A\n农民:45\n农民先出\n上一手：3（地主）", P("A", "45", turn=1, last="3", last_by=0)),
        ("| 角色 | 手牌 |\n|---|---|\n| 地主 | 3 K |\n| 农民 | 4 A |", P("3K", "4A")),
        ("role,cards\nlandlord,33 KK\npeasant,44 AA", P("33KK", "44AA")),
        ("地主\n3KK\n农民：4A 共2张\n底牌：无", P("3KK", "4A")),
        ('{"rules": "loose", "levels": [["3KK", "4A"]]}', P("3KK", "4A", rules="loose")),
    ],
)
def test_what_stands_around_the_hands_is_applied(content, position):
    assert positions(content) == [position]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        *(
            (f"地主：3KK{remark}\n农民：4", "unread_line")
            for remark in ("（和一对二）", "（外加一个王）", " (plus an ace)")
        ),
        ("地主（4张）：3KK\n农民：4", "wrong_card_count"),
        ("地主：KS QD 3H\n农民：4D", "diamond_or_joker"),
        ("landlord: 3 or 4\npeasant: 5", "unreadable_cards"),
        ('{"hands": "3 4", "state": {"turn": 1}}', "nearly_known_column"),
        ('{"hands": "3 4", "farmerFirst": true}', "nearly_known_column"),
        ("id,role,cards\n1,landlord,33 KK", "nearly_known_column"),
    ],
)
def test_what_stands_around_the_hands_is_refused(content, reason):
    assert reasons(content) == [reason]


def test_a_comment_that_names_a_setting_gets_a_note():
    assert [note.values["cause"].reason for note in read("# 农民先出\n3 4").notes] == ["comment_not_applied"]
