// A file of many games: a summary for each player, which grows as the games are reviewed one by one.

import { button } from "../components/button.js";
import { figures } from "../components/figures.js";
import { layout, panel } from "../components/layout.js";
import { worded } from "../components/message.js";
import { notice } from "../components/notice.js";
import { status, waiting } from "../components/status.js";
import { follow, go, link } from "../lib/address.js";
import { ask } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { signed, t } from "../lib/i18n.js";
import { roleNames } from "../lib/names.js";
import { accuracyText } from "./review-summary.js";

/** @import {SavedFile} from "../lib/store.js" */
/** @import {Message, OpenedGame, Player, Routes} from "../lib/types.js" */

const MORE_LISTED = 50;

/**
 * @typedef {object} Work
 * @property {(Routes["review/summaries"] | Message)[]} found for each game so far, or why it has none
 * @property {Player[]} players the latest totals
 * @property {number} listed
 */

/** @type {Map<number, Work>} by the file's id */
const works = new Map();

/** For a draw. @param {SavedFile} file @param {Work} work @returns the call that is waited for, if any */
function reviewNext({ games }, { found }) {
  for (const { record, refusal } of games.slice(found.length)) {
    const query = refusal ? null : ask("review/summaries", { record });
    const settled = refusal ?? query?.answer ?? query?.fault;
    if (!settled) return query;
    found.push(settled);
  }
  return null;
}

/** @param {SavedFile} file */
export function fileOfGames(file) {
  const work = works.get(file.id) ?? { found: [], players: [], listed: MORE_LISTED };
  works.set(file.id, work);
  const next = reviewNext(file, work);
  const games = work.found.filter((each) => "summaries" in each);
  const adding = ask("review/players", { games });
  work.players = adding.answer?.players ?? work.players;

  const done = t("Reviewed: {done} of {count}", { done: games.length, count: file.games.length });
  const rows = file.games.slice(0, work.listed).map((game, at) => gameRow(file, game, at + 1, work.found[at]));
  const refused = file.games.filter((game) => game.refusal).length;
  const showMore = () => Object.assign(work, { listed: work.listed + MORE_LISTED });
  return layout({
    board: panel(
      file.name || t("All games"),
      refused > 0 && notice("bad", t("Can't be read: {count}", { count: refused })),
      h("ul.players", null, work.players.map(playerRow)),
      adding.refusal && waiting(adding, ""),
    ),
    dock: next ? waiting(next, done) : status("turn", done),
    actions: button(t("New game"), () => go(link("play", {})), { class: "primary" }),
    side: panel(
      t("All games"),
      h("ul.games", null, rows),
      rows.length < file.games.length &&
        button(t("More games: {count}", { count: file.games.length - rows.length }), showMore),
    ),
  });
}

/** @param {Player} player */
function playerRow({ name, role, games, wins, score, accuracy, inaccuracies, errors, blunders }) {
  const marks = t("Inaccuracies: {inaccuracies}, errors: {errors}, blunders: {blunders}", {
    inaccuracies,
    errors,
    blunders,
  });
  return h(
    "li",
    null,
    h("h3", null, name || roleNames(0)[role ?? 0]),
    figures([
      [t("Games"), games],
      [t("Wins"), wins],
      [t("Points"), signed(score)],
      [t("Accuracy"), accuracyText(accuracy)],
    ]),
    h("p.muted", null, marks),
  );
}

/** @param {SavedFile} file @param {OpenedGame} game @param {number} number @param {Work["found"][0] | undefined} found */
function gameRow(file, { names, refusal }, number, found) {
  const trouble = refusal ?? (found && "message" in found ? found : null);
  if (trouble) return h("li", null, h("p", null, h("span", null, `${number}. `, worded(trouble))));
  const href = link("review", { file: file.id, number });
  return h(
    "li",
    null,
    h("a", { href, onclick: follow }, names ? `${number}. ${names.join(", ")}` : t("Game {number}", { number })),
  );
}
