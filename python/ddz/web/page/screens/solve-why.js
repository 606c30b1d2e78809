import { toolButton } from "../components/button.js";
import { explanation, reveal } from "../components/explanation.js";
import { written } from "../components/move.js";
import { waiting } from "../components/status.js";
import { ask } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { around, t } from "../lib/i18n.js";

/** @import {Line, Move} from "../lib/types.js" */
/** @import {Level} from "./solve.js" */

/**
 * @param {Line} line @param {Move} move @param {string[]} names @param {(moves: string[]) => void} goOn
 * @param {number | undefined} timeLimit
 */
export function whyPanel(line, move, names, goOn, timeLimit) {
  const query = ask("explain", { position: line.position, move: move.move, time_limit: timeLimit });
  const why = query.answer;
  const show = (/** @type {number} */ made) => goOn(why?.line.slice(0, made).map((each) => each.move) ?? []);
  const title =
    why?.outcome === "win"
      ? t("Why {move} wins")
      : why?.outcome === "loss"
        ? t("Why {move} loses")
        : t("What about {move}?");
  const mount = (/** @type {Element} */ element) => why && reveal(element);
  return h(
    "section.panel.why",
    { key: `${move.move} ${Boolean(why)}`, class: why?.outcome, "aria-live": "polite", mount },
    h("h2", null, around(title, written(move))),
    why ? explanation(why, { names, show }) : waiting(query, t("Solving…")),
  );
}

/**
 * If the last move was ours, and threw a win away.
 * @param {Level} level @param {Line} line @param {string[]} names @param {() => void} takeBack
 */
export function blunder({ start, moves, seat }, line, names, takeBack) {
  const made = line.moves[line.moves.length - 1];
  const earlier = moves.slice(0, -1);
  const before =
    line.sides[made.seat] === line.sides[seat] ? ask("line", { position: start, moves: earlier }).answer : null;
  const why = before && ask("explain", { position: before.position, move: made.move }).answer;
  if (!why?.better) return null;
  return h(
    "section.panel.why.loss",
    { role: "alert", mount: reveal },
    h("h2", null, around(t("{move} threw the win away"), written(made))),
    explanation(why, { names }),
    toolButton("undo", t("Take it back"), takeBack),
  );
}
