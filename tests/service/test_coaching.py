"""The routes for reviews, practice and real tables give what the library gives."""

import base64
import json

import pytest

import ddz
from ddz._service.entry import call
from service.test_entry import HAND, SMALL, ask, blundered
from support import DATA
from support.serving import HARD, WRITTEN

TODAY = "2027-01-01"
TABLE = {"unseen": "3345899JJQQAA22BR", "hand_sizes": [9, 10, 8], "last": "555+3", "last_by": 0}
AT_TABLE = {"seat": 1, "hand": "4666TTKKK2", "landlord": 0, "rules": "standard", "known": [{"seat": 0, "cards": "A2"}]}


@pytest.fixture(scope="module")
def exercise():
    (found,) = [each for each in ask("review", record=blundered().to_json())["exercises"] if each["seat"] == 1]
    return found


def test_a_table_is_advised_and_goes_on():
    view = ddz.View.from_table(**AT_TABLE | TABLE | {"known": {0: "A2"}})
    assert ask("advise", **AT_TABLE, table=TABLE)["move"] == str(ddz.advise(view).move)
    table = ask("view", **AT_TABLE, table=TABLE, moves=["6664", "pass", "pass", "TT", "QQ"])
    assert [(made["seat"], made["move"]) for made in table["history"]][:3] == [(0, "555+3"), (1, "666+4"), (2, "pass")]
    assert (table["turn"], table["hand_sizes"], table["known"]) == (0, [9, 4, 6], ["A2", "", ""])
    assert [move["move"] for move in table["legal"]] == ["pass"]
    assert not table["has_history"]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"landlord": None}, "missing_field"),
        ({"kitty": "345"}, "fields_disagree"),
        ({"known": [{"seat": 0, "cards": "A"}] * 2}, "seat_given_twice"),
    ],
)
def test_a_table_drops_no_field_in_silence(fields, reason):
    assert ask("view", **AT_TABLE | fields, table=TABLE)["reason"] == reason


def test_the_apps_options_reach_the_game_and_its_table():
    options = {"shuffle": False, "doubling": True, "super_double": True, "shown": [{"seat": 1, "multiplier": 5}]}
    dealt = ask("game/deal", level="level1", seed=7, **options)
    game, table = ddz.Game.from_json(dealt["record"]), dealt["tables"][-1]
    assert (game.rules.shuffle, game.rules.super_double, game.shown) == (False, True, {1: 5})
    assert (table["known"][1], table["shown"]) == (str(game.hands[1]), options["shown"])

    known = [{"seat": 1, "cards": "3344556677889TTTJ"}]
    table = ask("view", hand=HAND, landlord=2, known=known, moves=["pass", "super double", "double"], **options)
    assert (table["doubled"], table["super_doubled"], table["stake"]) == ([False, True, True], [False, True, False], 5)


def test_a_failed_exercise_comes_back_and_its_idea_is_missed(exercise):
    text = exercise["exercise"]
    assert ask("exercise", exercise=text)["played"]["move"] == "3"
    plan = ask("practice", exercises=[text, "{}"], today=TODAY)
    assert (plan["due"], plan["unreadable"]) == ([exercise["id"]], 1)
    failed = ask("exercise/attempt", exercise=text, move="3", today=TODAY)
    assert not failed["is_right"]
    plan = ask("practice", exercises=[failed["exercise"]], today=TODAY)
    assert (plan["due"], plan["waiting"], plan["next_due"]) == ([], 1, "2027-01-02")
    assert plan["missed"][0]["idea"] == failed["ideas"][0]["reason"]
    assert ask("practice", exercises=[failed["exercise"]], today="2027-01-02")["due"] == [exercise["id"]]
    right = ask("exercise/attempt", exercise=text, move=failed["best"]["move"], today=TODAY)
    assert ask("practice", exercises=[right["exercise"]], today=TODAY)["done"] == 1
    assert ask("practice", today="2027-02-30")["message"].count("2027-02-30")


@pytest.mark.parametrize(("idea", "players"), [("idea_control", 2), ("idea_feed", 3)])
def test_a_puzzle_is_chosen_by_its_idea(idea, players):
    assert idea in [each["name"] for each in ask("ideas")["ideas"]]
    puzzle = ask("puzzle", cards=8, seed=1, rules="standard", idea=idea)
    assert (idea in puzzle["ideas"], len(puzzle["position"]["hands"])) == (True, players)


def test_a_hint_names_its_idea_only_if_asked():
    assert ask("hint", position=SMALL)["ideas"] == []
    hint = ask("hint", position=SMALL, ideas=True)
    assert hint["ideas"][0]["message"].startswith(hint["idea_title"]["message"])


def test_a_hint_at_its_limit_has_an_estimate_and_no_proof():
    hint = ask("hint", position=HARD, time_limit=0)
    assert (hint["outcome"], hint["best"], 0 < hint["chance"] < 1) == ("unknown", None, True)
    assert ask("line", position=HARD, moves=[hint["likely_move"]])["position"]["turn"] == 1


def test_the_progress_of_a_hint_comes_to_have_an_estimate(monkeypatch):
    for module in "_solver.search", "_policy.budget":
        monkeypatch.setattr(f"ddz.{module}.REPORT_INTERVAL", 0)
    reports = []
    body = json.dumps({"position": HARD})
    call("hint", body, progress=reports.append, is_cancelled=lambda: reports and "chance" in reports[-1])
    report = json.loads(reports[-1])
    assert 0 < report["chance"] < 1
    assert ask("line", position=HARD, moves=[report["likely_move"]])["position"]["turn"] == 1


def test_a_log_of_a_megabyte_opens():
    log = json.loads((DATA / "games/botzone-match.json").read_bytes())
    padded = json.dumps(log | {"remark": "x" * 900_000}).encode()
    opened = ask("read/game", base64=base64.b64encode(padded).decode())
    assert opened == ask("read/game", text=json.dumps(log))
    assert opened["can_review"]
    assert call("read/game", " " * 5_000_000).status == 413


def test_a_game_that_was_not_judged_to_its_end_is_in_no_totals():
    assert ask("review/summaries", record=blundered().to_json(), time_limit=0)["reason"] == "not_all_judged"


def test_many_games_are_summed_up_by_player_and_a_bad_one_spoils_no_other():
    record = json.loads(blundered().to_json())
    lines = [record | {"names": ["Ann", "Bo", "Cy"]}, {"format": "ddz-game"}, record | {"names": ["Bo", "Ann", "Cy"]}]
    text = "\n".join(map(json.dumps, lines))
    first, bad, last = ask("read/games", text=text)["games"]
    assert (bad["record"], bool(bad["refusal"])) == (None, True)
    assert "several" in ask("read/game", text=text)["reason"]
    unnamed = ask("read/games", text=WRITTEN)["games"][0]
    games = [ask("review/summaries", record=each["record"]) for each in (first, last, unnamed)]
    players = ask("review/players", games=games)["players"]
    assert [(each["name"], each["role"], each["games"]) for each in players] == [
        *[(name, None, 2) for name in ("Ann", "Bo", "Cy")],
        *[("", role, 1) for role in range(3)],
    ]
    assert players[0]["score"] == sum(blundered().scores[:2])
