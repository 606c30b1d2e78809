"""What only the static site does: the engine in a worker, offline use, and updates."""

import base64
import hashlib
import json
import re
import shutil
import struct

import pytest

import ddz
from ddz._service.entry import call
from ddz._service.routes import FILES, ROUTES
from service.test_entry import request_for
from support.browsing import saved_game, storage_with
from support.hosting import hosting
from support.serving import PUZZLE, WRITTEN, wait_until

SMALL = "#/solve?v=1&hands=3KK-4A"
HAND = "3345667899TJQKA2R"

# `begun` has each call that `begin` has made, as it stands.
_BEGIN = """async ([route, body]) => {
    const {transport} = await import(new URL("page/lib/transport.js", location.href));
    const abort = new AbortController();
    const made = {reports: 0, cancel: () => abort.abort()};
    const onProgress = (progress) => { made.reports += progress.nodes > 0; };
    made.outcome = transport.send({route, body, language: "mul", signal: abort.signal, onProgress}).catch(String);
    return (window.begun ??= []).push(made) - 1;
}"""
# Gives an engine a route that searches until it is stopped. The search whose number is `last_search` answers.
_ADD_ENDLESS = """async () => {
    while (!globalThis.pyodide) await new Promise((resolve) => setTimeout(resolve, 20));
    pyodide.runPython(`
import dataclasses, time, ddz
from ddz._service.routes import ROUTES
searches, last_search = 0, None
def endless(context, request):
    global searches
    searches += 1
    while searches != last_search:
        context.report(ddz.Progress(seconds=1.0, nodes=1000, moves_done=0, moves_total=1))
        time.sleep(0.02)
    return context.limits
ROUTES["endless"] = dataclasses.replace(ROUTES["limits"], call=endless, counts_nodes=True)
`);
}"""


def begin(person, route, **body):
    return person.page.evaluate(_BEGIN, [route, body])


def ask(person, route, **body):
    return person.page.evaluate("at => begun[at].outcome", begin(person, route, **body))


def until(person, condition):
    wait_until(lambda: person.page.evaluate(condition))


def engine_of(person):
    """Its worker, with the route `endless`."""
    wait_until(lambda: person.page.evaluate("1") and person.page.workers)
    person.page.workers[0].evaluate(_ADD_ENDLESS)
    return person.page.workers[0]


def keep_offline(person):
    until(person, "navigator.serviceWorker.controller?.state === 'activated'")


def without_times(value):
    if isinstance(value, dict):
        return {key: without_times(each) for key, each in value.items() if key != "seconds"}
    return list(map(without_times, value)) if isinstance(value, list) else value


def test_every_route_answers_as_it_does_natively(arrive):
    """Node counts and the bots' moves too."""
    game = ddz.Game(seed=1, landlord=0).to_json()
    bots_turn = json.dumps(json.loads(game) | {"play": {"version": 1, "seat": 1, "bot": ddz.bots.LEVELS[-1]}})
    trio = {"hands": ["34455688TJQA2", "3367799JKKA", "4578TTJQQ2R"], "landlord": 0, "rules": "standard"}
    requests = [
        *((route, request_for(route)) for route in ROUTES if route != "limits"),
        ("solve", PUZZLE | {"all": True, "shortest": True}),
        ("solve", trio | {"best_score": True}),
        ("hint", {"position": trio}),
        ("line", {"position": PUZZLE, "moves": ["888"]}),
        ("explain", {"position": PUZZLE, "move": "QQ"}),
        ("puzzle", {"level": 2, "seed": 2**53 - 1}),
        ("read/cards", {"text": "对10 小王"}),
        ("read/position", {"text": "| hand0 | hand1 |\n|---|---|\n| 3KK | 4A |\n"}),
        ("read/game", {"base64": base64.b64encode(WRITTEN.encode("gb18030")).decode()}),
        ("game/deal", {"seed": 2**53 - 1}),
        ("game/turn", {"record": bots_turn}),
    ]
    person = arrive()
    person.visit()
    for route, body in requests:
        native, reply = call(route, json.dumps(body), "mul"), ask(person, route, **body)
        assert native.status == (400 if body.get("moves") == ["888"] else 200), native.text
        assert without_times(reply) == without_times({"status": native.status, "json": json.loads(native.text)}), route


def test_it_has_the_files_that_the_server_makes(site):
    for name, file in FILES.items():
        assert (site.folder / name).read_text("utf-8") == file.make()


def test_cards_are_tapped_in_while_the_engine_loads(arrive, site):
    with hosting(site.folder) as host:
        host.slow = ("start.pack",)
        person = arrive(url=host.url)
        person.visit()
        for hand in "3KK", "4A":
            person.take(hand)
            person.go_on()
        person.sees("Loading the engine")
        until(person, "(bar => bar.position > 0.3 && bar.position < 0.8)(document.querySelector('.engine progress'))")
        host.may_answer.set()
        person.sees("You can force a win")
        assert person.page.locator(".engine").count() == 0


def test_the_first_answer_waits_for_nothing_else(arrive, site):
    with hosting(site.folder) as host:
        host.slow = ("games.pack", "rest.pack", "service-worker.js")
        person = arrive(url=host.url, locale="zh-CN")
        person.visit(f"#/solve?v=1&hands={'-'.join(PUZZLE['hands'])}")
        person.sees("必败", ".moves")
        assert not [path for path in host.asked if path.endswith(host.slow)]
        dealing = begin(person, "game/deal", seed=1)  # in which a bot bids first
        wait_until(lambda: person.page.evaluate("1") and any(path.endswith("games.pack") for path in host.asked))
        assert ask(person, "line", position=PUZZLE)["status"] == 200
        host.may_answer.set()
        assert person.page.evaluate("at => begun[at].outcome", dealing)["status"] == 200


@pytest.mark.parametrize("file", ["python.pack", "worker.js"])
def test_an_engine_that_fails_to_load_is_fetched_again(arrive, site, file):
    with hosting(site.folder) as host:
        host.missing = (file,)
        person = arrive(url=host.url)
        person.visit(SMALL)
        person.page.wait_for_selector(".lost")
        host.missing = ()
        person.sees("You can force a win")


def test_a_long_search_holds_up_no_move_and_is_cancelled_in_its_course(arrive):
    person = arrive()
    person.visit()
    worker = engine_of(person)
    begin(person, "endless")
    until(person, "begun[0].reports > 0")
    assert ask(person, "line", position=PUZZLE)["status"] == 200
    person.page.evaluate("begun[0].reports = 0")
    until(person, "begun[0].reports > 0")
    person.page.evaluate("begun[0].cancel()")
    assert "AbortError" in person.page.evaluate("begun[0].outcome")
    assert ask(person, "line", position=PUZZLE)["status"] == 200
    assert person.page.workers == [worker]


def test_a_slow_move_gets_past_a_search_that_came_with_it(arrive):
    """The move is set aside for the search, and ends only when it is made again. The page's clock is ours."""
    person = arrive()
    person.visit()
    engine_of(person).evaluate("pyodide.globals.set('last_search', 3)")
    ask(person, "limits")
    person.page.evaluate("window.now = 0; performance.now = () => now; 0")
    move, search = begin(person, "endless"), begin(person, "endless")
    until(person, f"begun[{move}].reports > 0")
    person.page.evaluate("now += 400")
    until(person, f"begun[{search}].reports > 0")
    person.page.evaluate("now += 800")
    assert person.page.evaluate(f"begun[{move}].outcome")["status"] == 200
    person.page.evaluate(f"begun[{search}].cancel()")


def test_an_engine_that_crashes_is_replaced(arrive):
    person = arrive()
    person.visit()
    engine_of(person).evaluate("pyodide.runPython('import host, os; host.call = lambda *_: os.abort()')")
    person.visit(SMALL)
    person.sees("You can force a win")


def test_a_browser_that_cant_run_the_engine_is_told_so(arrive, site):
    with hosting(site.folder) as host:
        person = arrive(url=host.url)
        person.page.add_init_script("WebAssembly.validate = () => false")
        person.page.goto(host.url)
        person.sees("Safari 16.4", "#old-browser:visible")
        assert not [path for path in host.asked if path.endswith(".pack")]


def test_after_one_visit_every_screen_works_offline(arrive, site):
    with hosting(site.folder) as host:
        person = arrive(url=host.url, service_workers="allow")
        person.visit()
        keep_offline(person)
    person.context.new_cdp_session(person.page).send("Network.clearBrowserCache")
    person.visit(f"?from=chat{SMALL}")
    person.sees("You can force a win")
    person.press("Practice", "link")
    person.sees("Find the win")
    person.visit(f"?from=chat#/advise?v=1&hand={HAND}&landlord=2&rules=standard&moves=KKK")
    person.sees("%", "main")
    person.press("Play", "link")
    file = {"name": "game.txt", "mimeType": "text/plain", "buffer": WRITTEN.encode("gb18030")}
    person.page.set_input_files("input[name=game]", file)
    person.press("Next mistake")
    person.press("New game")
    person.press("Deal")
    person.page.wait_for_selector(".hand")
    person.page.select_option("header select", "ru")
    person.sees("Игра", "header")


def test_it_can_be_installed(arrive, site):
    person = arrive()
    person.visit()
    found = person.context.new_cdp_session(person.page).send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["startUrl"], found["manifest"]["scope"]) == ([], site.url, site.url)
    icons = json.loads(found["data"])["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        assert "{}x{}".format(*struct.unpack_from(">II", (site.folder / icon["src"]).read_bytes(), 16)) == icon["sizes"]


def next_version(old, new):
    """It has another query, another engine, and a screen that says that it is new."""
    shutil.copytree(old, new, copy_function=shutil.copyfile)
    (engine,) = new.glob("engine-*")
    engine.rename(new / "engine-next")
    with (new / "page/screens/advise.js").open("a", encoding="utf-8") as screen:
        screen.write("window.isNew = true;\n")

    def hashed(content):
        return base64.b64encode(hashlib.sha256(content).digest()).decode()

    def renamed(text):
        return re.sub(r"\?v=[0-9a-f]{8}", "?v=next", text).replace(engine.name, "engine-next")

    index = (old / "index.html").read_text("utf-8")
    imports = re.search('"importmap">(.*?)<', index)[1]
    index = renamed(index).replace(hashed(imports.encode()), hashed(renamed(imports).encode()))
    (new / "index.html").write_text(index, "utf-8")
    text = renamed((old / "service-worker.js").read_text("utf-8"))
    for path in "index.html", "page/screens/advise.js":
        text = text.replace(hashed((old / path).read_bytes()), hashed((new / path).read_bytes()))
    (new / "service-worker.js").write_text(text, "utf-8")


# It gives the state that the new version comes to, if there is one.
_UPDATE = """async () => {
    const {installing} = await (await navigator.serviceWorker.getRegistration()).update();
    while (installing && !["activated", "redundant"].includes(installing.state)) {
        await new Promise((resolve) => setTimeout(resolve, 20));
    }
    return installing?.state;
}"""
_KEPT = """Promise.all(["files", "versions"].map(async (name) => {
    const cache = await caches.open(`ddz ${name} ${new URL(".", location)}`);
    return (await cache.keys()).length;
}))"""


def is_new(person):
    """By a screen that is loaded late."""
    return person.page.evaluate(
        "import(new URL('page/screens/advise.js', location.href)).then(() => 'isNew' in window)"
    )


def test_an_update_comes_whole_or_not_at_all_and_loses_nothing(arrive, site, tmp_path):
    next_version(site.folder, new := tmp_path / "new")
    whole = (late := new / "page/screens/advise.js").read_bytes()
    late.unlink()
    with hosting(site.folder) as host:
        stored = storage_with(saved_game(ddz.Game(seed=7, landlord=0)))
        person = arrive(url=host.url, service_workers="allow", stored=stored)
        person.visit(SMALL)
        person.press("Play K K")
        keep_offline(person)
        games, (files, _), host.folder = person.games, person.page.evaluate(_KEPT), new

        assert person.page.evaluate(_UPDATE) == "redundant"
        shutil.copyfile(site.folder / "page/screens/advise.js", late)
        assert person.page.evaluate(_UPDATE) == "redundant"
        person.reload()
        assert not is_new(person)

        host.asked.clear()
        late.write_bytes(whole)
        person.page.evaluate("navigator.serviceWorker.oncontrollerchange = () => { window.isReplaced = true; }; 0")
        wait_until(lambda: person.page.evaluate(_UPDATE) or person.page.evaluate("window.isReplaced"))
        until(person, "window.isReplaced")
        assert set(host.asked) <= {"service-worker.js", "index.html", "page/screens/advise.js"}

    # The page that is open still has all of its own version.
    query = person.page.evaluate("new URL(document.querySelector('script[src*=main]').src).search")
    assert "isNew" not in person.page.evaluate(f"fetch('page/screens/advise.js{query}').then((it) => it.text())")
    assert ask(person, "game/deal")["status"] == 200
    person.reload()
    person.sees("Tap what they played")
    assert (is_new(person), person.moves, person.games) == (True, "KK", games)
    wait_until(lambda: person.page.evaluate(_KEPT) == [files, 1])
