import json
import re
from collections import Counter

import pytest

import ddz
from ddz._notation import vocabulary
from support.puzzle_files import positions, read, reasons

P = ddz.Position


@pytest.mark.parametrize(
    ("names", "cell", "expected"),
    [
        (
            "禁手, 禁止牌型, 禁用, Banned, bans, ＢＡＮ, Запрет, запрещённые комбинации",
            "三带二",
            {"rules": ddz.Rules().without("triple_pair")},
        ),
        (
            "上一手, 上一手牌, 上家出牌, last_move, Last Play, lastText, to beat, Последний ход, 上一手 (last)",
            "K",
            {"last": "K"},
        ),
        ("行动人, 行 動 人, 先手, 轮到, to_move, Current Player, turn (0/1), Чей ход?, ХОД", "1", {"turn": 1}),
        ("地主, 地主座位, landlord_seat, Помещик, место землевладельца", "1", {"landlord": 1}),
        ("规则, 規則, Rule, rule-set, Правила", "loose", {"rules": "loose"}),
    ],
)
def test_a_field_is_known_by_its_usual_names(names, cell, expected):
    for name in names.split(", "):
        for content in f"hands,{name}\n5Q 6,{cell}", json.dumps({"hands": "5Q 6", name: cell}):
            assert positions(content) == [P("5Q", "6", **expected)], name


@pytest.mark.parametrize("name", ["上一手出牌人", "last_player", "last_pid", "Кто ходил"])
def test_names_of_who_played_last(name):
    assert positions(f"hands,landlord,last,{name}\n3 4 5,0,K,1")[0].last_by == 1


def test_no_name_has_two_meanings():
    for table in vocabulary.FIELD_NAMES, vocabulary._ROLE_NAMES:
        counts = Counter(name for names in table.values() for name in set(names))
        assert [name for name, count in counts.items() if count > 1 or not name] == []


def test_two_columns_for_one_field_must_agree():
    assert positions("hands,上一手,last\n5Q 6,K,K\n5Q 6,K,\n5Q 6,,K") == [P("5Q", "6", last="K")] * 3
    assert reasons("hands,上一手,last\n5Q 6,3,K") == ["cells_disagree"]
    with pytest.raises(ddz.ArgumentError, match="'上一手' and 'last_move' mean the same"):
        read("hands,上一手,last_move\n5Q 6,K,K")
    assert reasons('{"hands": "5Q 6", "先手": 0, "to_move": 0}') == ["twin_columns"]


@pytest.mark.parametrize("header", ["hands,turn,turn", "hands,禁手,禁手", "hand0,hand1,hand1", "地主,农民,地主"])
def test_a_column_that_stands_twice_is_refused(header):
    with pytest.raises(ddz.ArgumentError, match="mean the same"):
        read(header + "\n3,4,5")


@pytest.mark.parametrize(
    "name", ["trun", "landord", "Rulez", "bann", "农民先出", "no bombs", "turn (who)", "farmer", "上家", "队友"]
)
def test_a_column_that_is_nearly_ours_or_a_players_is_refused(name):
    with pytest.raises(ddz.ArgumentError, match=re.escape(f"line 1: the column '{name}'")):
        read(f"hands,{name}\n3 4,1")


def test_any_other_column_is_carried_along():
    names = "note,landlord_wins,num_turns,moves,move,line,list,rules_used,last modified,答案,备注"
    (puzzle,), _, _ = read(f"hands,cards,{names}\n3 4,2" + ",农民先出" * 11)
    assert (puzzle.position, len(puzzle.input)) == (P("3", "4"), 13)


@pytest.mark.parametrize(
    "content", ["hands,癞子\n3 4,7", '{"hands": "3 4", "wildcard": "7"}', "level,hands\n癞子1,3 4"]
)
def test_a_column_that_names_another_game(content):
    assert reasons(content) == ["other_variant"]


@pytest.mark.parametrize(
    ("hands", "kitty", "landlords"),
    [
        ("33344455566677788 3456789TTJJQQKKAA 899TJQQKKAA2222BR", "9TJ", "333444555666777889TJ"),
        ("333444555666777889TJ 3456789TTJJQQKKAA 899TJQQKKAA2222BR", "9TJ", "333444555666777889TJ"),
        ("35 4", "567", "35"),
        ("33344455566677788 3456789TTJJQQKKAA 899TJQQKKAA2222BR", "345", None),
        ("3 5555", "356", None),
        ("3 4", "56", None),
    ],
)
def test_the_kitty(hands, kitty, landlords):
    puzzles, errors, _ = read(f"hands,底牌\n{hands},{kitty}", landlord=0)
    assert [str(each.position.hands[0]) for each in puzzles] + [each.reason for each in errors] == [
        landlords or "row_kitty_not_held"
    ]


@pytest.mark.parametrize(
    ("header", "landlord"),
    [
        *(
            (header, 0)
            for header in ("地主,农民", "Landlord's hand,Peasant cards", "地主手牌（17张）,农民的牌", "我,对手")
        ),
        *(
            (header, 0)
            for header in ("Карты помещика,Карты крестьянина", "player 1,player 2", "玩家A,玩家B", "hand,opponent")
        ),
        *((header, 1) for header in ("farmer,landlord", "農民,地主", "me,landlord", "Крестьянин,Землевладелец")),
    ],
)
def test_two_hands_by_role_and_the_first_moves(header, landlord):
    assert positions(f"{header}\n3KK,2") == [P("3KK", "2", landlord=landlord)]


@pytest.mark.parametrize(
    ("header", "order", "landlord"),
    [
        ("地主,下家,上家", "345", 0),
        ("地主,农民（上家）,农民（下家）", "354", 0),
        ("landlord,landlord_up,landlord_down", "354", 0),
        ("上家,地主,下家", "345", 1),
        ("下家,地主,上家", "354", 2),
        ("landlord,farmer,farmer", "345", 0),
        ("farmer,farmer,landlord", "345", 2),
        ("地主,农民乙,农民甲", "354", 0),
        ("peasant1,landlord,peasant2", "345", 1),
    ],
)
def test_three_hands_by_role_are_put_in_playing_order(header, order, landlord):
    assert positions(f"{header}\n3,4,5", landlord=1) == [P(*order, landlord=landlord)]


@pytest.mark.parametrize(
    ("content", "position"),
    [
        ("地主,农民,先手\n3,4,农民", P("3", "4", turn=1)),
        ("hands,landlord,turn\n3 4,1,Landlord", P("3", "4", landlord=1, turn=1)),
        ("hands,turn\n3 4,крестьянин", P("3", "4", turn=1)),
        ("hand_a,hand_b,turn\n3,4,player B", P("3", "4", turn=1)),
        ("我,上家,下家,地主\n3,4,5,上家", P("3", "5", "4", landlord=2)),
        ("地主,上家,下家,turn\n3,4,5,上家", P("3", "5", "4", landlord=0, turn=2)),
        ('{"landlord": "3", "farmers": ["44", "5"]}', P("3", "44", "5", landlord=0)),
        ("农民,地主\n4/5,3", P("4", "5", "3", landlord=2)),
        ("landlord,farmers\n3,4 5 6", P("3", "456")),
        ("地主,农民1,农民2\n3,4,", P("3", "4")),
        ("Cards\n\nid,手牌\n7,3 4", P("3", "4")),
        ("我,队友,地主\n35,2,4", P("35", "2", "4", landlord=2)),
        ("我,下家,上家,地主,turn\n3,4,5,上家,地主下家", P("3", "4", "5", landlord=2)),
        ("player 1,player 2,turn\n3,4,player 2", P("3", "4", turn=1)),
        ('{"hands": "3 4", "rules": "standard", "switches": {"max_equal_kickers": 1}}', P("3", "4", rules="pagat")),
        ('{"turn": 1, "levels": [{"hands": "3 4", "先手": 0}]}', P("3", "4")),
    ],
)
def test_seats_by_name(content, position):
    assert positions(content) == [position]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("地主,农民1,农民2,先手\n3,4,5,农民", "cell_unclear_seat"),
        ("hands,landlord,turn\n3 4 5,0,上家", "cell_unclear_seat"),
        ("地主,农民1,农民2\n,4,5", "no_landlord_hand"),
        ('{"landlord": "3", "farmers": ["4", "5"]}', "one_peasant_or_two"),
        ("player 1,player 2,turn\n3,4,1", "cell_seat_or_number"),
        ("我,地主,上家\n3,4,5", "unclear_playing_order"),
        ("landlord_hand,farmer_hand,landlord\n3,4,1", "two_landlords"),
    ],
)
def test_what_is_unclear_is_refused(content, reason):
    assert reasons(content) == [reason]


@pytest.mark.parametrize(
    ("content", "position"),
    [
        ('{"hands": [[3, 17], [4, 30]]}', P("32", "4R")),
        ('{"hands": [[3, 17], [4, 15]]}', P("3R", "42")),
        ('{"hands": ["3,13", "20"], "last": 14}', P("3K", "B", last="A")),
        ("3,17,20 5,30", P("32B", "5R")),
        ('{"hands": ["3K", "20"]}', P("3K", "2T")),
        ('{"landlord": [17], "landlord_down": [3], "landlord_up": [4]}', P("2", "3", "4", landlord=0)),
    ],
)
def test_the_hands_of_a_row_are_numbered_alike(content, position):
    assert positions(content) == [position]
