"""Each screen's main job: by touch on a phone, and by the keyboard on a desktop."""

import ddz
from support import DATA
from support.serving import PUZZLE, WRITTEN, wait_until


def test_solve(person):
    ours, theirs = PUZZLE["hands"]
    person.visit()
    person.take(ours)
    person.go_on()
    person.take(theirs)
    assert person.page.get_by_role("button", name="8, 1 left").count() == 1
    person.check_access()
    person.go_on()
    person.sees("You can force a win.*Best move: 8")
    person.sees("Losing", ".moves")
    solved = ddz.analyze(ddz.Position(ours, theirs, rules="standard"))
    for outcome in "win", "loss":
        chips = person.page.locator(f".moves.{outcome} .chip").evaluate_all("all => all.map(it => it.dataset.move)")
        assert chips == [str(move) for move, solution in solved.items() if solution.outcome == outcome]

    person.press("Q Q loses")
    person.sees("Why QQ loses.*Refutation", ".why")
    person.sees("QQ loses Best move: 8")
    person.check_access()
    person.press("Play Q Q")
    person.sees("QQ threw the win away", ".why")
    person.press("Take it back")
    person.press("Play 8")
    person.sees("Tap what they played")
    person.play("T")
    person.sees("Best move")

    person.reload()
    person.sees("Best move")
    person.press("Correct a hand")
    person.press("Opponent Peasant 12 cards Black joker 2 2 A A 10 8 8 6 6 3 3")
    person.page.get_by_role("button", name="Put back 10").dispatch_event("click")
    person.press("Solve it")
    person.sees("1 move no longer fits", ".notice")
    assert (person.moves, person.fields["next"]) == ("8", "T")


def test_practice(person):
    person.visit("#/practice")
    person.sees("Find the win")
    fields = person.fields
    start = ddz.Position(*fields["hands"].split("-"), landlord=int(fields["landlord"]), rules=fields["rules"])
    person.play(str(next(move for move, each in ddz.analyze(start).items() if each.outcome == "loss")))
    person.page.wait_for_selector(".why .history")
    assert "wins instead" not in person.text(".why")
    person.check_access()
    person.press("Try again")
    while "Solved!" not in person.text(".dock"):
        person.press("Hint")
        person.sees("Hint")
        person.press("Hint")
        person.page.locator(".dock .primary").press("Enter")
        person.sees("Right!|Solved!")
    person.press("Next puzzle")
    person.sees("puzzle 2", ".panel")
    person.reload()
    person.sees("Solved1Unaided0", ".figures")
    person.press("Daily", "link")
    person.sees("The puzzle of", ".panel")


def test_a_game_and_its_review(person, tmp_path):
    person.visit("#/play")
    person.press("1", "radio")
    if not person.is_on_phone:
        person.press("Call and rob", "radio")
        person.press("Doubling", "switch")
    person.check_access()
    person.add("game/deal", seed=3)
    person.press("Deal")
    person.sees("Do you")
    bot, has_checked = ddz.bots.make("greedy"), False
    while not (game := ddz.Game.from_json(record := person.games[0]["record"])).is_over:
        shown = person.page.locator(".board use").evaluate_all("all => all.map(it => it.href.baseVal.slice(6))")
        assert ddz.Hand("".join(shown[-len(game.hands[0]) :])) == game.hands[0]
        assert person.page.locator(".remaining").count() == 0
        if game.phase != "playing":
            person.page.locator(".dock .button").last.press("Enter")
        elif not has_checked:
            person.reload()
            person.press("Hint")
            person.sees("Hint:")
            person.check_access()
            person.page.locator(".dock .primary").press("Enter")
            has_checked = True
        else:
            person.play(str(bot.act(game.view(0))))
        wait_until(lambda: person.games[0]["record"] != record)
    assert game.rules.doubling != person.is_on_phone
    person.sees(f"You have (won|lost): .{abs(game.scores[0])}")
    person.sees(f"Points.{abs(game.scores[0])}Games1Wins{int(game.scores[0] > 0)}", ".figures")
    with person.page.expect_download() as saving:
        person.press("Save")
    saving.value.save_as(tmp_path / "game.json")
    assert ddz.Game.from_json((tmp_path / "game.json").read_bytes()) == game

    person.add("review", time_limit=1)
    person.press("Review the game")
    person.press("Next move")
    person.sees(r"1\. ")
    assert person.page.locator(".graph rect").count() == len(game.moves) + 1


def test_a_written_game_is_reviewed(person):
    person.visit("#/play")
    file = {"name": "game.txt", "mimeType": "text/plain", "buffer": WRITTEN.encode("gb18030")}
    person.page.set_input_files("input[name=game]", file)
    person.press("Next mistake")
    person.sees("a blunder.*Run out.*Better: ", ".mistakes")
    person.press("New game")
    person.page.set_input_files("input[name=game]", DATA.parents[1] / "docs/game.json")
    person.press("Next mistake")
    person.sees("Refutation", ".mistakes")
    person.check_access()
    person.press("Analyse")
    person.sees("force a win|lose to best play")


def test_pass_keeps_the_focus_when_the_engine_has_checked_a_move(arrive):
    person = arrive("desktop")
    person.visit("#/advise?v=1&hand=3345667899TJQKA2R&landlord=0&kitty=44B&moves=33")
    person.take("55")
    person.hold("view")
    person.go_on()
    person.sees("Checking")
    person.page.get_by_role("button", name="Pass", exact=True).focus()
    person.heal()
    person.sees("Pass", ".dock .primary")
    person.go_on()
    assert person.moves == "33-55-pass"


def test_advise(person):
    person.visit("#/advise")
    person.take("3345667899TJQKA2R")
    person.check_access()
    person.go_on()
    person.sees("Chance to win")
    person.press("Bid 1")
    person.sees("The bid of the player after you")
    person.press("Undo")
    person.sees("Chance to win")
    person.press("Bid 3")
    person.sees("Tap the kitty")
    person.take("44B")
    person.go_on()
    person.sees("Best move")
    person.play("33")
    person.sees("the player after you")
    person.take("56")
    person.go_on()
    person.sees("Move 3: ")
    person.check_access()
    person.press("Correct it")
    person.press("Put the last card back")
    person.take("5")
    person.go_on()
    person.sees("the player before you")
    person.press("Pass")
    person.sees("Best move")
    person.check_access()
    best = person.calls("advise")[-1]["reply"]["json"]["moves"][0]
    assert f"{best['chance']:.0%}" in person.text(".advised")
    person.press("Undo")
    person.sees("the player before you")
