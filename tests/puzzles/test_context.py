"""What stands around the cards is applied, noted or refused."""

import itertools
import json

import pytest

import ddz
from support.puzzle_files import positions, read, reasons

P = ddz.Position
TABLE = "|landlord|peasant|\n|-|-|\n|3|4|\n"
NO_TRIPLE_PAIR = ddz.Rules().without("triple_pair")


def notes(content):
    return [note.values.get("cause", note).reason for note in read(content).notes]


@pytest.mark.parametrize("rows", ["地主,农民\n3,4", "hands,turn\n3 4,", TABLE])
@pytest.mark.parametrize(
    ("title", "expected"),
    [
        *(
            (title, {"turn": 1})
            for title in ("农民先出", "Peasant moves first.", "## 农民先出", "turn: 1,,", "Первый ход за крестьянином")
        ),
        ("Hard ones (peasant moves first)", {"turn": 1}),
        ("rules: standard", {"rules": "standard"}),
        ("禁止三带二", {"rules": NO_TRIPLE_PAIR}),
        ("ban: bomb", {"rules": ddz.Rules().without("bomb")}),
        ("last: 2", {"last": "2"}),
    ],
)
def test_a_title_goes_for_the_table_below(title, rows, expected):
    assert positions(f"{title}\n{rows}") == [P("3", "4", **expected)]
    assert notes(f"{title}\n{rows}") == ["title_applied"]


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


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("rules: see the forum\nhands\n3 4", "title_not_applied"),
        ("Try these without bombs\n地主,农民\n3,4", "title_not_applied"),
        ("## Level 1, where planes are banned for all\n3 4", "title_not_applied"),
        ("# turn: 1\nhands\n3 4", "comment_not_applied"),
        ("hands,first move\n3 4,3", "column_not_the_turn"),
    ],
)
def test_what_is_not_applied_is_noted(content, note):
    assert (positions(content), notes(content)) == ([P("3", "4")], [note])


def test_a_title_that_names_no_one_seat():
    content = "农民先出\nhands,landlord\n3 4 5,0"
    assert (positions(content), notes(content)[-1]) == ([P("3", "4", "5", landlord=0)], "title_not_applied")
    assert notes("last: K\nhands,landlord\n3 4 5,0")[-1] == "title_not_applied"
    assert reasons("农民先出\n地主,农民1,农民2\n3,4,5") == ["cell_unclear_seat"]
    assert reasons("## Level 1, where planes are banned for all\n地主:3\n农民:4") == ["title_not_applied"]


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
    assert notes("Помещик;Крестьянин\nК;T") == ["latin_t_is_ten"]
    assert notes("ДК b") == ["latin_b_is_joker"]
    assert notes("Помещик;Крестьянин;last\nK;T;пас") == notes("ДК 10") == []
    assert "Latin T is read as a ten" in cli("solve ДК T --lang en").err
    assert "Latin T is read as a ten" in cli("moves ДК --last T --lang en").err


@pytest.mark.parametrize("name", ["Первый ход", "Кто первый", "First move", "Who leads?", "第一手", "首先出牌"])
def test_names_of_the_first_move(name):
    for content in f"地主,农民,{name}\n3,4,крестьянин", f"hands,{name}\n3 4,1", f"地主:3\n农民:4\n{name}: farmer":
        assert positions(content) == [P("3", "4", turn=1)]


def test_the_order_of_keys_does_not_count():
    for hands in {"landlord": "3", "farmer": "4"}, {"landlord": "3", "landlord_down": "4", "landlord_up": "5"}:
        for row in map(dict, itertools.permutations(hands.items())):
            for content in row, [row], {"hands": row}, {"levels": [row]}, {"1": row}:
                assert positions(json.dumps(content)) == [P(*hands.values(), landlord=0)]
    assert notes('{"farmer": "4", "landlord": "3"}') == ["keys_in_role_order"]


def test_it_is_my_move():
    assert positions("关卡,对手,我\n1,4,3") == [P("4", "3", landlord=1, turn=1)]
    assert positions("地主,我\n4,3") == [P("4", "3", turn=1)]
    assert positions("对手,我,先手\n4,3,对手") == [P("4", "3", landlord=1)]


@pytest.mark.parametrize("content", ['[["3","K","K"],["4","A"]]', '{"1": "3KK 4A"}'])
def test_json_of_another_shape_is_shown_ours(content):
    errors = read(content).errors
    assert errors
    assert all('write each puzzle as in {"hands"' in str(error) for error in errors)
