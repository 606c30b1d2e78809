"""Each route gives what the library gives."""

import base64
import json

import pytest

import ddz
from ddz._service.routes import FILES, ROUTES
from support import DATA
from support.serving import HARD, PUZZLE, WRITTEN

HAND = "3345667899TJQKA2R"


@pytest.mark.parametrize(
    ("row", "arguments"),
    [
        (PUZZLE, "RAQQJJT999844 B22AAT886633"),
        ({"hands": "3KK2 4AA", "last": 5, "all": True, "name": "x"}, "3KK2 4AA --last 5 --all"),
        ({"hand0": "3BR", "hand1": "4", "best_score": True, "shortest": True}, "3BR 4 --best-score --shortest"),
        ({"hands": ["3KK", "4A"], "ban": ["pair,bomb"]}, "3KK 4A --ban pair,bomb"),
        ({"地主": "对K 3", "农民": "4 A", "time_limit": 5}, "3KK 4A"),
        (
            {"hands": ["33344", "5", "6"], "landlord": 1, "rules": "standard", "ban": ["三带二"]},
            "33344 5 6 --landlord 1 --rules standard --ban triple_pair",
        ),
    ],
)
def test_solve_answers_as_the_command_does(client, cli, row, arguments):
    printed = json.loads(cli(f"solve {arguments} --json").out)
    assert client.answer("solve", **row) | {"nodes": 0} == printed | {"nodes": 0}


def test_a_time_limit_gives_unknown(client):
    assert client.answer("solve", **HARD, time_limit=0)["outcome"] == "unknown"


def test_a_line_has_the_legal_moves_and_the_winner(client):
    line = client.answer("line", position={"hands": ["3KK", "4AA"]}, moves=["对K"])
    assert [move["move"] for move in line["legal"]] == ["AA", "pass"]
    assert line["moves"] == [{"seat": 0, "move": "KK", "cards": "KK", "kind": "pair"}]
    assert client.answer("line", position=line["position"], moves=["pass", "3"])["winner"] == 0


def test_moves_that_no_longer_fit_are_dropped_only_if_asked(client):
    request = {"position": {"hands": ["3KK", "4A"]}, "moves": ["3", "2", "pass"]}
    assert client.answer("line", **request, drop_misfits=True)["dropped"] == ["2", "pass"]
    assert client.refusal("/api/line", request) == (400, "not_held")


def test_a_hint_and_an_explanation(client):
    assert client.answer("hint", position=PUZZLE)["best"]["move"] == "8"
    ours, theirs = (
        client.answer("explain", position=PUZZLE, move="QQ"),
        ddz.analysis.explain(ddz.Position(*PUZZLE["hands"]), "QQ"),
    )
    assert (ours["outcome"], ours["better"]["move"]) == ("loss", "8")
    assert ours["refutation"]["move"] == str(theirs.refutation)
    assert "".join(ours["reason"]["parts"]) == ours["reason"]["message"] == str(theirs.reason)


@pytest.mark.parametrize(
    ("text", "hands", "notes"),
    [
        ("3KK 4A", ["3KK", "4A"], []),
        ("地主：对K 3\r\n农民：4，A\r\n", ["3KK", "4A"], []),
        ("3 / 4 / 10", ["3", "4", "T"], ["first_is_landlord"]),
    ],
)
def test_text_is_read_as_a_file_is(client, text, hands, notes):
    read = client.answer("read/position", text=text)
    assert (read["position"]["hands"], [note["reason"] for note in read["notes"]]) == (hands, notes)


@pytest.mark.parametrize("players", [2, 3])
def test_a_puzzle_is_won_by_its_hints_and_lost_by_any_other_first_move(client, players):
    start = client.answer("puzzle", level=2, cards=6, players=players, seed=1)["position"]
    line = client.answer("line", position=start)
    outcomes = {each["move"]: each["outcome"] for each in client.answer("solve", **start, all=True)["moves"]}
    for move, outcome in outcomes.items():
        attempt = client.answer("puzzle/attempt", position=start, move=move)
        assert (attempt["outcome"], bool(attempt["line"]["moves"])) == (outcome, outcome == "win")
    while line["winner"] is None:
        move = client.answer("hint", position=line["position"])["best"]["move"]
        made = [each["move"] for each in line["moves"]]
        line = client.answer("puzzle/attempt", position=start, moves=made, move=move)["line"]
    assert line["sides"][line["winner"]] == line["sides"][0]


@pytest.mark.parametrize("rules", [{}, {"bidding": "rob", "doubling": True, "rules": "standard"}])
def test_a_whole_game_shows_no_other_hand_before_its_end(client, rules):
    game = client.answer("game/deal", level="level1", seed=2**64 - 1, **rules)
    while (table := game["tables"][-1])["scores"] is None:
        view = ddz.Game.from_json(game["record"]).view(0)
        assert (table["hand"], table["unseen"]) == (str(view.hand), str(view.unseen))
        assert [move["move"] for move in table["legal"]] == list(map(str, view.legal_moves()))
        assert all(each["hands"] is None for each in game["tables"])
        assert not any(move["cards"] for each in game["tables"][:-1] for move in each["legal"])
        game = client.answer("game/turn", record=game["record"], move=table["legal"][0]["move"])
    over = ddz.Game.from_json(game["record"])
    assert (table["scores"], table["hands"]) == (list(over.scores), list(map(str, over.hands)))
    assert [made["move"] for made in table["history"]] == list(map(str, (*over.bids, *over.doubles, *over.moves)))


def test_a_game_in_progress_has_hints_and_no_review(client):
    record = client.answer("game/turn", record=ddz.Game(seed=1, landlord=0).to_json())["record"]
    assert client.answer("game/hint", record=record)["move"] in map(str, ddz.Game.from_json(record).legal_moves())
    assert not client.answer("read/game", text=record)["can_review"]
    assert client.refusal("/api/review", {"record": record}) == (400, "review_before_the_end")


@pytest.mark.parametrize("bot", ["mine:act", "botzone:ddz botzone", "search:1000000000"])
def test_a_request_chooses_only_among_the_levels(client, module_of, bot):
    module_of("raise SystemExit('imported')")
    save = json.loads((DATA / "play-1.json").read_text(encoding="utf-8"))
    save["play"]["bot"] = bot
    assert client.answer("game/turn", record=json.dumps(save))["level"] == "level5"
    assert client.refusal("/api/game/deal", {"level": bot}) == (400, "not_a_choice")


@pytest.mark.parametrize("path", ["read/position", "read/game"])
def test_text_is_never_the_name_of_a_file(client, tmp_path, path):
    (tmp_path / "a").write_text("3 4" if path == "read/position" else WRITTEN, encoding="utf-8")
    assert client.refusal(f"/api/{path}", {"text": str(tmp_path / "a")})[0] == 400


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_file_is_opened_in_any_encoding(client, encoding):
    for text in WRITTEN, (DATA / "play-1.json").read_text(encoding="utf-8"):
        content = base64.b64encode(text.replace("\n", "\r\n").encode(encoding)).decode()
        assert client.answer("read/game", base64=content) == client.answer("read/game", text=text)


def test_a_review(client):
    record = client.answer("read/game", text=WRITTEN)["record"]
    ours, theirs = client.answer("review", record=record), ddz.review(ddz.Game.from_json(record))
    assert [(move["mistake"], move["favoured"]) for move in ours["moves"]] == [
        (move.mistake, move.favoured) for move in theirs.moves
    ]
    assert ours["moves"][-1]["position"]["hands"][0] == "9TJ"


def test_advice(client):
    ours = client.answer("advise", hand=HAND, landlord=1, moves=["44", "55"])
    theirs = ddz.analysis.advise(HAND, landlord=1, moves="44, 55")
    assert (ours["move"], ours["others"][0]["chances"]) == (str(theirs.move), list(theirs.others[0].chances))


def test_the_bid_that_wins_waits_for_the_kitty(client):
    assert client.answer("view", hand=HAND, moves=["bid 3"])["needs_kitty"]
    table = client.answer("view", hand=HAND, moves=["bid 3", "444"], kitty="445")
    assert (table["hand_sizes"], [move["move"] for move in table["legal"]]) == ([17, 17, 17], ["pass"])
    assert client.answer("read/cards", text="10 大王 对3")["cards"] == "33TR"


def test_openapi_describes_every_route(client):
    spec = client("/openapi.json").body
    assert spec["info"]["version"] == ddz.__version__
    assert spec["paths"].keys() == {"/", *(f"/api/{name}" for name in ROUTES), *(f"/{name}" for name in FILES)}
    for path, operations in spec["paths"].items():
        assert (client(path).status == 200) == ("get" in operations), path
    assert "hands" in spec["components"]["schemas"]["SolveRequest"]["properties"]


def test_a_route_that_takes_nothing_heeds_the_language(client):
    first, *_ = client("/api/ideas", headers={"Accept-Language": "zh,mul"}).body["ideas"]
    assert [first["title"]["message"]] == first["title"]["wordings"]["zh"] != first["title"]["wordings"]["en"]
