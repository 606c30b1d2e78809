import { h } from "../lib/dom.js";
import { redrawing } from "../lib/redraw.js";
import { written } from "./move.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {MadeMove} from "../lib/types.js" */

/**
 * Moves in a column for each seat, as a score sheet has them.
 * @param {{moves: MadeMove[], names: string[], made?: number, show?: (made: number) => void,
 *   mark?: (index: number) => Child, isFolded?: (index: number) => boolean}} options `show` is called with the number
 *   of moves up to the one that is tapped
 */
export function history({ moves, names, made, show, mark, isFolded }) {
  const first = moves[0]?.seat ?? 0;
  const columns = names.map((_, offset) => (first + offset) % names.length);
  /** @type {Child[][]} */
  const rows = [];
  let last = columns.length;
  moves.forEach((move, index) => {
    if (isFolded?.(index)) return;
    const column = columns.indexOf(move.seat);
    if (column <= last) rows.push(columns.map(() => null));
    last = column;
    const props = {
      type: "button",
      class: made !== undefined && index >= made && "later",
      "aria-current": made === index + 1 && "step",
      onclick: redrawing(() => show?.(index + 1)),
    };
    rows[rows.length - 1][column] = show
      ? h("button", props, written(move), mark?.(index))
      : h("div", null, written(move));
  });
  return h(
    "table.history",
    null,
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        columns.map((seat) => h("th", { scope: "col" }, names[seat])),
      ),
    ),
    h(
      "tbody",
      null,
      rows.map((cells) =>
        h(
          "tr",
          null,
          cells.map((cell) => h("td", null, cell)),
        ),
      ),
    ),
  );
}
