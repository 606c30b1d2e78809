import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { outcomeNames } from "../lib/names.js";
import { redrawing } from "../lib/redraw.js";
import { icon } from "./icon.js";
import { written } from "./move.js";

/** @import {Move, Outcome, SolvedMove} from "../lib/types.js" */

/**
 * Every legal move, marked won or lost for whoever makes it.
 * @param {{legal: Move[], solved: SolvedMove[], chosen?: string, asksWhy: boolean,
 *   choose: (move: Move, outcome: Outcome) => void}} options
 */
export function moveList({ legal, solved, chosen, asksWhy, choose }) {
  const found = new Map(solved.map((each) => [each.move, each]));
  const titles = { win: t("Winning"), unknown: t("Not solved"), loss: t("Losing") };
  return /** @type {const} */ (["win", "unknown", "loss"]).map((outcome) => {
    const moves = legal.filter((move) => (found.get(move.move)?.outcome ?? "unknown") === outcome);
    const chips = moves.map((move) => {
      const doublings = found.get(move.move)?.doublings;
      const onclick = redrawing(() => choose(move, outcome));
      return h(
        "button.chip",
        { type: "button", key: move.move, "data-move": move.move, "aria-current": move.move === chosen, onclick },
        icon(outcome),
        written(move),
        typeof doublings === "number" && h("small", null, `×${2 ** doublings}`),
        h("span.unseen", null, ` ${outcomeNames()[outcome]}`),
      );
    });
    const help = outcome === "loss" && asksWhy && h("span", null, t("Why not this? Tap a move to see."));
    const title = solved.length > 0 && h("h3", null, `${titles[outcome]} · ${moves.length}`, " ", help);
    return moves.length > 0 && h("div.moves", { key: outcome, class: outcome }, title, h("div.chips", null, chips));
  });
}
