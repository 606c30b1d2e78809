import { button } from "./components/button.js";
import { header, screenTitles } from "./components/header.js";
import { layout } from "./components/layout.js";
import { notice } from "./components/notice.js";
import { Address, BadAddress, go, link, stay } from "./lib/address.js";
import { connection, loseConnection, sweep } from "./lib/api.js";
import { h, patch } from "./lib/dom.js";
import { browsersLanguage, LANGUAGES, speak, t } from "./lib/i18n.js";
import { drawWith, redraw } from "./lib/redraw.js";
import { isForgetful, keep, placeOf, stored } from "./lib/store.js";
import * as solve from "./screens/solve.js";

/** @import {Child} from "./lib/dom.js" */
/** @typedef {{screen: (address: Address) => Child}} Screen */

/** @type {Record<string, () => Promise<Screen>>} These load after the first screen is drawn. */
const LATER = {
  practice: () => import("./screens/practice.js"),
  play: () => import("./screens/play.js"),
  review: () => import("./screens/review.js"),
  advise: () => import("./screens/advise.js"),
};

/** @type {Map<string, Screen | null>} */
const screens = new Map([["solve", solve]]);
const darkness = matchMedia("(prefers-color-scheme: dark)");

let kept = ""; // so that two tabs don't write over each other without end

const tabOf = (/** @type {string} */ screen) => (screen === "review" ? "play" : screen);

/** @param {Address} address */
function content(address) {
  const name = address.screen;
  if (address.isTooNew) return unreadable(t("This link is from a later release of ddz, which this server can't open."));
  if (!screens.has(name) && Object.hasOwn(LATER, name)) {
    screens.set(name, null);
    LATER[name]()
      .then((screen) => screens.set(name, screen))
      .then(redraw, () => loseConnection(() => location.reload()));
  }
  try {
    if (!screens.has(name)) throw new BadAddress();
    const drawn = screens.get(name)?.screen(address);
    if (address.hash !== kept) {
      kept = address.hash;
      keep({ places: { ...stored.places, [tabOf(name)]: kept } });
    }
    return drawn;
  } catch (error) {
    if (error instanceof BadAddress) return unreadable(t("This link is damaged. Ask for it again, or start afresh."));
    throw error;
  }
}

/** @param {string} why */
function unreadable(why) {
  const restart = button(t("Start afresh"), () => go(link("solve", {})), { class: "primary" });
  return layout({ side: notice("bad", why), actions: restart });
}

function draw() {
  if (!new Address().screen) stay(placeOf("solve"));
  const address = new Address();
  const title = screenTitles().get(address.screen) ?? "ddz";
  const isDark = stored.theme ? stored.theme === "dark" : darkness.matches;
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  document.title = `${title} · ${t("Dou Dizhu")} · ddz`;
  patch(/** @type {Element} */ (document.getElementById("app")), [
    header(tabOf(address.screen), isDark),
    h(
      "main",
      { key: address.screen },
      h("h1.unseen", null, title),
      connection.isLost &&
        h(
          "div.lost",
          null,
          notice(
            "bad",
            t("The server isn't answering. Your position is kept, and the page will go on when the server is back."),
          ),
        ),
      isForgetful && notice("note", t("This browser can't keep your games and progress.")),
      content(address),
    ),
  ]);
  sweep();
}

async function loadCards() {
  const sprite = new DOMParser().parseFromString(await (await fetch("cards.svg")).text(), "image/svg+xml");
  document.getElementById("sprite")?.append(sprite.documentElement);
}

const code = Object.hasOwn(LANGUAGES, stored.language) ? stored.language : browsersLanguage();
await Promise.all([speak(code), loadCards()]).catch(() => loseConnection(() => location.reload()));
addEventListener("hashchange", redraw);
darkness.addEventListener("change", redraw);
drawWith(draw);
