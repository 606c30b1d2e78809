"""A tour of every screen in the system's own Firefox and WebKitGTK, through Selenium.

It needs `selenium`, and on PATH geckodriver and WebKitWebDriver. WebKit needs a display, such as that of `xvfb-run`.
"""

import json
import shutil

import pytest

from ddz._service.entry import call
from support.hosting import hosting
from support.serving import HARD, PUZZLE, WRITTEN

# Selenium's own driver for WebKitGTK sets off the warning.
pytestmark = [pytest.mark.exhaustive, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]

# `window.outcome` is to have the reply, and `window.abort` stops the call.
_BEGIN = """const [route, body] = arguments;
window.abort = new AbortController();
window.outcome = window.nodes = null;
import(new URL("page/lib/transport.js", location.href)).then(({transport}) => transport.send(
    {route, body, language: "en", signal: abort.signal, onProgress: (progress) => { window.nodes = progress.nodes; }}
)).then((reply) => { window.outcome = reply; }, () => {});"""


def _on_path(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"needs {names[0]} on PATH")


class Tourist:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        from selenium.common import WebDriverException
        from selenium.webdriver.support.wait import WebDriverWait

        return WebDriverWait(self.driver, 120, ignored_exceptions=[WebDriverException]).until(lambda _: condition())

    def value_of(self, expression):
        """Once it has one."""
        return self.until(lambda: self.driver.execute_script(f"return {expression}"))

    def sees(self, text):
        self.value_of(f"document.querySelector('main').textContent.includes({json.dumps(text)})")

    def click(self, selector, by="css selector"):
        """Later than the second half of a double tap."""
        self.driver.execute_async_script("setTimeout(arguments[0], 600)")
        self.until(lambda: self.driver.find_element(by, selector).click() or True)

    def press(self, name):
        is_named = f"normalize-space()='{name}' or @aria-label='{name}'"
        self.click(f"//*[self::button or self::a][{is_named}][not(@aria-disabled='true')]", "xpath")

    def ask(self, route, body):
        self.driver.execute_script(_BEGIN, route, body)
        return self.value_of("window.outcome")["json"]

    def tour(self, url, folder):
        self.driver.get(url)
        for hand in "3KK", "4A":
            for rank in hand:
                self.click(f'[data-rank="{rank}"]')
            self.click(".dock .primary")
        self.sees("You can force a win")
        self.click(".dock .primary")
        self.sees("Tap what they played")
        self.driver.execute_script("window.isOld = true; location.reload()")  # Firefox's driver would force it
        self.value_of("!window.isOld")
        self.sees("Tap what they played")

        self.press("Practice")
        self.sees("Find the win")
        self.press("Hint")
        self.sees("Hint:")

        self.driver.get(f"{url}#/advise?v=1&hand=3345667899TJQKA2R&landlord=2&rules=standard&moves=KKK")
        self.sees("%")

        self.press("Play")
        (folder / "game.txt").write_text(WRITTEN, "gb18030")
        self.value_of("document.querySelector('input[name=game]')").send_keys(str(folder / "game.txt"))
        self.value_of("document.querySelectorAll('.graph rect').length")
        self.press("New game")
        self.press("Deal")
        self.value_of("document.querySelectorAll('.hand button, .board .card').length >= 17")


@pytest.fixture(params=["firefox", "webkit"])
def tourist(request):
    webdriver = pytest.importorskip("selenium.webdriver")
    if request.param == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location = _on_path("firefox", "firefox-esr")
        options.add_argument("-headless")
        driver = webdriver.Firefox(options, webdriver.FirefoxService(_on_path("geckodriver")))
    else:
        driver = webdriver.WebKitGTK(
            webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(_on_path("WebKitWebDriver"))
        )
    driver.set_window_size(1200, 900)
    yield Tourist(driver)
    driver.quit()


def test_every_screen(tourist, end, tmp_path):
    tourist.tour(end.url, tmp_path)


def test_every_screen_of_the_site_offline(tourist, site, tmp_path):
    with hosting(site.folder) as host:
        tourist.driver.get(host.url)
        tourist.value_of("Boolean(navigator.serviceWorker.controller)")
    tourist.driver.get("about:blank")
    tourist.tour(host.url, tmp_path)


def test_the_sites_search_is_the_native_one_and_stops_with_its_engine_alive(tourist, site):
    tourist.driver.get(site.url)
    request = PUZZLE | {"all": True, "shortest": True}
    assert tourist.ask("solve", request)["nodes"] == json.loads(call("solve", json.dumps(request)).text)["nodes"]
    tourist.driver.execute_script("Worker.prototype.terminate = () => { window.wasEnded = true; }")
    tourist.driver.execute_script(_BEGIN, "solve", HARD | {"all": True, "shortest": True, "time_limit": 120})
    tourist.value_of("window.nodes")
    tourist.driver.execute_script("abort.abort()")
    assert "memory_mb" in tourist.ask("limits", {})
    assert tourist.driver.execute_script("return window.wasEnded") is None
