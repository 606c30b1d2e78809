"""The service without HTTP, as a worker in a browser calls it."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import ddz
from ddz._service.entry import call
from ddz._service.routes import FILES, ROUTES
from ddz._service.schemas import page_types
from support import DATA, fresh_python
from support.serving import HARD, PUZZLE, WRITTEN, check_against_openapi

SMALL = {"hands": ["3KK", "4A"]}
HAND = "3345667899TJQKA2R"
SEAT_SUMMARY = {"role": 0, "choices": 2, "chance_lost": 0.25, "inaccuracies": 0, "errors": 1, "blunders": 0}
# Only `standard` allows the first plane, and only `house` the second.
PAIR_OF_KICKERS, TWO_KICKERS = "555666+77", "555666777+34"


def ask(route, language="en", **body):
    reply = call(route, json.dumps(body), language)
    fields = json.loads(reply.text)
    check_against_openapi(route, reply.status, fields)
    return fields


def blundered():
    """Seat 1 breaks up its straight to lead a 3, which is its only marked move, and the landlord wins."""
    hands = ["333444555666777889TJ", "3456789TTJJQQKKAA", "899TJQQKKAA2222BR"]
    game = ddz.Game(hands=hands, landlord=0, rules="standard")
    moves = "333444555666777 pass pass 88 AA pass pass 3 8 9 pass pass T pass pass J"
    for move in moves.split():
        game.step(move)
    return game


def frozen_exercise():
    entries = json.loads((DATA / "page-export-2.json").read_bytes())["entries"]
    return next(value["exercise"] for key, value in entries.items() if key.startswith("exercise/"))


def request_for(route):
    playing = ddz.Game(seed=1, landlord=0).to_json()
    bots_turn = json.dumps(json.loads(playing) | {"play": {"version": 1, "seat": 1, "bot": "level1"}})
    written = {"record": ask("read/game", text=WRITTEN)["record"]}
    return {
        "solve": SMALL,
        "hint": {"position": SMALL},
        "line": {"position": SMALL},
        "explain": {"position": SMALL, "move": "3"},
        "puzzle": {"level": 1, "cards": 4},
        "puzzle/attempt": {"position": SMALL, "move": "KK"},
        "read/position": {"text": "3 4"},
        "read/cards": {"text": "3 4"},
        "read/game": {"text": WRITTEN},
        "read/games": {"text": WRITTEN},
        "game/deal": {"level": "level1", "seed": 1},
        "game/turn": {"record": bots_turn},
        "game/hint": {"record": playing},
        "review": written,
        "review/summaries": written,
        "review/players": {"games": [{"summaries": [SEAT_SUMMARY]}]},
        "exercise": {"exercise": frozen_exercise()},
        "exercise/attempt": {"exercise": frozen_exercise(), "move": "3", "today": "2027-01-01"},
        "practice": {"exercises": [frozen_exercise()], "today": "2027-01-01"},
        "ideas": {},
        "view": {"hand": HAND},
        "advise": {"hand": HAND, "landlord": 1, "moves": ["44", "55"]},
        "limits": {},
    }[route]


def test_the_pages_types_are_current():
    written = Path(ddz.__file__).parent / "web/page/lib/types.js"
    assert written.read_text("utf-8") == page_types(), "run: python -m ddz._service.schemas > " + str(written)


def test_it_needs_nothing_that_a_browser_lacks():
    requests = [(name, json.dumps(request_for(name))) for name in ROUTES] + [(name, "") for name in FILES]
    code = f"""
import sys, threading, time
absent = "numpy pydantic fastapi starlette chardet importlib.metadata concurrent.futures multiprocessing"
sys.modules.update(dict.fromkeys(absent.split()))
del time.thread_time, threading.Thread.start
from ddz._service.entry import call
print([name for name, body in {requests!a} if call(name, body).status != 200])
"""
    assert fresh_python(code).strip() == "[]"


def test_a_position_in_our_own_form_goes_through_no_reader(monkeypatch):
    position = ask("read/position", text="333444BR 5", rules="standard", ban=["rocket"])["position"]
    monkeypatch.setattr("ddz._service.positions.read", None)
    assert ask("solve", **position, all=True, time_limit=5)["outcome"] == "win"
    assert ask("hint", position=ask("line", position=position, moves=["333+B"])["position"])["outcome"] == "loss"


@pytest.mark.parametrize("route", ROUTES)
def test_every_route_refuses_or_names_a_field_that_it_does_not_know(route):
    found = ask(route, **request_for(route), colour="red")
    (said,) = found["notes"] if route == "solve" else [found]
    assert "colour" in said["message"]
    assert route == "solve" or said["reason"] == "unknown_field"


@pytest.mark.parametrize("route", ["hint", "line", "explain", "puzzle/attempt"])
def test_an_unknown_key_of_a_position_is_named(route):
    (note,) = ask(route, **request_for(route) | {"position": SMALL | {"colour": "red"}})["notes"]
    assert "colour" in note["message"]


@pytest.mark.parametrize("key", ["time_limt", "timeLimit", "best-score", "Shortest", "ALL"])
def test_a_misspelt_option_is_refused(key):
    assert ask("solve", **SMALL, **{key: 1})["reason"] == "unknown_field"


def test_an_answer_can_be_asked_again():
    first = ask("solve", **SMALL, shortest=True, best_score=True)
    assert ask("solve", **first)["move"] == first["move"]


@pytest.mark.parametrize("rules", ["house", "standard", "custom"])
def test_switches_are_heeded(rules):
    ruled = {"rules": rules, "switches": {"joker_kickers": True}}
    assert ask("hint", position={"hands": ["333444BR", "5"], **ruled})["best"]["move"] == "333444+BR"
    assert ask("hint", position={"hands": "333444BR 5", **ruled})["best"]["move"] == "333444+BR"
    for route in "read/position", "puzzle":
        assert ask(route, **request_for(route), **ruled)["position"]["switches"]["joker_kickers"]
    for route in "read/game", "game/deal":
        assert ddz.Game.from_json(ask(route, **request_for(route), **ruled)["record"]).rules.joker_kickers
    assert ask("view", hand="3333456789TJQKA222BR", landlord=0, moves=["3333+BR"], **ruled)["hand_sizes"][0] == 14


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"switches": {"colour": 1}}, "not_a_choice"),
        ({"switches": {"joker_kickers": "yes"}}, "wrong_type"),
        ({"switches": {"bidding": "rob"}, "bidding": "once"}, "fields_disagree"),
        ({"rules": "custom"}, "not_a_choice"),
    ],
)
def test_bad_switches(fields, reason):
    assert ask("game/deal", **fields)["reason"] == reason


def test_the_rules_of_a_game_deal_the_next():
    game = ask("game/deal", level="level1", bidding="rob", doubling=True)
    assert ask("game/deal", level="level1", switches=game["switches"])["switches"] == game["switches"]


def test_a_refusal_says_which_move():
    assert ask("line", position=SMALL, moves=["3", "4", "3"])["move_number"] == 3
    assert ask("view", hand=HAND, moves=["bid 2", "bid 1"])["move_number"] == 2


def _game_with(hand, rules):
    rest = str(ddz.Hand("3456789TJQKA2" * 4 + "BR") - ddz.Hand(hand))
    return ddz.Game(hands=[hand, rest[::2], rest[1::2]], landlord=0, rules=rules)


@pytest.mark.parametrize(
    ("rules", "move", "other"), [("house", PAIR_OF_KICKERS, "standard"), ("standard", TWO_KICKERS, "house")]
)
def test_a_play_that_only_the_other_rules_allow_says_so(rules, move, other):
    hand = "3455566677789TJQKA2R"
    game, position = _game_with(hand, rules), {"hands": [hand, "22"], "rules": rules}
    written = "landlord: {}\nnext: {}\nprevious: {}\n".format(*game.hands) + move
    refusals = [
        ask("line", position=position, moves=[move, "nonsense"]),
        ask("explain", position=position, move=move),
        ask("puzzle/attempt", position=position, move=move),
        ask("hint", position={"hands": ["8", "9"], "last": move, "rules": rules}),
        ask("read/position", text=f"landlord: 8\npeasant: 9\nlast: {move}", rules=rules),
        ask("read/game", text=written, rules=rules),
        ask("view", hand=hand, landlord=0, moves=[move], rules=rules),
        ask("game/turn", record=game.to_json(), move=move),
    ]
    assert [each.get("other_rules") for each in refusals] == [other] * len(refusals)
    switched = ask("game/turn", record=game.to_json(), move=move, rules=other)
    assert (switched["rules"], switched["tables"][0]["history"][0]["move"]) == (other, move)


@pytest.mark.parametrize(
    ("rules", "moves"),
    [("house", ["34"]), ("pagat", [TWO_KICKERS]), ("house", ["888999TTT+JQ", "pass", PAIR_OF_KICKERS])],
)
def test_no_switch_is_offered_that_would_not_help(rules, moves):
    hand = "55566677888999TTTJQ" if len(moves) > 1 else "34555666777"
    refusal = ask("line", position={"hands": [hand, "2"], "rules": rules}, moves=moves)
    assert (refusal["move_number"], "other_rules" in refusal) == (len(moves), False)


@pytest.mark.parametrize(
    ("hand", "rules", "notes"),
    [
        ("55566677", "house", ["only_under_standard"]),
        ("55566677734", "house", ["only_under_standard"]),
        ("55566677", "standard", []),
        ("5556", "house", []),
    ],
)
def test_a_line_under_house_names_a_play_that_standard_judges_otherwise(hand, rules, notes):
    line = ask("line", position={"hands": [hand, "2222B"], "rules": rules})
    assert [note["reason"] for note in line["notes"]] == notes


@pytest.mark.parametrize(
    ("text", "given", "read"),
    [
        ("3KK 4A", {"landlord": 1, "turn": 1, "last": "5", "last_by": 0}, (1, 1, "5", 0)),
        ("3KK 4A", {"landlord": 2, "turn": 1, "last": "5", "last_by": 2}, (0, 1, "5", 0)),
        ("3 4 5", {"turn": 2}, (0, 2, None, None)),
        ('{"hands": "3 4", "turn": 0}', {"turn": 1}, (0, 0, None, None)),
    ],
)
def test_fields_stand_in_where_pasted_text_is_silent(text, given, read):
    position = ask("read/position", text=text, **given)["position"]
    assert (position["landlord"], position["turn"], position["last"], position["last_by"]) == read


def test_a_page_gets_each_message_in_every_language_and_in_parts():
    request = {"position": {"hands": ["3T", "4A"]}, "moves": ["TT"]}
    assert "wordings" not in ask("line", **request)
    wordings = ask("line", "mul", **request)["wordings"]
    assert wordings.keys() == {"en", "ru", "zh"}
    for parts in wordings.values():
        assert [part for part in parts if isinstance(part, dict)] == [{"seat": 0}, {"cards": "TT"}, {"cards": "3T"}]
    reason = ask("explain", "mul", position=SMALL, move="KK")["reason"]
    assert {"seat": 0, "role": "地主"} in reason["wordings"]["zh"]


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("solve", HARD),
        ("hint", {"position": HARD}),
        ("explain", {"position": HARD, "move": "3"}),
        ("puzzle/attempt", {"position": HARD, "move": "3"}),
        ("puzzle", {"level": 5, "cards": 17}),
        *[(route, None) for route in ("read/position", "read/game", "game/deal", "game/turn", "review", "advise")],
    ],
)
def test_work_that_may_be_long_is_cancelled_in_its_course(monkeypatch, route, body):
    for module in "_solver.search", "_policy.budget", "puzzles._generate":
        monkeypatch.setattr(f"ddz.{module}.REPORT_INTERVAL", 0)
    reply = call(route, json.dumps(body or request_for(route)), is_cancelled=lambda: True)
    assert (reply.status, json.loads(reply.text)["reason"]) == (499, "cancelled")


@pytest.mark.parametrize("route", ["read/position", "read/game"])
def test_a_long_text_is_cancelled_part_of_the_way_through(route):
    answers = iter([False] * 3)
    body = json.dumps({"text": "some idle words\n" * 900})
    assert call(route, body, is_cancelled=lambda: next(answers, True)).status == 499


def test_progress_comes_as_json(monkeypatch):
    monkeypatch.setattr("ddz._solver.search.REPORT_INTERVAL", 0)
    reports = []
    call("solve", json.dumps(HARD), progress=reports.append, is_cancelled=lambda: reports)
    (report,) = map(json.loads, reports)
    assert report.keys() - {"chance", "likely_move"} == {"seconds", "nodes", "moves_done", "moves_total"}


def test_time_is_the_outer_guard_of_work_that_has_no_clock(monkeypatch):
    request = request_for("game/turn")
    monkeypatch.setattr("ddz._service.context.SPARE_SECONDS", -3600)
    assert ask("game/turn", **request)["reason"] == "out_of_time"


def test_a_review_says_what_it_has_not_judged():
    review = ask("review", **request_for("review"), time_limit=0)
    assert review["is_cut_short"]
    assert review["unjudged"] == [at for at, move in enumerate(review["moves"]) if move["mistake"] is None] != []


def test_statuses():
    assert [call("nothing").status, call("solve", "{").status, call("solve", " " * 200_000).status] == [404, 400, 413]


def test_a_fault_of_ours_is_logged_and_not_shown(monkeypatch, caplog):
    monkeypatch.setitem(ROUTES, "solve", replace(ROUTES["solve"], call=lambda *_: 1 / 0))
    reply = call("solve", json.dumps(PUZZLE))
    assert (reply.status, "division" in reply.text, "ZeroDivisionError" in caplog.text) == (500, False, True)
