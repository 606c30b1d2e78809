"""The page in a real Chromium, used as a person would: by names, with a finger or with the keyboard."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
SIZES = {"phone": {"width": 360, "height": 700}, "desktop": {"width": 1280, "height": 800}}

_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# The dock is unpinned meanwhile, or whatever is half scrolled under it would count as too small to tap.
_RUN_AXE = """async () => {
    const {style} = document.querySelector(".dock");
    style.position = "static";
    const {violations} = await axe.run({rules: {"target-size": {enabled: true}}});
    style.position = "";
    return violations.map((each) => `${each.id}: ${each.nodes[0].html} ${each.nodes[0].failureSummary}`);
}"""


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
    def __init__(self, browser, url, size="phone", *, stored=None, **options):
        self.url, self.is_on_phone, self.faults = url, size == "phone", []
        touch = {"is_mobile": self.is_on_phone, "has_touch": self.is_on_phone}
        origins = [{"origin": url.rstrip("/"), "localStorage": [{"name": "ddz", "value": stored}]}] if stored else []
        options = {"locale": "en-US", "reduced_motion": "reduce", "storage_state": {"origins": origins}} | options
        self.context = browser.new_context(viewport=SIZES[size], **touch, **options)
        self.page = page = self.context.new_page()
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        page.on("request", lambda sent: url in sent.url or sent.url.startswith("blob:") or self.faults.append(sent.url))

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
        return json.loads(self.page.evaluate("localStorage.getItem('ddz')"))

    def check_access(self):
        """It fits the screen, and axe finds no fault. Without axe, `test_axe_is_installed` says so."""
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]
        if AXE.exists():
            if not self.page.evaluate("'axe' in window"):
                self.page.evaluate(AXE.read_text(encoding="utf-8") + "; 0")
            faults = self.page.evaluate(_RUN_AXE)
            assert not faults, faults
