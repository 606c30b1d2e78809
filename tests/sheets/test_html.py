import re
from html import escape

import pytest

import ddz

POSITION = ddz.Position("RAQQJJT999844", "B22AAT886633")


def cards(html):
    return ["".join(re.findall(r'href="#card-(.)"', row)) for row in re.findall(r'role="img".*?</svg>', html)]


def test_the_puzzles_are_drawn_and_the_answers_come_apart():
    reply = ddz.Position("3TTAA", "QK", last="JJ", rules="standard")
    page = ddz.sheets.html([POSITION, reply, ddz.Position("3", "4", last="5")])
    puzzles, answers = page.split('<section id="answers">')
    assert cards(puzzles) == ["RAQQJJT999844", "B22AAT886633", "AATT3", "KQ", "JJ", "3", "4", "5"]
    assert re.findall("rules: (\\w+)", puzzles) == ["house", "standard", "house"]
    assert cards(answers) == ["8", "AA"]
    for secret in "the obvious move loses: 44", "breaking a straight", "these win too: pass", "every move loses":
        assert (secret in puzzles, secret in answers) == (False, True)
    assert "#answers { break-before: page; }" in page


@pytest.mark.parametrize("turn", range(3))
@pytest.mark.parametrize(("back", "passes"), [(1, [False] * 3), (2, [False, False, True])])
def test_a_seat_that_has_passed_says_so(turn, back, passes):
    position = ddz.Position("3K", "4A", "5Q", landlord=0, turn=turn, last="6", last_by=(turn - back) % 3)
    rows = ddz.sheets.html([position]).partition("</main>")[0].split('<div class="seats">')[1:]
    assert [">passed<" in rows[(turn + step) % 3] for step in range(3)] == passes


def test_an_answer_lists_only_the_first_of_many_other_wins():
    page = ddz.sheets.html([ddz.Position("333456789TJQKA222BR", "44")])
    (listed,) = re.findall("these win too: ([^<]*)", page)
    assert (listed.count(", "), listed[-1]) == (12, "…")


def test_a_sheet_loads_nothing_else():
    page = ddz.sheets.html([POSITION])
    assert all(f'id="{target}"' in page for target in re.findall(r'href="#?([^"]*)"', page))
    assert not re.search(r"src=|url\(|<script|<link", page)


def test_users_text_stays_text():
    text = """</title><script>alert("&'{x}")</script>"""
    page = ddz.sheets.html([ddz.puzzles.Puzzle(POSITION, text + "\ud800")], title=text)
    assert "<script" not in page
    assert page.count(escape(text)) == 4
    assert page.encode().decode() == page


@pytest.mark.parametrize(("lang", "words"), [("zh", ["答案", "地主", "拆顺子"]), ("ru", ["Ответы", "землевладелец"])])
def test_languages(lang, words):
    page = ddz.sheets.html([POSITION], lang=lang)
    assert f'<html lang="{lang}">' in page
    assert [word for word in words if word in page] == words
