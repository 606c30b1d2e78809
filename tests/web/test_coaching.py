"""From a review to practice, advice from a table alone, and a file of many games."""

import json
from datetime import datetime

import ddz
from service.test_entry import blundered
from support import DATA
from support.browsing import saved_game, storage_with
from support.serving import wait_until


def as_seat_1(game):
    saved = saved_game(game)
    return saved | {"record": saved["record"].replace('"seat": 0', '"seat": 1')}


def schedules(person):
    kept = [value for key, value in person.stored.items() if key.startswith("exercise/")]
    return [json.loads(each["exercise"])["schedule"] for each in kept]


def test_a_review_leads_with_a_summary_and_a_failed_mistake_comes_back(arrive):
    person = arrive(stored=storage_with(as_seat_1(blundered())))
    person.page.clock.set_system_time(datetime(2030, 5, 1, 12))
    person.visit("#/review?v=1&game=1")
    person.sees(r"You have lost: .1.*8\. You: 3 an error.*Better: 3456789.*Accuracy", ".summary")
    assert not person.page.locator("details .mistakes").is_visible()
    forced = [each for each in ddz.review(blundered(), explain=False).moves if each.is_forced and each.move == ddz.PASS]
    assert person.page.locator(".history button").count() == len(blundered().moves) - len(forced) < 16
    person.check_access()

    person.press("Practise: 1")
    person.sees("Find a better move In the game: 3")
    person.check_access()
    person.hold("exercise/attempt")
    person.play("3")
    person.press("Solve", "link")
    person.reload()  # the answer is judged wherever the person is
    person.heal()
    wait_until(lambda: schedules(person)[0]["due"] == "2030-05-02")
    person.press("Practice", "link")
    person.sees("3: an error")
    person.press("Try again")
    person.play("3456789")
    person.sees("Right!")
    person.press("Done")
    person.sees("Due now0For later1.*May 2.*Ideas that you miss.*missed 1 of 1", "main")
    person.check_access()
    person.page.clock.set_system_time(datetime(2030, 5, 2, 12))
    person.reload()
    person.press("Practise: 1")
    person.play("3456789")
    wait_until(lambda: schedules(person)[0]["due"] == "2030-05-05")


def test_advice_from_the_table_alone(arrive):
    person = arrive()
    person.visit("#/advise")
    person.press("In mid-game", "link")
    person.take("4666TTKKK2")
    person.press("Next")
    person.take("5553")
    person.press("Next")
    person.take("3" + "44" + "6" + "7777" + "888" + "99" + "TT" + "JJ" + "QQ" + "K" + "AA" + "2")
    person.take("BB")  # down to none, and full again
    person.check_access()
    person.press("Next")
    person.press("Before you", "radio")
    for name, size in ("Cards: Before you", "9"), ("Cards: After you", "7"):
        person.page.get_by_label(name).select_option(size)
    person.sees("The counter has 17, but these two hands have 16")
    person.page.get_by_label("Cards: After you").select_option("8")
    person.check_access()
    person.hold()
    person.press("Get advice")
    person.play("6664")
    person.press("Pass")
    person.take("99")
    assert person.page.get_by_role("button", name="9, 0 left").count() == 1
    person.heal()
    person.press("Undo")
    person.press("Undo")
    person.sees("Best move")
    assert person.calls("advise")[-1]["body"]["table"] == {
        "unseen": "3345899JJQQAA22BR",
        "hand_sizes": [10, 8, 9],
        "last": "5553",
        "last_by": 2,
    }
    assert (person.fields["v"], person.fields["next"]) == ("2", "4666-pass")


def test_the_frozen_export_of_version_2_opens(arrive):
    person = arrive()
    person.visit("#/play")
    person.press("Import")
    person.page.set_input_files("input[name=backup]", DATA / "page-export-2.json")
    person.sees("Imported", "dialog")
    person.press("Close")
    person.sees("No shuffle", ".rules")
    person.sees("Shown hands After you · .5", "summary")
    person.press("match.jsonl 3 games", "link")
    person.sees("Reviewed: 2 of 3")
    person.sees("<b>Ann</b>Games2Wins1Points\\+1", ".players")
    person.check_access()
    person.press("1. <b>Ann</b>, Bo, Cy", "link")
    person.sees(r"<b>Ann</b>: a win, \+2", ".summary")
    person.visit("#/practice?v=2&plan=1")
    person.sees("Ideas that you miss.*Keep combinations whole.*", "main")
    assert "Can't be read" not in person.text("main")
