"""Small screens, large text, WebKit's limit on the history, and old browsers."""

import pytest

import ddz
from support.browsing import saved_game, storage_with

ADVISE = "#/advise?v=1&hand=3345667899TJQKA2R&rules=standard"
LONG_GAME = ddz.Game(seed=7, landlord=0, rules="standard")
SHORT_GAME = {
    "id": 2,
    "screen": "review",
    "score": None,
    "record": ddz.Game(hands=["33334445556667778", "456788899TTJJQQKK", "99TTJJQQKKAAAA222"], landlord=0).to_json(),
}

# By name: an address, and what shows that it is ready.
SCENES = {
    "solve-setup": ("#/solve?v=1&hands=448999TJJQQAR-336&rules=standard&edit=1", ".deck"),
    "solve": ("#/solve?v=1&hands=448999TJJQQAR-336688TAA22B&rules=standard&moves=8-T&next=A", ".moves.loss"),
    "practice": ("#/practice?v=1&puzzle=2-7&hands=448999TJJQQAR-336688TAA22B&rules=standard", ".hand"),
    "lobby": ("#/play?v=1", ".games li"),
    "play": ("#/play?v=1&game=1", ".hand"),
    "review": ("#/review?v=1&game=2", ".graph"),
    "advise-setup": (f"{ADVISE}&edit=hand", ".deck"),
    "advise-bid": (f"{ADVISE}&first_bidder=1&next=bid+1", ".game"),
    "advise-refused": (f"{ADVISE}&landlord=1&moves=44455588TT-pass-pass-444&next=pass", ".dock .notice"),
}

_OUT_OF_SIGHT = """() => {
    const isOut = (box) => box.left < 0 || box.top < 0 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1;
    const controls = document.querySelectorAll(".actions > button, .deck button, header :is(a, button, select)");
    const isCut = (it) => it.scrollWidth > it.clientWidth + 1;
    return [...controls].filter((it) => isOut(it.getBoundingClientRect()) || isCut(it)).map((it) => it.outerHTML);
}"""


def storage():
    return storage_with(saved_game(LONG_GAME), SHORT_GAME)


@pytest.mark.parametrize(("size", "text"), [("narrow", "100%"), ("sideways", "100%"), ("phone", "175%")])
def test_the_controls_stay_in_sight_in_russian(arrive, size, text):
    person = arrive(size, locale="ru", stored=storage())
    person.visit()
    person.page.evaluate("size => { document.documentElement.style.fontSize = size; }", text)
    person.answer("advise", 429, reason="server_busy", message="")
    for name, (address, ready) in SCENES.items():
        person.visit(address)
        person.page.wait_for_selector(ready)
        assert person.page.evaluate("document.documentElement.scrollWidth") <= person.page.viewport_size["width"], name
        assert person.page.evaluate(_OUT_OF_SIGHT) == [], name


@pytest.mark.parametrize("has_caught_up", [False, True])
def test_dragging_the_graph_keeps_within_webkits_limit(arrive, has_caught_up):
    game = ddz.Game.from_json(SHORT_GAME["record"])
    for move in "3333", "pass", "pass":
        game.step(move)
    person = arrive(stored=storage_with(SHORT_GAME | {"record": game.to_json()}))
    person.visit("#/review?v=1&game=2")
    person.page.wait_for_selector(".graph")
    writes, lagging = person.page.evaluate("""async () => {
        const [slider, replace] = [document.querySelector(".graph input"), history.replaceState.bind(history)];
        let writes = 0;
        history.replaceState = (...values) => { writes += 1; replace(...values); };
        for (let step = 0; step < 150; step++) {
            slider.value = step < 149 ? step % 2 : 3;
            slider.dispatchEvent(new Event("input"));
            await Promise.resolve();
        }
        return [writes, location.hash];
    }""")
    assert writes < 100
    person.sees(r"3\. ")
    if has_caught_up:  # while a reload of the lagging address was under way
        person.page.wait_for_url("**at=3")
        person.page.evaluate("hash => history.replaceState(null, '', hash)", lagging)
    person.reload()
    person.sees(r"3\. ")
    person.page.wait_for_url("**at=3")


@pytest.mark.parametrize("lack", ["a function", "syntax"])
def test_an_old_browser_is_told_so(arrive, lack):
    person = arrive(service_workers="block")
    if lack == "a function":
        person.page.add_init_script("delete Object.hasOwn")
    else:
        person.page.route(
            "**/lib/api.js*", lambda route: route.fulfill(body="class { #", content_type="text/javascript")
        )
    person.page.goto(person.url)
    person.sees("太旧.*", "#old-browser:visible")
    assert "too old" in person.text("#old-browser")
    person.page.close()
    person.faults.clear()
