"""Nobody gets an answer that depends on rules that they were never shown."""

import json

import pytest

import ddz
from support.browsing import saved_game, storage_with

ONLY_HOUSE = "333444555+67"
HAND = "3345667899TJQKA2R"


def test_every_screen_starts_with_standard_and_says_so_above_the_board(arrive):
    person = arrive()
    for screen in "solve", "practice", "advise", "play":
        person.visit(f"#/{screen}")
        person.sees("^Rules: standard$", ".rules")
        assert person.page.locator(".rules").bounding_box()["y"] < 120
    person.add("game/deal", seed=3)
    person.press("Deal")
    person.page.wait_for_selector(".hand")
    person.sees("^Rules: standard$", ".rules")
    assert ddz.Game.from_json(person.games[0]["record"]).rules == ddz.Rules.named("standard")


def test_a_link_without_rules_means_what_it_did_and_a_stored_choice_counts(arrive):
    person = arrive()
    for address in "#/solve?v=1&hands=55566677-2222B", f"#/advise?v=1&hand={HAND}":
        person.visit(address)
        person.sees("Rules: house", ".rules")
    person = arrive(stored=storage_with(rules={"rules": "pagat", "ban": ["bomb"]}))
    for address in "#/solve", "#/play", "#/advise", f"#/advise?v=1&hand={HAND}":
        person.visit(address)
        person.sees("Rules: pagat · Banned: Bomb", ".rules")


def test_solve_switches_and_keeps_the_moves(arrive):
    person = arrive()
    person.visit("#/solve?v=1&hands=333444555678K-9TJ&rules=standard&moves=K-pass")
    person.play(ONLY_HOUSE)
    person.press("Use house")
    person.sees("Tap what they played")
    assert (person.fields["rules"], person.moves) == ("house", "K-pass-33344455567")

    person.press("Use standard")
    person.sees("Rules: standard", ".rules")
    person.sees("Move 3.*Use house")
    assert person.moves == "K-pass-33344455567"


def test_advise_switches_and_the_game_goes_on(arrive):
    person = arrive()
    person.visit("#/advise?v=1&hand=3334448899TTJJQQK&landlord=1&rules=house&moves=A-pass-pass")
    person.hold()
    person.take("5556667772B")
    person.press("Put the last card back")
    person.take("22")
    person.go_on()
    person.press("Pass")
    person.heal()
    person.press("Use standard")
    person.sees("Best move")
    assert person.moves == "A-pass-pass-555666777222-pass"
    assert person.stored["setting/rules"] == "standard"


@pytest.mark.parametrize(
    ("rules", "other", "move"), [("house", "standard", "333444555+678"), ("standard", "house", ONLY_HOUSE)]
)
def test_a_game_against_the_bots_switches(arrive, rules, other, move):
    hands = ["333444555678TJQKA", "345666777888999TT", "TJJJQQQKKKAAA2222"]
    game = ddz.Game(hands=hands, landlord=0, rules=rules)
    person = arrive(stored=storage_with(saved_game(game)))
    person.visit("#/play?game=1")
    person.sees("Your lead")
    person.play(move)
    person.press(f"Use {other}")
    person.sees(f"Rules: {other}", ".rules")
    assert json.loads(person.games[0]["record"])["moves"][0] == move


def test_a_puzzle_switches(arrive):
    person = arrive()
    person.visit("#/practice?v=1&puzzle=1-1&hands=33344455567-2222&rules=standard")
    person.play(ONLY_HOUSE)
    person.press("Use house")
    person.sees("Solved!")
