"""What holds on every screen."""

import json
import re

import ddz
from support import table
from support.browsing import AXE, lacking, saved_game, storage_with
from support.serving import PUZZLE, wait_until

SMALL = "#/solve?v=1&hands=3KK-4A"


def test_axe_is_installed(browser):
    assert AXE.exists() or lacking("axe-core to check access: .ci/web")


def test_frozen_links_open(arrive):
    """Stored data: add a file for a new version, never change one."""
    person = arrive()
    for row in (*table("links-1.tsv"), *table("links-1b.tsv"), *table("links-2.tsv")):
        person.visit(row["address"])
        person.sees(row["shows"])
    for address, why in (
        ("#/solve?v=3&hands=3-4", "later release"),
        ("#/solve?hands=3x-4", "damaged"),
        ("#/x", "damaged"),
    ):
        person.visit(address)
        person.sees(why, ".notice")


def test_cards_are_wide_enough_for_a_thumb_and_a_swipe_raises_them(arrive):
    person = arrive(stored=storage_with(saved_game(ddz.Game(seed=7, landlord=0))))
    person.visit("#/play?game=1")
    person.sees("Your lead")
    buttons = person.page.locator(".hand button").evaluate_all("all => all.map(it => it.getBoundingClientRect())")
    assert len(buttons) == 20
    assert all(box["width"] >= 28 and 0 <= box["left"] < box["right"] <= 360 and box["bottom"] < 600 for box in buttons)
    first, fifth = ((box["left"] + 10, box["top"] + 20) for box in (buttons[0], buttons[4]))
    person.page.mouse.move(*first)
    person.page.mouse.down()
    person.page.mouse.move(*fifth, steps=3)
    person.page.mouse.up()
    assert person.page.locator('.hand [aria-pressed="true"]').count() == 5


def test_the_language_is_the_browsers_until_one_is_chosen(arrive):
    person = arrive(locale="zh-TW")
    person.visit(SMALL)
    person.sees("我方必胜")
    person.page.select_option("header select", "ru")
    person.sees("У вас выигрыш")
    person.reload()
    person.sees("3 карты", ".board")
    person.check_access()


def test_a_change_of_language_restarts_no_search(arrive):
    person = arrive()
    person.visit(f"#/solve?v=1&hands={'-'.join(PUZZLE['hands'])}")
    person.press("Q Q loses")
    person.sees("Refutation", ".why")
    english, calls = person.text(".why .explanation > p:nth-of-type(2)"), person.page.evaluate("network.calls.length")
    person.page.select_option("header select", "ru")
    person.sees("Опровержение", ".why")
    assert re.search("[a-z]", english)
    assert not re.search("[a-z]", person.text(".why"))
    assert person.page.evaluate("network.calls.length") == calls


def test_texts_name_the_players_and_the_ten_as_the_board_does(arrive):
    person = arrive()
    person.visit("#/solve?v=1&hands=3TT-4A-5&moves=TT-A")
    person.sees("Move 2.*A.*1010", ".notice")
    assert "T" not in person.text(".notice p")
    person.visit("#/advise?v=1&hand=3345667899TJQKA2R&landlord=1&rules=standard&moves=TTTT")
    person.sees("After you.*10101010", ".notice")
    assert "seat 1" not in person.text(".notice p")
    person.visit("#/solve?v=1&hands=3KK-4A-T")
    person.press("3 loses")
    person.sees(r"peasant \((after|before) you\)", ".why")


def test_a_review_says_what_it_did_not_judge(arrive):
    game, bot = ddz.Game(seed=1, landlord=0), ddz.bots.make("greedy")
    while not game.is_over:
        game.step(bot.act(game.view(game.turn)))
    person = arrive(stored=storage_with(saved_game(game)))
    person.visit("#/play")
    person.add("review", time_limit=0)
    person.visit("#/review?game=1&at=1")
    person.sees("Not proved.*not judged")
    unjudged = person.calls("review")[-1]["reply"]["json"]["unjudged"]
    person.sees(f"{len(unjudged)} moves were not judged", ".notice")
    assert person.page.locator(".history .unjudged").count() == len(unjudged) > 0
    assert "No move" not in person.text("main")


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
    person.sees("Rules: custom", ".rules")
    person.reload()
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


def test_a_long_solve_shows_progress_and_can_be_cancelled(arrive):
    person = arrive()
    person.visit()
    person.hold("hint")
    person.visit(SMALL)
    for leave in lambda: person.press("Cancel"), lambda: person.press("Advise", "link"):
        wait_until(lambda: person.page.evaluate("network.held.length") == 1)
        person.page.evaluate(
            "network.held[0].call.onProgress({seconds: 3.5, nodes: 2e6, moves_done: 0, moves_total: 0})"
        )
        person.sees("3 s · positions: 2M")
        leave()
        assert person.page.evaluate("network.held.length") == 0
        if "#/solve" in person.page.url:
            person.sees("cancelled")
            person.press("Try again")


def test_cards_are_tapped_while_the_engine_loads(arrive):
    person = arrive()
    person.visit()
    person.hold()
    person.reload()
    person.page.evaluate("network.held[0].call.onProgress({moves_done: 1, moves_total: 4, is_loading: true})")
    person.sees("Loading the engine", ".engine")
    person.take("3KK")
    person.go_on()
    person.take("4A")
    person.check_access()
    person.go_on()
    person.play("KK")
    person.heal()
    person.sees("Tap what they played")
    assert person.page.locator(".engine").count() == 0


def test_a_longer_search_is_offered_until_it_has_had_all_the_time(arrive):
    person = arrive()
    person.visit()
    person.answer("hint", outcome="unknown", best=None, doublings=None, chance=0.7, likely_move="KK")
    person.visit(SMALL)
    person.sees("Not proved: about 70% to win Likely best: KK")
    person.sees("Not solved in time.*Search longer", ".notice")
    person.press("Search longer")
    assert person.calls("hint")[-1]["body"]["time_limit"] == person.calls("limits")[0]["reply"]["json"]["time_limit"]
    person.sees("Not solved in time", ".notice")
    assert "Search longer" not in person.text("main")
    person.go_on()
    person.sees("about 30% to win Tap what they played")
    assert person.moves == "KK"


def test_an_estimate_shows_while_the_proof_goes_on_and_outlasts_cancel(arrive):
    person = arrive()
    person.visit()
    person.hold("hint")
    person.visit(SMALL)
    wait_until(lambda: person.page.evaluate("network.held.length") == 1)
    person.page.evaluate("network.held[0].call.onProgress({seconds: 1, nodes: 9, chance: 0.999, likely_move: '3'})")
    person.sees("Not proved: about 99% to win Likely best: 3")
    person.press("Cancel")
    person.sees("cancelled", ".notice")
    person.press("Play 3")
    assert person.moves == "3"
