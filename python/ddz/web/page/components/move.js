import { h } from "../lib/dom.js";
import { kindNames, rankName, rankSign, spoken, wordOf } from "../lib/names.js";

/** @import {Move} from "../lib/types.js" */

/** A move in a line of text. @param {Pick<Move, "move" | "declines">} move */
export function written(move) {
  if (wordOf(move)) return h("span.word", null, wordOf(move));
  const name = { B: rankName("B"), R: rankName("R"), BR: kindNames().rocket }[move.move];
  if (name) return h("span.play", null, name);
  const signs = [...move.move].map((rank) => h("span", null, rankSign(rank)));
  return h("span.play", { role: "img", "aria-label": spoken(move.move) }, signs);
}
