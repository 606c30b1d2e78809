import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { seatNames, spoken, wordOf } from "../lib/names.js";
import { history } from "./history.js";
import { panel } from "./layout.js";

/** @import {Table} from "../lib/types.js" */

/** The moves so far. A screen reader says each as it is made. @param {Table} table */
export function gameHistory({ history: moves, seat }) {
  const names = seatNames(3, seat);
  const said = moves.map((made, at) =>
    h("p", { key: at }, `${names[made.seat]}: ${wordOf(made) || spoken(made.move)}`),
  );
  return [
    h("div.unseen", { role: "log" }, said.slice(-3)),
    moves.length > 0 && panel(t("Moves so far"), history({ moves, names })),
  ];
}
