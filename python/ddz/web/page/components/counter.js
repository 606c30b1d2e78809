import { count, highFirst, RANKS } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { rankName, rankSign } from "../lib/names.js";

/** @import {Child} from "../lib/dom.js" */

/**
 * A column for each rank, high to low.
 * @param {string} caption
 * @param {(rank: string) => Child} cell
 */
export function byRank(caption, cell) {
  const ranks = highFirst(RANKS);
  const heads = ranks.map((rank) =>
    h("th", { scope: "col", class: `rank-${rank}`, "aria-label": rankName(rank) }, rankSign(rank)),
  );
  return h(
    "table.counter",
    null,
    h("caption", null, caption),
    h("tbody", null, h("tr", null, heads), h("tr", null, ranks.map(cell))),
  );
}

/** @param {string} unseen */
export const counter = (unseen) =>
  byRank(t("Cards still out"), (rank) => h("td", { class: `count-${count(unseen, rank)}` }, count(unseen, rank)));
