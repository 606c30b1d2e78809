import { highFirst } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { spoken } from "../lib/names.js";

/** @param {string} rank or "back" */
export const card = (rank) =>
  h("svg.card", { viewBox: "0 0 60 84", "aria-hidden": true }, h("use", { href: `#card-${rank}` }));

/** Overlapping cards. @param {string[]} ranks @param {string} label @param {"small" | "medium"} size */
export const row = (ranks, label, size) =>
  h(
    "span.fan",
    { class: size, role: "img", "aria-label": label },
    ranks.map((rank) => h("span", null, card(rank))),
  );

/** A hand, or a play with its kickers last. @param {string} cards @param {"small" | "medium"} [size] */
export function fan(cards, size = "medium") {
  const ranks = cards.split("+").flatMap(highFirst);
  return row(ranks, spoken(ranks), size);
}
