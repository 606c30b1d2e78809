"""`PYTHONPATH=tests python tests/web/picture.py` makes docs/page.png, for the README. It needs Pillow and CJK fonts."""

import io
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

import ddz
from support.browsing import Person, launched, saved_game, storage_with
from support.serving import serving

SCALE, GAP = 1.5, 24


def storage() -> str:
    game, bot = ddz.Game(seed=11, landlord=0, bid=3, rules="standard"), ddz.bots.make("greedy")
    for _ in range(6):
        game.step(bot.act(game.view(game.turn)))
    return storage_with(saved_game(game, bot="level3"))


# An address, what shows that it is ready, a language and a theme.
SCREENS = [
    ("#/solve?v=1&hands=448999TJJQQAR-336688TAA22B&rules=standard", ".moves.loss", "en", "light"),
    ("#/play?v=1&game=1", ".hand", "zh", "dark"),
    ("#/practice?v=1&puzzle=3-2", ".hand", "ru", "light"),
]


def main() -> None:
    shots = []
    with serving() as client, sync_playwright() as playwright:
        browser = launched(playwright)
        for address, ready, locale, theme in SCREENS:
            options = {"locale": locale, "color_scheme": theme, "device_scale_factor": SCALE}
            person = Person(browser, client.url, stored=storage(), **options)
            person.visit(address)
            person.page.wait_for_selector(ready)
            shots.append(Image.open(io.BytesIO(person.page.screenshot())))
        browser.close()
    width, height = shots[0].size
    picture = Image.new("RGB", (len(shots) * (width + GAP) + GAP, height + 2 * GAP), "#c9c6c0")
    corners = Image.new("L", (width, height))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, width - 1, height - 1), 18, fill=255)
    for at, shot in enumerate(shots):
        picture.paste(shot, (GAP + at * (width + GAP), GAP), corners)
    picture.quantize(256, kmeans=2).save(Path(__file__).parents[2] / "docs/page.png", optimize=True)


if __name__ == "__main__":
    main()
