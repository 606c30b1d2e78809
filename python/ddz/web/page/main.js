import { button } from "./components/button.js";
import { header, screenTitles } from "./components/header.js";
import { layout } from "./components/layout.js";
import { notice } from "./components/notice.js";
import { engineProgress, spinner } from "./components/status.js";
import { Address, BadAddress, go, link, stay } from "./lib/address.js";
import { ask, isConnectionLost, sweep, whenConnected } from "./lib/api.js";
import { isForgetful, load } from "./lib/database.js";
import { h, patch } from "./lib/dom.js";
import { browsersLanguage, LANGUAGES, speak, t } from "./lib/i18n.js";
import { migrate } from "./lib/migration.js";
import { leaveAt, placeOf } from "./lib/places.js";
import { drawWith, redraw } from "./lib/redraw.js";
import { setting } from "./lib/store.js";
import { ignoreDoubleTaps } from "./lib/taps.js";
import { VERSION } from "./lib/version.js";
import { later, loadTheRest } from "./screens/later.js";
import * as solve from "./screens/solve.js";

/** @import {Child} from "./lib/dom.js" */

/** @type {Record<string, () => {screen: (address: Address) => Child} | undefined>} */
const SCREENS = {
  solve: () => solve,
  practice: later(() => import("./screens/practice.js")),
  play: later(() => import("./screens/play.js")),
  review: later(() => import("./screens/review.js")),
  advise: later(() => import("./screens/advise.js")),
};

const games = later(() => import("./lib/games.js"));
const puzzles = later(() => import("./lib/puzzles.js"));
const exercises = later(() => import("./lib/exercises.js"));

const darkness = matchMedia("(prefers-color-scheme: dark)");

const tabOf = (/** @type {string} */ screen) => (screen === "review" ? "play" : screen);

/** @param {Address} address */
function content(address) {
  if (address.isTooNew) return unreadable(t("This link is from a later release of ddz, which this server can't open."));
  try {
    if (!Object.hasOwn(SCREENS, address.screen)) throw new BadAddress();
    const drawn = SCREENS[address.screen]()?.screen(address);
    leaveAt(tabOf(address.screen), address.hash);
    return drawn ?? h("div.loading", null, spinner(t("Loading…")));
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
  const isDark = setting("theme") ? setting("theme") === "dark" : darkness.matches;
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  document.title = `${title} · ${t("Dou Dizhu")} · ddz`;
  games()?.checkEnteredMoves();
  puzzles()?.checkAttempts();
  exercises()?.checkAnswers();
  const screen = content(address);
  const lost = t("The server isn't answering. Your moves are kept, and will be checked when it is back.");
  patch(/** @type {Element} */ (document.getElementById("app")), [
    header(tabOf(address.screen), isDark),
    h(
      "main",
      { key: address.screen },
      h("h1.unseen", null, title),
      isForgetful && notice("note", t("This browser can't keep your games and progress. Export them under Play.")),
      screen,
      engineProgress(ask("limits", null)),
      isConnectionLost() && h("div.lost", null, notice("bad", lost)),
    ),
  ]);
  sweep();
}

async function loadCards() {
  const sprite = new DOMParser().parseFromString(await (await fetch(`cards.svg${VERSION}`)).text(), "image/svg+xml");
  document.getElementById("sprite")?.append(sprite.documentElement);
}

async function loadSettings() {
  await load();
  migrate();
  await speak(Object.hasOwn(LANGUAGES, setting("language")) ? setting("language") : browsersLanguage());
}

await Promise.all([loadSettings(), loadCards()]).catch(() => whenConnected(() => location.reload()));
darkness.addEventListener("change", redraw);
ignoreDoubleTaps();
drawWith(draw);
setTimeout(loadTheRest);
