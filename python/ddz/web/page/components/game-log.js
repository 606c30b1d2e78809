import { h } from "../lib/dom.js";
import { seatNames, spoken, wordOf } from "../lib/names.js";

/** @import {Table} from "../lib/types.js" */

/** For a screen reader, which says each move as it is made. @param {Table} table */
export function gameLog({ history, seat }) {
  const names = seatNames(3, seat);
  const said = history.map((made, at) =>
    h("p", { key: at }, `${names[made.seat]}: ${wordOf(made) || spoken(made.move)}`),
  );
  return h("div.unseen", { role: "log" }, said.slice(-3));
}
