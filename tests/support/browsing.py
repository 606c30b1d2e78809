"""The page in a real Chromium, used as a person would: by names, with a finger or with the keyboard."""

import copy
import json
import os
import re
import shutil
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
NETWORK = Path(__file__).with_name("network.js")
SIZES = {"phone": {"width": 360, "height": 700}, "desktop": {"width": 1280, "height": 800}}
SMALL_PHONES = {"narrow": {"width": 320, "height": 500}, "sideways": {"width": 568, "height": 290}}

_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# The dock is unpinned meanwhile, or whatever is half scrolled under it would count as too small to tap.
_RUN_AXE = """async () => {
    const {style} = document.querySelector(".dock");
    style.position = "static";
    const {violations} = await axe.run({rules: {"target-size": {enabled: true}}});
    style.position = "";
    return violations.map((each) => `${each.id}: ${each.nodes[0].html} ${each.nodes[0].failureSummary}`);
}"""
_READ_DATABASE = """async () => {
    const result = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
    await (await import(new URL("page/lib/database.js", location.href))).load();  // after what is being written
    const database = await result(indexedDB.open("ddz"));
    const store = database.transaction("entries").objectStore("entries");
    const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    database.close();
    return Object.fromEntries(keys.map((key, at) => [key, values[at]]));
}"""
_WRITE_DATABASE = """({version, entries}) => new Promise((resolve) => {
    const opening = indexedDB.open("ddz", version);
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("entries");
        for (const [key, value] of Object.entries(entries)) store.put(value, key);
    };
    opening.onsuccess = () => resolve(opening.result.close());
})"""


def lacking(what):
    """In CI nothing may be left out."""
    (pytest.fail if os.environ.get("DDZ_NEEDS_BROWSER") else pytest.skip)(f"the page's tests need {what}")


def launched(playwright):
    """$DDZ_CHROMIUM, or one on PATH, or Playwright's own."""
    names = (os.environ.get("DDZ_CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    paths = (shutil.which(name) for name in (*filter(None, names), playwright.chromium.executable_path))
    path = next(filter(None, paths), None) or lacking("Chromium: on PATH, or at $DDZ_CHROMIUM")
    return playwright.chromium.launch(executable_path=path, args=_FLAGS)


class Person:
    """`stored` is what an older release left in localStorage."""

    def __init__(self, browser, url, size="phone", *, stored=None, **options):
        self.url, self.is_on_phone, self.faults = url, size != "desktop", []
        touch = {"is_mobile": self.is_on_phone, "has_touch": self.is_on_phone}
        origin = "/".join(url.split("/")[:3])
        origins = [{"origin": origin, "localStorage": [{"name": "ddz", "value": stored}]}] if stored else []
        options = {"locale": "en-US", "reduced_motion": "reduce", "storage_state": {"origins": origins}} | options
        self.context = browser.new_context(viewport=(SIZES | SMALL_PHONES)[size], **touch, **options)
        self.context.add_init_script(path=NETWORK)
        self._open_tab()

    def _open_tab(self):
        url = self.url
        self.page = page = self.context.new_page()
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        page.on("request", lambda sent: url in sent.url or sent.url.startswith("blob:") or self.faults.append(sent.url))

    def in_another_tab(self):
        other = copy.copy(self)
        other._open_tab()
        return other

    def has_database(self, version, entries):
        """Before the first visit."""
        self.page.goto(self.url + "page/icon.svg")
        self.page.evaluate(_WRITE_DATABASE, {"version": version, "entries": entries})

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector(".screen")

    def hold(self, *routes):
        """Calls to these routes, or to all, get no reply until `heal`."""
        self.page.evaluate("routes => network.hold(routes)", routes or ["*"])

    def heal(self):
        self.page.evaluate("network.heal()")

    def add(self, route, **fields):
        """To the body of each call."""
        self.page.evaluate("([route, fields]) => { network.added[route] = fields; }", [route, fields])

    def answer(self, route, status=200, **fields):
        """In place of the engine; with no fields, the engine answers again."""
        reply = {"status": status, "json": fields} if fields else None
        self.page.evaluate("([route, reply]) => { network.replies[route] = reply; }", [route, reply])

    def calls(self, route):
        return [call for call in self.page.evaluate("network.calls") if call["route"] == route]

    def begin_double_tap(self, name):
        """Returns the second half, which lands on whatever is there by then."""
        box = self.page.get_by_role("button", name=name, exact=True, disabled=False).first.bounding_box()
        place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.touchscreen.tap(*place)
        return lambda: self._tap_again(place)

    def _tap_again(self, place):
        self.page.evaluate("network.msBetweenTaps = 200")
        self.page.touchscreen.tap(*place)
        self.page.evaluate("network.msBetweenTaps = 1000")

    def visit(self, address=""):
        self.page.goto(self.url + address)
        self.page.wait_for_selector(".screen")

    def tap(self, target):
        target.tap() if self.is_on_phone else target.click()

    def press(self, name, role="button"):
        """On a desktop, by Enter or the space bar."""
        target = self.page.get_by_role(role, name=name, exact=True, disabled=False).first
        target.tap() if self.is_on_phone else target.press("Enter" if role in ("button", "link") else "Space")

    def take(self, cards):
        """From the deck."""
        self.page.wait_for_selector(".deck")
        for rank in cards:
            self.page.tap(f'[data-rank="{rank}"]') if self.is_on_phone else self.page.keyboard.press(rank)

    def play(self, move):
        """From the hand that is to move."""
        if move == "pass":
            return self.press("Pass")
        self.page.wait_for_selector(".hand")
        for rank in move.replace("+", ""):
            if self.is_on_phone:
                card = self.page.locator(f'.hand [aria-pressed="false"]:has([href="#card-{rank}"])').first
                card.tap(position={"x": 10, "y": 20})
            else:
                self.page.keyboard.press(rank)
        self.go_on()

    def go_on(self):
        self.page.tap(".dock .primary") if self.is_on_phone else self.page.keyboard.press("Enter")

    def sees(self, text, within=".dock"):
        self.page.locator(within).filter(has_text=re.compile(text)).first.wait_for()

    def text(self, selector):
        return self.page.locator(selector).first.text_content()

    @property
    def stored(self):
        """The database's entries."""
        return self.page.evaluate(_READ_DATABASE)

    @property
    def games(self):
        """The newest first."""
        games = [value for key, value in self.stored.items() if key.startswith("game/")]
        return sorted(games, key=lambda game: -game["id"])

    @property
    def fields(self):
        """Of the address that is shown, which the browser's may lag behind."""
        address = self.page.evaluate("import(new URL('page/lib/address.js', location.href)).then(it => it.here())")
        return dict(parse_qsl(address.partition("?")[2]))

    @property
    def moves(self):
        return self.fields.get("moves", "")

    def check_access(self):
        """It fits the screen, and axe finds no fault. Without axe, `test_axe_is_installed` says so."""
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]
        if AXE.exists():
            if not self.page.evaluate("'axe' in window"):
                self.page.evaluate(AXE.read_text(encoding="utf-8") + "; 0")
            faults = self.page.evaluate(_RUN_AXE)
            assert not faults, faults


def saved_game(game, *, number=1, bot="level1"):
    """As the page keeps a game in which the person has seat 0."""
    record = json.dumps(json.loads(game.to_json()) | {"play": {"version": 1, "seat": 0, "bot": bot}})
    return {"id": number, "record": record, "screen": "play", "score": None}


def storage_with(*games, **fields):
    return json.dumps({"version": 1, "games": games, **fields})
