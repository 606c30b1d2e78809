"""What the browser keeps. The frozen samples are stored data: add a file for a new version, never change one."""

import json

import pytest

import ddz
from support import DATA
from support.browsing import saved_game, storage_with
from support.serving import wait_until

FILL_UP = "() => { IDBObjectStore.prototype.put = function () { this.transaction.abort(); }; }"
DEAFEN = "() => { BroadcastChannel.prototype.postMessage = () => {}; }"


def frozen(name):
    return (DATA / name).read_text(encoding="utf-8")


def new_game(number=1):
    return saved_game(ddz.Game(seed=7, landlord=0, rules="standard"), number=number)


def nearly_won():
    """A bomb is played and the landlord and one peasant have doubled. The person's last card makes a spring."""
    hands = ["33334445556667778", "456788899TTJJQQKK", "99TTJJQQKKAAAA222"]
    game = ddz.Game(hands=hands, landlord=0, bid=3, rules=ddz.Rules.named("standard").replace(doubling=True))
    for move in "double", "pass", "double":
        game.step(move)
    for move in "3333", "444555666777", "BR", "2":
        for each in move, "pass", "pass":
            game.step(each)
    return game


def first_moves(person):
    return [[str(move) for move in ddz.Game.from_json(game["record"]).moves[:1]] for game in person.games]


def check_the_sample(person):
    person.visit("#/practice")
    person.sees("Level 1, puzzle 3.*Solved2Unaided1", ".panel")
    person.press("Solve", "link")
    person.sees("Best move: KK")
    person.press("Play", "link")
    person.sees(r"Points\+10Games3Wins2", ".figures")
    person.sees("Rules: standard · Banned: Triple with a pair", ".rules")
    for name in "2", "Call and rob":
        assert person.page.get_by_role("radio", name=name, exact=True).is_checked()
    person.page.locator(".games a").last.tap()
    person.sees("Your lead")
    assert person.page.get_attribute("html", "data-theme") == "dark"


def import_text(person, text):
    person.press("Import")
    person.page.fill("textarea", text)
    person.press("Read")


def test_version_1_opens_and_is_left_as_it_is(arrive):
    person = arrive(stored=frozen("browser-1.json"), locale="ru")
    check_the_sample(person)
    assert person.page.evaluate("localStorage.ddz") == frozen("browser-1.json")


def test_version_2_opens_and_what_was_entered_is_checked(arrive):
    person = arrive(locale="ru")
    person.has_database(**json.loads(frozen("browser-2.json")))
    check_the_sample(person)
    wait_until(lambda: first_moves(person) == [["4"], []] and "puzzle/2-1" in person.stored)
    assert person.stored["puzzle/2-1"]["mark"] == "solved"


def test_the_frozen_export_opens(arrive):
    person = arrive()
    person.visit("#/play")
    person.press("Import")
    person.page.set_input_files("input[name=backup]", DATA / "page-export-1.json")
    person.sees("2 new games", "dialog")
    person.press("Close")
    check_the_sample(person)


def test_an_export_is_added_to_another_browser_once(arrive, tmp_path):
    one = arrive(stored=frozen("browser-1.json"))
    one.visit("#/play")
    one.press("Export")
    text = one.page.input_value("textarea")
    with one.page.expect_download() as saving:
        one.press("Save as a file")
    saving.value.save_as(tmp_path / "export.json")
    assert (tmp_path / "export.json").read_text(encoding="utf-8") == text + "\n"

    series = {"games": 1, "wins": 0, "points": -4}
    same_id = new_game(1798200000000) | {"record": saved_game(ddz.Game(seed=8, landlord=0))["record"]}
    other = arrive(stored=storage_with(same_id, same_id | {"id": 5}, series=series, puzzles={"1-3": "solved"}))
    other.visit("#/play")
    for count in 1, 0:
        import_text(other, text)
        other.sees(f"with {count} new game", "dialog")
        other.press("Close")
    assert len(other.games) == 3
    assert other.stored["puzzle/1-3"]["mark"] == "solved"
    other.sees(r"Points\+6Games4Wins2", ".figures")


def test_a_bad_export_changes_nothing(arrive):
    person = arrive()
    person.visit("#/play")
    sound = json.loads(frozen("page-export-1.json"))
    for text, why in (
        (json.dumps(sound)[:-9], "only a part"),
        (json.dumps(sound | {"version": 3}), "later release"),
        (json.dumps(sound | {"entries": sound["entries"] | {"game/5": {"id": 5}}}), "damaged at game/5"),
    ):
        import_text(person, text)
        person.sees(why, "dialog .notice")
        person.press("Close")
    assert person.stored == {}


def test_later_storage_is_left_and_damaged_storage_is_passed_over(arrive):
    person = arrive()
    person.has_database(3, {"game/1": 5})
    person.visit("#/play")
    person.add("game/deal", seed=3)
    person.press("Deal")
    person.sees("Do you")
    person.sees("can't keep", ".notice")
    assert person.stored == {"game/1": 5}

    person = arrive(stored='{"games": 5, "rules": 1, "puzzles": {"1-1": "solved", "1-2": 7}}')
    person.has_database(2, {"game/1": 5, "setting/ban": "x", "result/x": None})
    person.visit("#/play")
    assert person.stored["puzzle/1-1"]["mark"] == "solved"
    assert person.page.locator(".notice").count() == 0


def test_every_game_is_kept_reached_and_deleted(arrive):
    person = arrive(stored=storage_with(*(new_game(number) for number in range(200, 0, -1))))
    person.page.add_init_script("navigator.storage.persist = async () => { window.wasAskedToPersist = true; }")
    person.visit("#/play")
    person.add("game/deal", seed=3)
    person.press("Deal")
    person.sees("Do you")
    assert person.page.evaluate("wasAskedToPersist")
    for name in "New game", "Older games: 191", "Older games: 91":
        person.press(name)
    assert person.page.locator(".games li").count() == 201
    person.page.locator(".games li button").last.tap()
    person.press("Delete")
    assert [game["id"] for game in person.games[-2:]] == [3, 2]
    person.reload()
    assert len(person.games) == 200  # the older storage doesn't bring it back


def test_what_an_older_tab_stores_later_is_taken_too(arrive):
    person = arrive(stored=storage_with(new_game(1)))
    person.visit("#/play")
    assert len(person.games) == 1
    person.page.evaluate("text => { localStorage.ddz = text; }", storage_with(new_game(2), new_game(1)))
    person.reload()
    assert len(person.games) == 2


def test_a_game_counts_once_its_result_is_explained_and_the_score_can_be_reset(arrive):
    game = nearly_won()
    person = arrive(stored=storage_with(saved_game(game), saved_game(game, number=2)))
    game.step("8")
    for number in 1, 2:
        person.visit(f"#/play?game={number}")
        person.sees("Your lead")
        person.play("8")
        person.sees(rf"You have won: \+{game.scores[0]} Bid 3 · 2 bombs · a spring · 2 doubles")
        person.sees(rf"Points\+{game.scores[0]}Games1Wins1", ".figures")
    assert person.page.locator(".reckoning tr").all_text_contents() == [
        "The bid3",
        "2 bombs× 4",
        "a spring× 2",
        "Stake24",
        "You – After youdoubled: You, After you24 × 4 = 96",
        "You – Before youdoubled: You24 × 2 = 48",
    ]
    person.press("New game")
    person.press("Reset the score")
    person.page.tap("dialog .primary")
    assert sum(value["games"] for key, value in person.stored.items() if key.startswith("result/")) == 0
    assert len(person.games) == 2


@pytest.fixture
def tabs(arrive):
    one = arrive(stored=storage_with(new_game()))
    tabs = one, one.in_another_tab()
    for tab in tabs:
        tab.visit("#/play?game=1")
        tab.sees("Your lead")
    return tabs


def test_two_tabs_keep_their_own_positions_and_share_a_game(tabs):
    one, other = tabs
    one.play("4")
    wait_until(lambda: other.page.locator(".hand button").count() == 19)
    for tab, hands in zip(tabs, ["3KK-4A", "5-6"], strict=True):
        tab.visit(f"#/solve?v=1&hands={hands}")
        tab.press("Advise", "link")
    one.reload()
    one.press("Solve", "link")
    assert one.fields["hands"] == "3KK-4A"


def test_moves_that_cross_in_two_tabs_are_both_kept(tabs):
    one, other = tabs
    one.page.evaluate(DEAFEN)
    one.play("4")
    wait_until(lambda: first_moves(one) == [["4"]])
    other.play("5")
    other.sees("kept in a copy")
    wait_until(lambda: first_moves(other) == [["5"], ["4"]])


def test_a_tab_that_cannot_write_is_not_wound_back(tabs):
    one, other = tabs
    one.page.evaluate(FILL_UP)
    one.play("4")
    one.sees("can't keep", ".notice")
    one.sees("Your turn|can't beat|Your lead")
    other.press("Dark theme")
    assert other.stored["setting/theme"] == "dark"
    assert first_moves(one) == [[]]
    assert one.page.locator(".hand button").count() == 19
