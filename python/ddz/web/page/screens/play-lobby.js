import { button } from "../components/button.js";
import { fan } from "../components/card.js";
import { choice } from "../components/choice.js";
import { layout, panel } from "../components/layout.js";
import { notice } from "../components/notice.js";
import { openButtons, openingTrouble } from "../components/open-game.js";
import { biddingForm, rulesForm } from "../components/rules-form.js";
import { trouble } from "../components/status.js";
import { link } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { language, signed, t } from "../lib/i18n.js";
import { keep, stored } from "../lib/store.js";
import { deal, dealing, seriesFigures } from "./play-table.js";

/** @import {SavedGame} from "../lib/store.js" */

const MOST_LISTED = 10;

/** @param {boolean} isMissing whether the address names a game that this browser doesn't have */
export function lobby(isMissing) {
  const levels = [1, 2, 3, 4, 5].map((level) => /** @type {[string, string]} */ ([`level${level}`, String(level)]));
  const change = (/** @type {object} */ changes) => keep({ rules: { ...stored.rules, ...changes } });
  const games = stored.games.filter((game) => typeof game?.record === "string").slice(0, MOST_LISTED);
  return layout({
    board: [
      h("div.board.banner", null, fan("JQKA2BR"), h("p", null, t("A whole game against two bots"))),
      isMissing && notice("bad", t("This browser doesn't have that game. Open its record here.")),
      panel(
        t("New game"),
        choice(t("Bots' level"), levels, stored.level, (level) => keep({ level })),
        biddingForm(stored.rules, change),
        rulesForm(stored.rules, change),
      ),
    ],
    dock: trouble(dealing),
    actions: button(t("Deal"), deal, { class: "primary" }),
    side: panel(
      t("Your games"),
      stored.series.games > 0 && seriesFigures(),
      h("ul.games", null, games.map(gameLink)),
      h("div.tools", null, openButtons()),
      openingTrouble(),
    ),
  });
}

/** @param {SavedGame} game */
function gameLink({ id, score, screen }) {
  const when = new Date(id).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const result =
    typeof score === "number"
      ? h("b", { class: score > 0 ? "win" : "loss" }, signed(score))
      : h("b", null, screen === "review" ? t("Review") : t("Go on"));
  return h("li", null, h("a", { href: link(screen === "review" ? screen : "play", { game: id }) }, when, " ", result));
}
