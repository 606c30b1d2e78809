"""What holds on every screen."""

import json
from pathlib import Path

import pytest

import ddz
from ddz._i18n import page as page_texts
from support import DATA, table
from support.browsing import AXE, lacking
from support.serving import HARD, PUZZLE, serving, wait_until

SMALL = "#/solve?v=1&hands=3KK-4A"
SLOW = f"#/solve?v=1&hands={'-'.join(HARD['hands'])}&rules=standard"


def test_axe_is_installed(browser):
    assert AXE.exists() or lacking("axe-core to check access: .ci/web")


def test_frozen_links_open(arrive):
    """Stored data: add a file for a new version, never change one."""
    person = arrive()
    for row in table("links-1.tsv"):
        person.visit(row["address"])
        person.sees(row["shows"])
    for address, why in (
        ("#/solve?v=2&hands=3-4", "later release"),
        ("#/solve?hands=3x-4", "damaged"),
        ("#/x", "damaged"),
    ):
        person.visit(address)
        person.sees(why, ".notice")


def test_frozen_storage_opens(arrive):
    frozen = (DATA / "browser-1.json").read_text(encoding="utf-8")
    person = arrive(stored=frozen, locale="ru")
    person.visit()
    person.sees("Best move: KK")
    person.press("Practice", "link")
    person.sees("Level 1, puzzle 3.*Solved2Unaided1", ".panel")
    person.press("Play", "link")
    person.sees(r"Points\+10Games3Wins2", ".figures")
    person.page.tap(".games a")
    person.sees("Your lead")
    assert person.page.get_attribute("html", "data-theme") == "dark"
    assert person.stored | {"places": {}} == json.loads(frozen) | {"places": {}}

    buttons = person.page.locator(".hand button").evaluate_all("all => all.map(it => it.getBoundingClientRect())")
    assert len(buttons) == 20
    assert all(box["width"] >= 28 and 0 <= box["left"] < box["right"] <= 360 and box["bottom"] < 600 for box in buttons)
    first, fifth = ((box["left"] + 10, box["top"] + 20) for box in (buttons[0], buttons[4]))
    person.page.mouse.move(*first)
    person.page.mouse.down()
    person.page.mouse.move(*fifth, steps=3)
    person.page.mouse.up()
    assert person.page.locator('.hand [aria-pressed="true"]').count() == 5


@pytest.mark.parametrize(
    ("stored", "is_kept"), [('{"version": 2, "games": 5}', True), ('{"games": 5, "rules": 1}', False)]
)
def test_storage_that_is_later_is_left_and_storage_that_is_damaged_is_mended(arrive, stored, is_kept):
    person = arrive(stored=stored)
    person.visit("#/play")
    person.sees("Deal")
    assert (person.stored == json.loads(stored)) == is_kept == ("can't keep" in person.text("main"))


def test_the_language_is_the_browsers_until_one_is_chosen(arrive):
    person = arrive(locale="zh-TW")
    person.visit(SMALL)
    person.sees("我方必胜")
    person.page.select_option("header select", "ru")
    person.sees("У вас выигрыш")
    person.page.reload()
    person.sees("3 карты", ".board")
    person.check_access()


def test_every_mark_has_a_literal():
    for module in Path(ddz.__file__).parent.rglob("*.js"):
        source = module.read_text(encoding="utf-8").replace("function t(", "").replace("function tn(", "")
        marks = sum(source.count(f"{before}{mark}(") for before in " ([{" for mark in ("t", "tn"))
        assert len(list(page_texts.marked(module))) == marks, module


def test_pasted_text_stays_text(arrive):
    person = arrive()
    person.visit()
    person.press("Paste")
    person.page.fill("textarea", '{"hands": ["<img src=x>", "4"]}')
    person.press("Read")
    person.sees("<img src=x>", "dialog .notice")
    person.check_access()
    person.page.fill("textarea", "地主：3 大王 小王\n农民：4")
    person.press("Read")
    person.press("Play for the best score", "switch")
    person.sees("Rocket · stake ×2")
    person.press("Share")
    assert person.page.input_value("dialog textarea") == person.page.url


def test_custom_rules_go_with_the_position(arrive):
    """Under `house` the jokers are no kickers together."""
    person = arrive()
    person.visit()
    person.press("Paste")
    row = {"hands": ["333444BR", "5"], "rules": "custom", "switches": {"joker_kickers": True, "quad_as_pairs": True}}
    person.page.fill("textarea", json.dumps(row))
    person.press("Read")
    person.sees("Rules: custom", ".panel")
    person.page.reload()
    person.page.wait_for_selector('.moves.win [data-move="333444+BR"]')
    person.press("Correct a hand")
    assert person.page.input_value("main select") == "custom"
    person.page.select_option("main select", "house")
    assert "switches" not in person.page.url


def test_a_step_brings_the_board_back_and_back_closes_a_dialog(arrive):
    person = arrive()
    person.visit(f"#/solve?v=1&hands={'-'.join(PUZZLE['hands'])}")
    person.press("Play 8")
    person.sees("Tap what they played")
    person.press("Share")
    person.page.go_back()
    person.page.wait_for_selector("dialog", state="detached")
    person.sees("Losing", ".moves")
    person.page.get_by_role("button", name="Correct a hand").scroll_into_view_if_needed()
    assert person.page.evaluate("scrollY") > 0
    person.press("Correct a hand")
    assert person.page.evaluate("scrollY") == 0


def test_a_long_solve_shows_progress_and_can_be_cancelled(arrive, client):
    person = arrive()
    person.visit(SLOW)
    person.sees("positions: ")
    person.press("Cancel")
    person.sees("cancelled")
    wait_until(lambda: client.searches.running == 0)
    person.press("Try again")
    person.sees("positions: ")
    person.press("Advise", "link")
    wait_until(lambda: client.searches.running == 0)


def test_a_longer_search_is_offered_until_it_has_had_all_the_time(arrive, monkeypatch):
    monkeypatch.setattr("ddz.web.limits.DEFAULT_SECONDS", 0.01)
    with serving(time_limit=0.05) as client:
        person = arrive(url=client.url)
        person.visit(SLOW)
        person.sees("Not solved in time.*Search longer")
        with person.page.expect_response("**/api/hint") as asked:
            person.press("Search longer")
        assert asked.value.request.post_data_json["time_limit"] == 0.05
        person.sees("Not solved in time")
        assert "Search longer" not in person.text("main")


def test_the_page_outlasts_its_server(arrive):
    with serving() as first:
        person = arrive(url=first.url)
        person.visit(SMALL)
        person.sees("Losing", ".moves")
    person.press("Play K K")
    person.sees("The server isn't answering", "[role=alert]")
    assert person.page.url.endswith("moves=KK")
    assert person.page.locator(".board .card").count() == 5
    with serving(first.port):
        person.sees("Tap what they played")
        assert person.page.locator(".lost").count() == 0
