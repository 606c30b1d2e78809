"""Who may ask, what is refused, and the limits."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import ddz
from support.serving import HARD, PUZZLE, needs_the_extra, serving, wait_until

STREAM = {"Accept": "application/x-ndjson"}


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"hands": ["3?", "4"]}, "unreadable_cards"),
        ({"hands": ["33333", "4"]}, "too_many_of_a_rank"),
        ({"hands": ["3", "4", "5"]}, "landlord_needed"),
        ({"hands": ["3"]}, "row_hand_count"),
        ({"hands": ["\ud800", "4"]}, None),
        ({"levels": [PUZZLE, PUZZLE]}, "several_positions_given"),
        ({}, None),
        (PUZZLE | {"rules": "../rules.py"}, "not_a_choice"),
        (PUZZLE | {"time_limit": -1}, "bad_field"),
        (PUZZLE | {"time_limit": "soon"}, "bad_field"),
        (PUZZLE | {"time_limit": True}, "bad_field"),
        (PUZZLE | {"time_limit": 1e9}, "time_limit_too_long"),
        (b"", "row_not_json"),
        (b'{"hands": ', "row_not_json"),
        (b'{"hands": "3 4", "hands": "4 3"}', "row_key_twice"),
        (b"[]", "row_not_an_object"),
        pytest.param(b"[" * 50_000, "row_too_deep", id="deep"),
        pytest.param(b'{"turn": %s}' % (b"9" * 9000), "row_long_number", id="long number"),
        (b'{"hands": "\xff"}', "undecodable"),
    ],
)
def test_bad_input_to_solve(client, body, reason):
    status, given = client.refusal("/api/solve", body)
    assert (status, given) == (400, reason or given)


@pytest.mark.parametrize(
    ("path", "body", "wanted"),
    [
        ("game/deal", {"level": 3}, "'level' must be a string"),
        ("game/deal", {"seed": 2**64}, f"'seed' must be less than {2**64}"),
        ("puzzle", {"level": 6}, "'level' must be at most 5"),
        ("solve", PUZZLE | {"time_limit": -1}, "'time_limit' must be at least 0"),
        ("solve", PUZZLE | {"all": "yes"}, "'all' must be true or false"),
        ("line", {"position": "3 4"}, "'position' must be an object"),
        ("line", {"position": PUZZLE, "moves": ["3"] * 301}, "'moves' must be a list of length 300 or less"),
        ("read/game", {"base64": "a"}, "'base64' must be as /openapi.json describes it"),
    ],
)
def test_a_bad_field_is_described_in_the_clients_language(client, path, body, wanted):
    assert client(f"/api/{path}", body).body == {"reason": "bad_field", "message": f"the field {wanted}"}
    chinese = client(f"/api/{path}", body, {"Accept-Language": "zh"}).body["message"]
    assert not {"must", "should", "be"} & set(chinese.split())


def test_no_value_of_any_field_makes_a_route_fail(client):
    record, seat = ddz.Game(seed=1).to_json(), {"hand": "3345667899TJQKA2R"}
    small = {"hands": ["3KK", "4A"]}
    good = {
        "solve": small,
        "hint": {"position": small},
        "line": {"position": small},
        "explain": {"position": small, "move": "3"},
        "puzzle/attempt": {"position": small, "move": "3"},
        "read/position": {"text": "3 4"},
        "read/cards": {"text": "3 4"},
        "read/game": {"text": "3 4"},
        "game/turn": {"record": record},
        "game/hint": {"record": record},
        "review": {"record": record},
        "view": seat | {"first_bidder": 1},
        "advise": seat | {"first_bidder": 1},
        "puzzle": {"level": 1, "cards": 4},
        "game/deal": {"level": "level1", "seed": 0},
    }
    values = [None, -1, 10**30, "", "\0\ud800", ["x"], [[]], {"hands": {"a": None}}]
    spec = client("/openapi.json").body
    for path, operation in spec["paths"].items():
        if "post" in operation:
            name = operation["post"]["requestBody"]["content"]["application/json"]["schema"]["$ref"].split("/")[-1]
            for field in spec["components"]["schemas"][name]["properties"]:
                for value in values:
                    status, body, _ = client(path, good[path.removeprefix("/api/")] | {field: value})
                    assert status == 200 or (status, set(body)) == (400, {"reason", "message"}), (path, field, value)


@pytest.mark.parametrize(
    ("arguments", "refusal"),
    [
        (["/docs"], (404, "not_found")),
        (["/page/../app.py"], (404, "not_found")),
        (["/page/%2e%2e/app.py"], (404, "not_found")),
        (["/page/%00"], (404, "not_found")),
        (["/texts/..%2f..%2fzh.json"], (404, "not_found")),
        (["/texts/de.json"], (400, "bad_field")),
        (["/api/solve"], (405, "wrong_method")),
        (["/api/hint", {}], (400, "missing_field")),
        (["/api/game/deal", {"bot": "random"}], (400, "unknown_field")),
        (["/api/solve", b"", {"Content-Length": str(2**30)}], (413, "body_too_large")),
        (["/api/solve", [b" " * 70_000] * 2], (413, "body_too_large")),
        (["/", None, {"Host": "ddz.example"}], (400, "unknown_host")),
        (["/api/solve", PUZZLE, {"Host": "localhost.example:80"}], (400, "unknown_host")),
        (["/api/solve", PUZZLE, {"Origin": "http://ddz.example"}], (403, "other_origin")),
        (["/api/solve", PUZZLE, {"Origin": "null"}], (403, "other_origin")),
    ],
)
def test_refusals(client, arguments, refusal):
    assert client.refusal(*arguments) == refusal


def test_a_body_that_never_comes(client, monkeypatch):
    monkeypatch.setattr("ddz.web.limits.BODY_SECONDS", 0.05)
    assert client.refusal("/api/solve", b"{", {"Content-Length": "9"}) == (408, "body_too_slow")


@pytest.mark.parametrize(
    ("host", "locally", "on_a_network"),
    [
        *[(host, True, True) for host in ("localhost:8000", "LOCALHOST.", "127.0.0.1", "[::1]:80", "ddz.example")],
        ("192.168.1.7:8000", False, True),
        *[(host, False, False) for host in ("", "127.0.0.1.example", "localhost@a.example", "localhost:80:80")],
    ],
)
def test_hosts(host, locally, on_a_network):
    needs_the_extra()
    from ddz.web.guard import Hosts

    assert (host in Hosts(["ddz.example"]), host in Hosts(["ddz.example"], any_address=True)) == (locally, on_a_network)


@pytest.mark.parametrize("path", ["/", "/page/main.js", "/cards.svg", "/api/limits", "/nothing"])
def test_every_response_has_the_policy(client, path):
    headers = client(path).headers
    policy = headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert {word for rule in policy.split(";") for word in rule.split()[1:]} == {"'none'", "'self'"}
    assert headers["x-content-type-options"] == "nosniff"


def test_each_request_is_answered_in_its_own_language(client):
    words = {"zh-CN,zh;q=0.9,en;q=0.8": "大王", "de, en;q=0.1, ru;q=0.5": "джокер", "ru;q=0, fr": "joker"}

    def message(languages):
        return client("/api/solve", {"hands": ["R", "R"]}, {"Accept-Language": languages}).body["message"]

    with ThreadPoolExecutor(6) as pool:
        for languages, text in zip([*words] * 10, pool.map(message, [*words] * 10), strict=True):
            assert words[languages] in text


def test_russian_names_cards_as_their_faces_do(client):
    request = {"position": {"hands": ["TJA", "4"]}, "move": "TJA"}
    assert client("/api/explain", request, {"Accept-Language": "ru"}).body["message"].startswith("10 J A")


def test_a_hard_deal_holds_up_no_easy_one_and_stops_when_its_client_leaves():
    with serving(searches=1) as client:
        with (
            closing(client.begin("/api/solve", HARD | {"time_limit": 120}, STREAM)) as hard,
            hard.getresponse() as lines,
        ):
            assert json.loads(lines.readline())["progress"]["nodes"] > 0
            assert client.answer("solve", **PUZZLE)["move"] == "8"
            status, body, headers = client("/api/solve", HARD)
            assert (status, body["reason"], headers["retry-after"]) == (429, "server_busy", "1")
        wait_until(lambda: client.searches.running == 0)
        with closing(client.begin("/api/solve", HARD | {"time_limit": 120})):
            wait_until(lambda: client.searches.running == 1)
        wait_until(lambda: client.searches.running == 0)
        assert client.searches.long_places.acquire(blocking=False)


def test_a_stream_ends_with_its_answer(client, monkeypatch):
    monkeypatch.setattr("ddz.web.limits.LONG_SECONDS", 0)
    first, *_, last = map(json.loads, client("/api/solve", HARD | {"time_limit": 0.5}, STREAM).body.splitlines())
    assert (list(first), last["answer"]["outcome"]) == (["progress"], "unknown")


def test_too_many_requests_at_once(client, monkeypatch):
    monkeypatch.setattr("ddz.web.limits.REQUESTS", 0)
    assert client.refusal("/api/solve", PUZZLE) == (429, "server_busy")


def test_a_fault_of_ours_is_logged_and_not_shown(client, monkeypatch):
    logged = []
    monkeypatch.setattr("ddz._service.rows.read_cards", lambda text: 1 / 0)
    monkeypatch.setattr("logging.Logger.error", lambda *_, exc_info: logged.append(type(exc_info)))
    assert (client.refusal("/api/read/cards", {"text": "3"}), logged) == ((500, "server_failed"), [ZeroDivisionError])
