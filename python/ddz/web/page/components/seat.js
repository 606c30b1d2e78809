import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { wordOf } from "../lib/names.js";
import { fan } from "./card.js";
import { icon } from "./icon.js";

/** @import {Move} from "../lib/types.js" */

/** @param {number} seat @param {number | null} landlord */
export function roleBadge(seat, landlord) {
  if (landlord === null) return null;
  return seat === landlord
    ? h("span.badge.landlord", null, icon("crown"), t("Landlord"))
    : h("span.badge", null, t("Peasant"));
}

export const turnBadge = () => h("span.badge.moving", null, icon("turn"), t("to move"));

/** What a seat has put on the table, or said. @param {Pick<Move, "move" | "declines">} move @param {unknown} key */
export const laid = (move, key) =>
  h(
    "div.laid",
    { key: `${key} ${move.move}` },
    wordOf(move) ? h("span.said", null, wordOf(move)) : fan(move.move, "small"),
  );
