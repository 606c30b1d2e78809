import json

import pytest

import ddz
from ddz._tables.files import MOST_CHARACTERS
from support.puzzle_files import positions, read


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
        "hands;landlord;last;last_by;turn\n34K 56 3;1E+00;Q;2,00E+00;0E+00\n\x1a",
        "hand0 hand1 hand2 landlord last last_by\n34K  56  3  1  Q  2\n",
        "# Levels\n\n| hands | landlord | last | last_by |\n|:--|--:|:-:|---|\n| `34K 56 3`|**1**|Q|2|\nEnd.\n",
        "hands | landlord | last | last_by\n--- | --- | --- | ---\n34K 56 3 | 1 | `Q` | 2\n",
        "Here it is:\n```csv\nhands,landlord,last,last_by\n34K 56 3,1,Q,2\n```\nHave fun, all\n",
        '~~~json\n[\n  {\n    "hands": "34K 56 3",\n    "landlord": 1, "last": "Q", "last_by": 2\n  }\n]\n~~~\nOK?',
        '[{"hands": [[3, 4, 13], [5.0, 6], [3]], "landlord": 1, "last": 12, "last_by": 2, "note": "]}\\""}]',
        '{\n"landlord": 1,\n"levels": [{"hands": "34K 56 3", "last": "Q", "last_by": 2}]\n}',
        '{"hands": {"hand2": "3", "hand0": "34K", "hand1": "56"}, "landlord": 1, "last": "Q", "last_by": "hand2"}',
    ],
)
def test_a_row_in_any_form(content):
    assert positions(content) == [ddz.Position("34K", "56", "3", landlord=1, last="Q", last_by=2)]


CSV, JSON, PLAIN = (
    "hands,turn\n3 4,0\n{}\n5 6,1\n",
    '{{"hands": "3 4"}}\n\n{}\n{{"hands": "5 6"}}\n',
    "3 4\n\n{}\n5 6\n",
)

ARRAY, MARKDOWN = '[\n{{"hands": "3 4"}},\n{},\n{{"hands": "5 6"}}]', "|hands|\n|3 4|\n{}\n|5 6|\n"


@pytest.mark.parametrize(
    ("form", "row", "cause"),
    [
        (CSV, "3? 4,0", "'?' is not a card"),
        (CSV, "333 33,0", "5 cards of rank 3"),
        (CSV, "3 4 5,0", "landlord must be given"),
        (CSV, "3 4,first", "turn must be a seat, counted from 0, not 'first'"),
        (CSV, "3 4,5E-01", "turn must be a seat"),
        (CSV, '"5,20 K",0', "20 could be a joker"),
        (PLAIN, "2、3KK 22", "could be cards or a level's number"),
        (ARRAY, '{"hands": 3 4}', "isn't JSON"),
        (ARRAY, '"3 4"', "isn't a JSON object"),
        (ARRAY, '["3", "4"]', "isn't a JSON object"),
        (ARRAY, '{"a": [' + "1," * 40_000 + "1]}", "more than 65,536 characters"),
        (MARKDOWN, "| 3 4 | 5 |", "it has 2 cells and the header 1"),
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
        (JSON, '{"hands": [{"a": 3}, 4]}', "must be one card"),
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
def test_a_bad_row_spoils_no_other(form, row, cause):
    puzzles, (error,), _ = read(form.format(row))
    assert [list(map(str, puzzle.position.hands)) for puzzle in puzzles] == [["3", "4"], ["5", "6"]]
    assert (error.line_number, cause in str(error), error.reason == "other") == (3, True, False), error


@pytest.mark.parametrize("indent", [None, 1])
def test_an_array_may_be_longer_than_a_line(indent):
    rows = [{"hands": ["3KK", "4A"], "name": f'"{number}]\\' * 20} for number in range(1500)]
    puzzles, errors, _ = read(json.dumps(rows, indent=indent))
    assert ([puzzle.input for puzzle in puzzles], errors) == (rows, [])


@pytest.mark.parametrize(
    "content",
    [
        '// mine\n[["3KK", "4A"],\n# next\n[[3], [4]]]',
        '{\n "hands": "3KK 4A"\n}\n{\n "hands": "3 4"\n}\n',
        '["3KK 4A", {"hands": "3 4"}]',
        '["3", "K", "K"] ["4", "A"]\n["3"] ["4"]',
        '{"hands": "3KK 4A"},\n{"hands": "3 4"}',
        '[{"hands": "3KK 4A"}]\n[{"hands": "3 4"}]',
        "|hand0|hand1|\n|-|-|\n|3KK|4A|\n\n## More\n\n|hand1|hand0|\n|-|-|\n|4|3|\n",
        "First:\n```\n3KK 4A\n```\nand then\n```text\n3 4\n```",
    ],
)
def test_two_rows(content):
    assert positions(content) == [ddz.Position("3KK", "4A"), ddz.Position("3", "4")]


@pytest.mark.parametrize("end", ["", ',{"hands": "3'])
def test_an_array_that_is_cut_short(end):
    puzzles, (error,), _ = read('[{"hands": "3 4"}' + end)
    assert (len(puzzles), error.reason) == (1, "json_cut_short")


def test_a_fence_in_a_cell_is_text():
    assert read('hands,note\n3 4,"a\n```\nb"\n').puzzles[0].input["note"] == "a\n```\nb"


def test_a_python_dictionary():
    assert positions("{'landlord': [3, 13, 13], 'landlord_down': [4, 14], 'landlord_up': [5], 'last': None}") == [
        ddz.Position("3KK", "4A", "5", landlord=0)
    ]


def test_each_header_of_joined_files_is_heeded():
    content = "hands,turn\n3 4,1\nturn,hands\n1,5 6\n\nMore;\n农民;地主\n7;8\n"
    assert positions(content) == [
        ddz.Position("3", "4", turn=1),
        ddz.Position("5", "6", turn=1),
        ddz.Position("7", "8", landlord=1),
    ]


@pytest.mark.parametrize("form", ["|hands|turn|\n|-|-|\n{}", "```\nhands|turn\n{}```\n"])
def test_a_page_may_be_longer_than_what_is_parsed_at_once(form):
    content = form.format("3 4|1\n" * 2500) + "\n5 6\n"
    assert positions(content) == [ddz.Position("3", "4", turn=1)] * 2500 + [ddz.Position("5", "6")]


def test_markdown_drops_no_cell():
    puzzles, (error,), _ = read("|hand0|hand1|\n|-|-|\n|3|4|5|\n\n[landlord]: 3KK\n[peasant]: 4A")
    assert (error.reason, [each.position for each in puzzles]) == ("too_many_cells", [ddz.Position("3KK", "4A")])
