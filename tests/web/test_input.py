"""What is entered is never lost, however late the answers come, and however it is corrected."""

import pytest

import ddz
from support.browsing import saved_game, storage_with
from support.serving import wait_until

HAND = "3345667899TJQKA2R"
ADVISE = f"#/advise?v=1&hand={HAND}&rules=standard"
PUZZLE = "#/practice?v=1&puzzle=1-1&hands=3KK-4A&rules=standard"


@pytest.fixture
def person(arrive):
    return arrive(stored=storage_with(saved_game(ddz.Game(seed=7, landlord=0, rules="standard"))))


def enter(person, *moves):
    """Other players' moves in Advise."""
    for move in moves:
        if move == "pass":
            person.press("Pass")
        else:
            person.take(move)
            person.go_on()


@pytest.mark.parametrize("moves", [("9", "pass"), ("5", "5"), ("pass", "pass")])
def test_advise_takes_moves_before_the_last_is_answered(person, moves):
    person.visit(f"{ADVISE}&landlord=0&kitty=44B&moves=3")
    person.sees("the player after you")
    person.hold()
    enter(person, *moves)
    person.sees("Checking", ".checking")
    assert person.moves == "-".join(("3", *moves))
    person.press("Undo")
    assert person.moves == f"3-{moves[0]}"
    person.press("Redo")
    person.heal()
    person.sees("Move 3: " if moves == ("5", "5") else "Best move")
    assert person.moves == "-".join(("3", *moves))


def test_bids_and_cards_are_entered_before_any_answer_has_come(person):
    person.visit("#/advise")
    person.hold()
    person.take(HAND)
    person.go_on()
    for name in "Pass", "Bid 1", "Pass":
        person.press(name)
    person.heal()
    person.sees("The move of the player after you")
    assert person.moves == "pass-bid 1-pass"


def test_a_refusal_marks_its_move_and_keeps_what_follows(person):
    person.visit(f"{ADVISE}&landlord=1")
    person.hold()
    enter(person, "56", "pass")
    person.play("99")
    person.heal()
    person.sees("Move 1: ")
    assert person.text(".history button:has(.refused)") == "56✕"
    person.press("Correct it")
    person.press("Put the last card back")
    enter(person, "5")
    person.sees("the player after you")
    assert person.moves == "55-pass-99"


def test_a_forgotten_move_is_added_and_a_surplus_one_removed(person):
    person.visit(f"{ADVISE}&landlord=1&moves=4-R-pass")
    person.sees("Move 2: ")
    person.press("Add a move before it")
    enter(person, "pass")
    person.sees("the player before you")
    assert person.moves == "4-pass-R-pass"
    person.press("Remove move 4")
    assert person.moves == "4-pass-R"


def test_another_move_after_going_back_keeps_the_later_ones(person):
    person.visit(f"{ADVISE}&landlord=1&moves=4-5-6")
    for _ in range(3):
        person.press("Undo")
    enter(person, "3")
    person.press("Redo")
    person.press("Redo")
    person.sees("the player after you")
    assert person.moves == "3-5-6"


def test_solve_takes_the_reply_at_once(person):
    person.visit("#/solve?v=1&hands=448999TJJQQAR-336688TAA22B")
    person.sees("Best move: 8")
    person.hold()
    person.play("8")
    person.play("T")
    person.heal()
    person.sees("Best move")
    assert person.moves == "8-T"


def test_a_move_against_the_bots_outlasts_a_hint_another_screen_and_a_reload(person):
    person.visit("#/play?game=1")
    person.sees("Your lead")
    person.hold()
    person.play("4")
    person.page.keyboard.press("H")
    assert person.page.locator(".hand button").count() == 19
    assert person.games[0]["entered"] == {"move": "4"}
    person.press("Advise", "link")
    person.reload()
    person.heal()
    wait_until(lambda: "entered" not in person.games[0])
    assert str(ddz.Game.from_json(person.games[0]["record"]).moves[0]) == "4"
    assert "#/advise" in person.page.url


def test_a_late_deal_pulls_nobody_back(person):
    person.visit("#/play")
    person.hold()
    person.add("game/deal", seed=3)
    person.press("Deal")
    person.sees("Dealing")
    assert person.page.get_by_role("button", name="Deal", exact=True).is_disabled()
    person.press("Solve", "link")
    person.heal()
    wait_until(lambda: len(person.games) == 2)
    assert "#/solve" in person.page.url


def test_a_puzzle_is_recorded_after_it_is_left(person):
    person.visit(f"{PUZZLE}&moves=KK-pass")
    person.sees("Right!")
    person.hold("puzzle/attempt")
    person.play("3")
    person.press("Skip")
    person.sees("puzzle 2", ".panel")
    person.heal()
    person.sees("Solved1Unaided1", ".figures")
    assert person.fields["puzzle"] == "1-2"


def test_a_refused_hint_says_so_and_does_not_count(person):
    person.visit(PUZZLE)
    person.answer("hint", 429, reason="server_busy", message="the server is busy")
    person.press("Hint")
    person.sees("The server is busy")
    assert "puzzle/1-1" not in person.stored
    person.answer("hint")
    person.press("Try again")
    person.sees("Hint: .*Pair")
    assert person.stored["puzzle/1-1"]["mark"] == "tried"


def test_a_call_that_hangs_is_shown_and_made_again(person):
    person.page.clock.install()
    person.visit("#/solve?v=1&hands=3KK-4A")
    person.sees("Best move")
    person.hold()
    person.go_on()
    person.sees("Checking", ".checking")
    person.page.clock.fast_forward(10_000)
    person.sees("isn't answering", ".lost")
    person.heal()
    person.sees("Tap what they played")


def test_a_double_tap_acts_once(person):
    person.visit("#/solve?v=1&hands=3KK-4A")
    again = person.begin_double_tap("Play K K")
    person.sees("Tap what they played")
    again()
    assert person.moves == "KK"

    person.visit(f"{ADVISE}&landlord=2")
    person.take("44")
    again = person.begin_double_tap("Play 4 4")
    person.sees("Best move")
    again()
    assert person.moves == "44"

    person.visit(f"{PUZZLE}&moves=KK-pass")
    person.page.tap(".hand button")
    again = person.begin_double_tap("Play 3")
    person.sees("Solved!")
    again()
    assert person.fields["puzzle"] == "1-1"

    person.visit("#/play")
    person.add("game/deal", seed=3)
    again = person.begin_double_tap("Deal")
    person.sees("Do you")
    dealt = person.games
    again()
    assert person.games == dealt


def test_a_double_tap_on_the_deck_is_a_pair(person):
    person.visit("#/solve")
    person.begin_double_tap("5, 4 left")()
    assert person.fields["hands"] == "55-"


def paste(person, text):
    person.press("Paste")
    assert person.page.input_value("textarea") == ""
    person.page.fill("textarea", text)
    person.press("Read")
    person.page.wait_for_selector("dialog", state="detached")


def test_paste_keeps_the_seats_the_play_to_beat_and_the_moves(person):
    standing = {"landlord": "1", "turn": "1", "last": "3", "last_by": "0"}
    person.visit("#/solve?v=1&hands=5KK-4A&landlord=1&turn=1&last=3&last_by=0&moves=A-pass-4&edit=0")
    paste(person, "6KK 4A")
    person.sees("You have lost")
    assert person.fields.items() >= (standing | {"hands": "6KK-4A", "moves": "A-pass-4"}).items()

    person.press("Correct a hand")
    paste(person, "6KK 5A")
    person.sees("1 move no longer fits, and was taken back. 4", ".notice")
    assert person.fields.items() >= (standing | {"moves": "A-pass", "next": "4"}).items()


def test_players_3_2_3_loses_nothing(person):
    person.visit("#/solve?v=1&hands=3KK-4A-57&landlord=2&turn=2&rules=standard&moves=5-K&edit=0")
    before = person.fields
    person.press("2", "radio")
    assert person.fields["hands"] == "3KK-4A"
    person.reload()
    person.press("3", "radio")
    assert person.fields == before


def test_naming_the_landlord_keeps_the_plays_and_puts_the_bids_aside(person):
    moves = "pass-bid 2-pass-pass-double-pass-4-pass"
    person.visit(f"{ADVISE}&doubling=1&moves={moves}")
    person.sees("Best move")
    person.press("Hand and kitty")
    person.press("After you", "radio")
    person.go_on()
    person.sees("Best move")
    assert person.moves == "pass-double-pass-4-pass"
    person.press("Hand and kitty")
    person.press("Not yet", "radio")
    assert person.moves == moves


def test_a_bid_takes_its_kitty_with_it_and_brings_it_back(person):
    person.visit(f"{ADVISE}&kitty=44B&moves=bid 3-33")
    person.sees("the player after you")
    person.press("Undo")
    assert person.fields["kitty"] == "44B"
    person.press("Undo")
    assert "kitty" not in person.fields
    person.press("Redo")
    person.press("Redo")
    assert (person.fields["kitty"], person.moves) == ("44B", "bid 3-33")
    for name in "Undo", "Undo", "Bid 3":
        person.press(name)
    person.sees("Tap the kitty")
