"""Who may ask, what is refused, and the limits."""

import json
import mimetypes
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import ddz
from ddz.web.hosts import Hosts
from service.test_entry import request_for
from support.serving import PUZZLE, hold_up, serving, wait_until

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
        (b"[]", "body_not_an_object"),
        pytest.param(b"[" * 50_000, "row_too_deep", id="deep"),
        pytest.param(b'{"turn": %s}' % (b"9" * 9000), "row_long_number", id="long number"),
        (b'{"hands": "\xff"}', "body_not_utf8"),
    ],
)
def test_bad_input_to_solve(client, body, reason):
    status, given = client.refusal("/api/solve", body)
    assert (status, given) == (400, reason or given)


@pytest.mark.parametrize(
    ("path", "body", "wanted"),
    [
        ("game/deal", {"level": 3}, "'level' must be a string"),
        ("game/deal", {"seed": 2**64}, f"'seed' must be at most {2**64 - 1}"),
        ("puzzle", {"level": 6}, "'level' must be at most 5"),
        ("solve", PUZZLE | {"time_limit": -1}, "'time_limit' must be at least 0"),
        ("solve", PUZZLE | {"all": "yes"}, "'all' must be true or false"),
        ("line", {"position": "3 4"}, "'position' must be a JSON object"),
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
        "read/games": {"text": "3 4"},
        "review": {"record": record},
        "review/summaries": {"record": record},
        **{route: request_for(route) for route in ("review/players", "exercise", "exercise/attempt", "practice")},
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
                    assert status in (200, 400), (path, field, value, body)


@pytest.mark.parametrize(
    ("arguments", "refusal"),
    [
        (["/docs"], (404, "not_found")),
        (["/page/../app.py"], (404, "not_found")),
        (["/page/%2e%2e/app.py"], (404, "not_found")),
        (["/page/%00"], (404, "not_found")),
        (["/texts/..%2f..%2fzh.json"], (404, "not_found")),
        (["/texts/de.json"], (404, "not_found")),
        (["/page/lib"], (404, "not_found")),
        (["/page/" + "a" * 300], (404, "not_found")),
        (["/page//etc/passwd"], (404, "not_found")),
        (["/api/cards.svg"], (404, "not_found")),
        (["/api/limits", {}], (405, "wrong_method")),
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
    monkeypatch.setattr("ddz.web.app.BODY_SECONDS", 0.05)
    assert client.refusal("/api/solve", b"{", {"Content-Length": "9"}) == (408, "body_too_slow")


def _takes(hosts, host, origin=None):
    try:
        hosts.check(host, origin)
    except ddz.DdzError:
        return False
    return True


@pytest.mark.parametrize(
    ("host", "locally", "on_a_network"),
    [
        *[(host, True, True) for host in ("localhost:8000", "LOCALHOST.", "127.0.0.1", "[::1]:80", "ddz.example")],
        ("192.168.1.7:8000", False, True),
        *[(host, False, False) for host in ("", "127.0.0.1.example", "localhost@a.example", "localhost:80:80")],
    ],
)
def test_hosts(host, locally, on_a_network):
    assert _takes(Hosts(["ddz.example"]), host) == locally
    assert _takes(Hosts(["ddz.example"], any_address=True), host) == on_a_network


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "localhost"], ids=["the server's address", "a name, with no port"])
@pytest.mark.parametrize(
    ("allowed", "origin", "is_taken"),
    [
        ("ddz.example", "https://ddz.example", True),
        ("DDZ.example.", "http://ddz.example:8080", True),
        ("localhost", "http://localhost:8080", True),
        ("::1", "http://[::1]:8080", True),
        ("[::1]:8080", "http://[::1]:8080", True),
        ("斗地主.example", f"http://{'斗地主'.encode('idna').decode()}.example:81", True),
        ("ddz.example:443", "https://ddz.example", True),
        ("ddz.example:8443", "https://ddz.example:8443", True),
        ("ddz.example:8443", "https://ddz.example:9000", False),
        ("ddz.example", "http://ddz.example.example:8080", False),
        ("ddz.example", "http://localhost:8080", False),
        ("ddz.example", "http://this-machine:8080", False),
    ],
)
def test_the_origin_of_a_page_behind_a_proxy(allowed, host, origin, is_taken):
    assert _takes(Hosts([allowed], own=["this-machine"]), host, origin) == is_taken


def test_a_page_behind_a_proxy_on_another_port_gets_its_modules():
    with serving(names=["ddz.example"]) as client:
        assert client("/page/main.js", None, {"Host": "ddz.example", "Origin": "http://ddz.example:8080"}).status == 200


def test_every_file_has_its_type_whatever_the_registry_says(client, monkeypatch):
    from ddz.web.app import MEDIA_TYPES, PAGE

    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("text/plain", None))
    monkeypatch.setattr("starlette.responses.guess_type", mimetypes.guess_type)
    for file in filter(lambda path: path.is_file(), PAGE.rglob("*")):
        reply = client(f"/page/{file.relative_to(PAGE).as_posix()}")
        assert (reply.status, reply.headers["content-type"]) == (200, MEDIA_TYPES[file.suffix])
    assert client("/").headers["content-type"].startswith("text/html")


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


def test_a_long_search_holds_up_no_quick_one_and_stops_when_its_client_leaves(monkeypatch):
    hold_up(monkeypatch, "hint")
    long = {"position": PUZZLE, "time_limit": 120}
    with serving(searches=1) as client:
        with closing(client.begin("/api/hint", long, STREAM)) as first, first.getresponse() as lines:
            assert json.loads(lines.readline())["progress"]["nodes"] > 0
            assert client.answer("solve", hands=["3KK", "4A"])["move"] == "KK"
            status, body, headers = client("/api/hint", long)
            assert (status, body["reason"], headers["retry-after"]) == (429, "server_busy", "1")
        wait_until(lambda: client.searches.running == 0)
        with closing(client.begin("/api/hint", long)):
            wait_until(lambda: client.searches.running == 1)
        wait_until(lambda: client.searches.running == 0)
        assert client.searches.long_places.acquire(blocking=False)


@pytest.mark.parametrize(("hands", "ending"), [(["3", "4"], "answer"), (["R", "R"], "refusal")])
def test_a_stream_ends_with_its_answer_or_refusal(client, monkeypatch, hands, ending):
    may_answer = hold_up(monkeypatch, "solve")
    with closing(client.begin("/api/solve", {"hands": hands}, STREAM)) as asked, asked.getresponse() as lines:
        assert list(json.loads(lines.readline())) == ["progress"]
        may_answer.set()
        last = json.loads(lines.read().splitlines()[-1])
    assert last == {ending: client("/api/solve", {"hands": hands}).body}


def test_too_many_requests_at_once(monkeypatch):
    hold_up(monkeypatch, "hint")
    with serving(requests=1) as client, closing(client.begin("/api/hint", {"position": PUZZLE})):
        wait_until(lambda: client.searches.running == 1)
        assert client.refusal("/api/solve", PUZZLE) == (429, "server_busy")
        assert client("/api/limits").body["requests"] == 1


def test_a_server_that_stops_says_so_to_its_long_searches(monkeypatch):
    hold_up(monkeypatch, "solve")
    with serving() as client:
        asked = client.begin("/api/solve", PUZZLE)
        wait_until(lambda: client.searches.running == 1)
    with closing(asked), asked.getresponse() as response:
        assert (response.status, json.load(response)["reason"]) == (503, "server_stopped")


def test_a_body_may_start_with_a_byte_order_mark(client):
    assert client("/api/read/cards", '{"text": "对K"}'.encode("utf-8-sig")).body == {"cards": "KK"}
