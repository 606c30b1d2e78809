import { backupPanel } from "../components/backup.js";
import { button, iconButton, toolButton } from "../components/button.js";
import { fan } from "../components/card.js";
import { choice } from "../components/choice.js";
import { confirmation, openDialog } from "../components/dialog.js";
import { biddingForm, showingForm, shuffleForm } from "../components/game-form.js";
import { layout, panel } from "../components/layout.js";
import { notice } from "../components/notice.js";
import { openButtons, openingTrouble } from "../components/open-game.js";
import { rulesForm, rulesSummary } from "../components/rules-form.js";
import { runningScoreFigures } from "../components/scores.js";
import { follow, link } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { resetScore, runningScore, savedGames } from "../lib/games.js";
import { language, signed, t, tn } from "../lib/i18n.js";
import { allStored, choose, chosenRules, keep, setting } from "../lib/store.js";
import { dealButton, dealingStatus } from "./play-table.js";

/** @import {SavedGame} from "../lib/store.js" */

const FIRST_LISTED = 10;
const MORE_LISTED = 100;
let listed = FIRST_LISTED;

/** @param {boolean} isMissing whether the address names a game that this browser doesn't have */
export function lobby(isMissing) {
  const levels = [1, 2, 3, 4, 5].map((level) => /** @type {[string, string]} */ ([`level${level}`, String(level)]));
  const rules = chosenRules();
  return layout({
    rules: rulesSummary(rules),
    board: [
      h("div.board.banner", null, fan("JQKA2BR"), h("p", null, t("A whole game against two bots"))),
      isMissing && notice("bad", t("This browser doesn't have that game. Open its record here.")),
      panel(
        t("New game"),
        choice(t("Bots' level"), levels, setting("level"), (level) => choose({ level })),
        biddingForm(rules, choose),
        shuffleForm(rules, choose),
        showingForm({ shown: setting("shown"), times: setting("times") }, choose),
        rulesForm(rules, choose),
      ),
    ],
    dock: dealingStatus(),
    actions: dealButton(t("Deal"), "primary"),
    side: [
      panel(t("Your games"), score(), games(), files(), h("div.tools", null, openButtons()), openingTrouble()),
      backupPanel(),
    ],
  });
}

function score() {
  if (!runningScore().games) return null;
  const verb = t("Reset the score");
  return [
    runningScoreFigures(),
    toolButton("restart", verb, () => openDialog("reset")),
    confirmation("reset", verb, t("Points, games and wins go back to 0. The games themselves are kept."), resetScore),
  ];
}

function games() {
  const all = savedGames();
  const dates = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });
  const showMore = () => {
    listed += MORE_LISTED;
  };
  return [
    h(
      "ul.games",
      null,
      all.slice(0, listed).map((game) => gameRow(game, dates.format(game.id))),
    ),
    all.length > listed && button(t("Older games: {count}", { count: all.length - listed }), showMore),
  ];
}

function files() {
  const rows = allStored("file").map(([, { id, name, games }]) => {
    const title = name || new Date(id).toLocaleDateString(language, { dateStyle: "medium" });
    const size = h("b", null, tn("{count} game", "{count} games", games.length));
    const question = t("Delete these games from the browser for good?");
    return h(
      "li",
      { key: id },
      h("a", { href: link("review", { file: id }), onclick: follow }, title, " ", size),
      iconButton("clear", `${t("Delete")}: ${title}`, () => openDialog(`delete file ${id}`)),
      confirmation(`delete file ${id}`, t("Delete"), question, () => keep("file", id, undefined)),
    );
  });
  return rows.length > 0 && h("ul.games", null, rows);
}

/** @param {SavedGame} game @param {string} when */
function gameRow({ id, score, screen }, when) {
  const result =
    typeof score === "number"
      ? h("b", { class: score > 0 ? "win" : "loss" }, signed(score))
      : h("b", null, screen === "review" ? t("Review") : t("Go on"));
  const href = link(screen === "review" ? screen : "play", { game: id });
  const question = t("Delete the game of {date} for good?", { date: when });
  return h(
    "li",
    { key: id },
    h("a", { href, onclick: follow }, when, " ", result),
    iconButton("clear", t("Delete the game of {date}", { date: when }), () => openDialog(`delete ${id}`)),
    confirmation(`delete ${id}`, t("Delete"), question, () => keep("game", id, undefined)),
  );
}
