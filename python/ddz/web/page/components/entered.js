// How every screen shows the moves that were entered: those being checked, one that is refused, and the way back.

import { go, here, isJustCorrected, stay } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { bare, mending, removed, wound } from "../lib/entered.js";
import { around, t, tn } from "../lib/i18n.js";
import { shortcut } from "../lib/redraw.js";
import { button, iconButton, toolButton } from "./button.js";
import { history } from "./history.js";
import { panel } from "./layout.js";
import { worded } from "./message.js";
import { written } from "./move.js";
import { notice } from "./notice.js";
import { refusalNotice, waiting } from "./status.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Check, Entered} from "../lib/entered.js" */
/** @import {MadeMove, Refusal} from "../lib/types.js" */

const MOST_LISTED = 4;

/** @param {string[]} moves */
const listed = (moves) => moves.map((move, at) => [at > 0 && ", ", written({ move: bare(move) })]);

/** For the dock, above which it floats, so that no button moves. @param {Check<unknown>} checked */
export function checking({ unchecked, task }) {
  if (task.refusal && !task.fault) return waiting(task, "");
  if (!unchecked.length) return null;
  const moves = [unchecked.length > MOST_LISTED && "… ", listed(unchecked.slice(-MOST_LISTED))];
  return h(
    "div.checking",
    { role: "status" },
    h("span.spinner"),
    h("span", null, around(t("Checking {moves}"), moves)),
  );
}

/** @type {{address: string, refusal: Refusal} | undefined} */
let misfit;

/**
 * The controls of a screen whose moves are all entered by the person, and are in its address.
 * @param {{entered: Entered, checked: Check<unknown>, names: string[], linkTo: (entered: Entered) => string,
 *   switchTo: (rules: string) => void}} options
 */
export function moveControls({ entered, checked, names, linkTo, switchTo }) {
  const { moves, next, mend } = entered;
  const { refused } = checked;
  const show = (/** @type {number} */ count) => go(linkTo(wound(entered, count)));
  const correct = (/** @type {number} */ at) => go(linkTo(mending(entered, at, "replace")));
  const back = moves.length > 0 && (() => show(moves.length - 1));
  const forward = next.length > 0 && (() => show(moves.length + 1));
  if (back) shortcut("ArrowLeft", back);
  if (forward) shortcut("ArrowRight", forward);

  if (isJustCorrected() && refused && !refused.refusal.other_rules) {
    stay(linkTo(wound(entered, refused.at)));
    misfit = { address: here(), refusal: refused.refusal };
  }

  function trouble() {
    if (refused) {
      const correcting = button(t("Correct it"), () => correct(refused.at), { class: "correct" });
      return refusalNotice(refused.refusal, names, switchTo, correcting);
    }
    if (!mend || (mend === "replace" && next.length === 1)) return null;
    const text =
      mend === "replace"
        ? t("Enter the move in place of {move}. The later moves are kept.")
        : t("Enter the move before {move}. The later moves are kept.");
    const cancel = button(t("Cancel"), () => show(moves.length + next.length));
    return notice("note", around(text, written({ move: bare(next[0]) })), cancel);
  }

  function misfits() {
    if (misfit?.address !== here() || !next.length) return null;
    const count = tn(
      "{count} move no longer fits, and was taken back.",
      "{count} moves no longer fit, and were taken back.",
      next.length,
    );
    const text = [h("b", null, count), " ", listed(next), h("br"), worded(misfit.refusal, names)];
    return notice("note", text, next.length > 1 && button(t("Correct it"), () => correct(moves.length)));
  }

  /** @param {MadeMove[]} all with those that were taken back */
  function movesPanel(all) {
    const mark = (/** @type {number} */ at) =>
      at === refused?.at
        ? h("b.loss.refused", { role: "img", "aria-label": t("refused") }, "✕")
        : at >= checked.accepted &&
          at < moves.length &&
          h("span", { role: "img", "aria-label": t("not checked") }, "…");
    const at = refused?.at ?? moves.length - 1;
    const number = at + 1;
    const tools = [
      toolButton("edit", t("Correct move {number}", { number }), () => correct(at)),
      toolButton("clear", t("Remove move {number}", { number }), () => go(linkTo(removed(entered, at)))),
      toolButton("add", t("Add a move before it"), () => go(linkTo(mending(entered, at, "insert")))),
    ];
    return (
      all.length > 0 &&
      panel(
        t("Moves so far"),
        history({ moves: all, names, made: moves.length, show, mark }),
        at >= 0 && h("div.tools", null, tools),
      )
    );
  }

  return {
    show,
    movesPanel,
    dock: [checking(checked), trouble()],
    misfits: misfits(),
    buttons: [iconButton("undo", t("Undo"), back), forward && iconButton("redo", t("Redo"), forward)],
  };
}
